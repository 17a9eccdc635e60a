"""The parts of the Builder page."""
