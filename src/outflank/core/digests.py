"""Short names for long things, which differ whenever the things do."""

import hashlib
from pathlib import Path


def digest(value: object) -> str:
    """Hash a value whose `repr` shows all of it."""
    return hashlib.sha256(repr(value).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
