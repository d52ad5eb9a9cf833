"""Where a writer's output goes. A file appears whole or not at all."""

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from outflank.core.errors import BadInput

_MOST_NAMED = 10


@dataclass
class Output:
    """A seekable stream for a writer, and a way to say what its format could not hold."""

    stream: BinaryIO
    refuse: Callable[[str], None]
    """Reports that the record in hand cannot be written. Raises, unless bad ones are skipped."""
    path: Path | None = None
    """Where the stream will end up, if that is a file."""
    in_place: bool = False
    """Whether the records are being read from that same file."""
    lost: dict[str, None] = field(default_factory=dict)
    lost_tags: dict[str, None] = field(default_factory=dict)
    changes: dict[str, None] = field(default_factory=dict)

    def lose(self, what: str) -> None:
        """Name something that is left out."""
        self.lost[what] = None

    def warn(self, change: str) -> None:
        """Say, in a clause, what had to be changed."""
        self.changes[change] = None

    def losses(self, format: str) -> str:
        """Return all that was left out or changed, as one message, or nothing."""
        lost, tags = list(self.lost), list(self.lost_tags)
        if tags:
            more = f" and {len(tags) - _MOST_NAMED:,} more" if len(tags) > _MOST_NAMED else ""
            lost.append(f"the tag{'s' * (len(tags) > 1)} {', '.join(tags[:_MOST_NAMED])}{more}")
        left_out = [f"{format} cannot hold {', '.join(lost)}"] if lost else []
        return "; ".join([*left_out, *self.changes])


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream that takes the place of `path` if, and when, the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.part")
    try:
        stream = draft.open("xb")
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def destination(name: str | os.PathLike[str]) -> Iterator[tuple[BinaryIO, Path | None]]:
    """Yield a stream for the file `name`, and its path; `-`, a pipe or a device has no path."""
    path = Path(name)
    if path.is_dir():
        raise BadInput(f"cannot write {name}: it is a folder")
    if name != "-" and (path.is_file() or not path.exists()):
        with replacing(path) as stream:
            yield stream, path
        return
    with tempfile.TemporaryFile() as held:
        yield held, None
        held.seek(0)
        with nullcontext(sys.stdout.buffer) if name == "-" else path.open("wb") as pipe:
            shutil.copyfileobj(held, pipe)
            pipe.flush()
