"""A training run's folder, which it shares with no other run and in which it destroys nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from outflank.core.concurrency.locks import holding_folder
from outflank.core.errors import BadInput, excerpt
from outflank.core.files.output import replacing


@dataclass(frozen=True)
class Layout:
    """The names of the files that a trainer writes."""

    settings: str
    """Marks the folder as a run's, and says which."""
    results: tuple[str, ...]
    """What the run is for."""
    work: tuple[str, ...]
    """Patterns for all else."""


@contextmanager
def claimed(folder: Path, layout: Layout, settings: str) -> Iterator[None]:
    """Hold a folder for a run: its own, or one with no file that it would overwrite."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file, and a training run needs a folder")
    with holding_folder(folder):
        _check_or_mark(folder, layout, settings)
        yield


def _check_or_mark(folder: Path, layout: Layout, settings: str) -> None:
    if (mark := folder / layout.settings).exists():
        if (found := mark.read_text(encoding="utf-8", errors="replace")) != settings:
            raise BadInput(
                f"{folder} holds a run with other settings, {excerpt(found, 120)}: "
                "use those, or another folder"
            )
        return
    for pattern in (*layout.results, *layout.work):
        for path in folder.glob(pattern):
            raise BadInput(f"{path} is not this run's, and would be lost: use another folder")
    with replacing(mark) as file:
        file.write(settings.encode())
