"""The built-in steps and tools of the ready-made workflows. A docstring's first line is shown in the builder."""
