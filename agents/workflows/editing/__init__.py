"""Changing a workflow piece by piece. A draft is a spec as plain data, so it can hold mistakes while it is made."""
