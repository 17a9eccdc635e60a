"""A language model on this computer, served by llama.cpp."""
