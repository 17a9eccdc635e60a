"""The language-model side of the CV loop. Whatever a model says is verified in code before it counts."""
