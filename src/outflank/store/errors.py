"""What can go wrong with the store."""

from outflank.core.errors import BadInput, OutflankError

ELSEWHERE = "set OUTFLANK_HOME to another folder"
DAMAGED = f"is damaged; move it aside, or {ELSEWHERE}"


class StoreError(OutflankError):
    """The file cannot be read or written."""


class NotFound(BadInput):
    """Nothing is saved under an id."""


class Conflict(OutflankError):
    """A change would overwrite one that its author has not seen."""

    def __init__(self, message: str = "the game has changed since it was loaded") -> None:
        super().__init__(message)
