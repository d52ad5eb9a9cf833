"""The errors that outflank raises on purpose. Each message names the cause, in one line."""


class OutflankError(Exception):
    """Something could not be done. The command line exits with status 1."""


class BadInput(OutflankError, ValueError):
    """A position, file, spec or option is wrong. The command line exits with status 2."""


class IllegalMove(BadInput):
    """A move is unreadable, or the rules do not allow it here. Nothing was changed."""


class MissingExtra(OutflankError, ImportError):
    """A feature needs an optional group of packages."""

    @classmethod
    def named(cls, extra: str, feature: str) -> "MissingExtra":
        return cls(f'{feature} needs the {extra} extra: in a clone, run pip install ".[{extra}]"')


def excerpt(text: object, length: int = 40) -> str:
    """Quote a user's text for a message: short, on one line, with control characters escaped."""
    text = str(text)
    return repr(text if len(text) <= length else text[: length - 1] + "…")
