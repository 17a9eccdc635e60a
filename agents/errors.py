"""Errors whose message is fit to show to the person: what happened, and what to do next."""


class RedraftError(Exception):
    """The root of every error that Redraft raises on purpose."""


class InputError(RedraftError):
    """The person can mend this by giving something else: a file, a setting, a workflow."""


class ModelError(RedraftError):
    """A model could not be fetched or reached, or gave no usable reply."""
