"""Where a writer's output goes. A file appears whole or not at all."""

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from outflank.core.errors import BadInput


@dataclass(frozen=True)
class Output:
    """A seekable stream for a writer, and a way to say what its format could not hold."""

    stream: BinaryIO
    warn: Callable[[str], None]
    refuse: Callable[[str], None]
    """Reports that the record in hand cannot be written. Raises, unless bad ones are skipped."""
    path: Path | None = None
    """Where the stream will end up, if that is a file."""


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
