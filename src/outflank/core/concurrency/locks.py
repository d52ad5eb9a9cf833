"""Keep two runs, of any kind and in any process, out of one folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from outflank.core.errors import BadInput

_LOCK = ".outflank.lock"


@contextmanager
def holding_folder(folder: Path) -> Iterator[None]:
    """Make a folder if need be, and have it alone. A process that dies lets it go."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(folder / _LOCK, thread_local=False).acquire(blocking=False)
    except Timeout:
        raise BadInput(
            f"another run is using {folder}: wait for it, or choose another folder"
        ) from None
    with held:
        yield
