from ..errors import InputError, RedraftError


class NotFound(InputError):
    """It does not exist, or it is another's. The message never says which."""

    def __init__(self, what: str = "run") -> None:
        super().__init__(f"That {what} was not found. It may have been deleted, or belong to another browser.")


class Busy(RedraftError):
    """A limit is reached for now. The same request may work later."""


class StorageError(RedraftError):
    """The disk is full or the database is out of reach. Nothing was half written."""
