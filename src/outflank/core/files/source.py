"""Where a reader's input comes from: a file, standard input, or what was pasted or uploaded."""

import io
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Self, cast

from outflank.core.errors import BadInput

MAX_SIZE = 2**30
"""Bytes in a file. The whole WTHOR archive is 9 MB, and a million games in PGN are 400 MB."""
MAX_ENTRY = 2**20
"""Characters in one game or one line. The longest Stratego game is 200 kB as XML."""

_BLOCK = 2**16


@dataclass
class Source:
    """Seekable bytes, with the name to use for them in messages."""

    name: str
    stream: BinaryIO
    encoding: str | None = None
    """Of text. `None` is UTF-8, or what an XML or SGF file declares."""
    path: Path | None = None

    def __post_init__(self) -> None:
        self.size = self.stream.seek(0, io.SEEK_END)
        self.stream.seek(0)
        if self.size > MAX_SIZE:
            raise BadInput(f"{self.name}: larger than the limit of {MAX_SIZE >> 30} GiB")
        try:
            b"\n".decode(self.codec, "replace")
        except (LookupError, UnicodeError):
            raise BadInput(f"unknown text encoding {self.encoding!r}") from None

    @classmethod
    def of(cls, data: str | bytes, name: str, encoding: str | None = None) -> Self:
        """Wrap text or bytes that are already in memory."""
        if isinstance(data, str):
            return cls(name, io.BytesIO(data.encode(errors="surrogatepass")), "utf-8-sig")
        return cls(name, io.BytesIO(data), encoding)

    @classmethod
    @contextmanager
    def open(cls, path: str | PathLike[str], encoding: str | None = None) -> Iterator[Self]:
        """Open a file, or standard input for `-`."""
        with ExitStack() as opened:
            if path == "-":
                yield cls(
                    "standard input", opened.enter_context(_spooled(sys.stdin.buffer)), encoding
                )
                return
            try:
                stream: BinaryIO = opened.enter_context(Path(path).open("rb"))
            except OSError as error:
                raise BadInput(f"{path}: {error.strerror}") from None
            if not Path(path).is_file():
                stream = opened.enter_context(_spooled(stream))
            yield cls(str(path), stream, encoding, Path(path))

    @property
    def codec(self) -> str:
        """The name of the codec that reads this source as text."""
        return self.encoding or "utf-8-sig"

    @cached_property
    def head(self) -> str:
        """The first few thousand characters, good enough to tell the format by."""
        start = self.stream.read(8192)
        self.stream.seek(0)
        return start.decode(self.codec, "replace")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Yield each line with its number, whatever its line end and without it."""
        with self.text() as text:
            for number, line in enumerate(iter(partial(text.readline, MAX_ENTRY), ""), 1):
                if len(line) == MAX_ENTRY:
                    raise _too_long(f"line {number}")
                # Files that were joined end to end keep a byte-order mark at each seam.
                yield number, line.rstrip("\n").lstrip("\ufeff")

    def cut(self, opening: re.Pattern[str], codec: str | None = None) -> Iterator[tuple[int, str]]:
        """Cut the text before each `opening`, and yield each piece after its first line's number.

        What comes before the first opening is a piece too, unless it is empty.
        """
        held, line = "", 1
        with self.text(codec) as text:
            while block := text.read(_BLOCK):
                held += block
                starts = [0, *(found.start() for found in opening.finditer(held))]
                for start, end in pairwise(starts):
                    if start < end:
                        yield line, held[start:end]
                        line += held.count("\n", start, end)
                held = held[starts[-1] :]
                if len(held) > MAX_ENTRY:
                    raise _too_long(f"the game at line {line}")
        if held:
            yield line, held

    def blocks(self, size: int = _BLOCK) -> Iterator[bytes]:
        """Yield the rest of the bytes in pieces of `size`."""
        return iter(partial(self.stream.read, size), b"")

    @contextmanager
    def text(self, codec: str | None = None) -> Iterator[io.TextIOWrapper]:
        """Open the source as text. Bytes that are not text raise `BadInput`."""
        text = io.TextIOWrapper(self.stream, codec or self.codec)
        try:
            yield text
        except UnicodeError:
            raise not_text(self.codec) from None
        finally:
            if not self.stream.closed:
                text.detach()  # or the stream would be closed with it


def not_text(codec: str) -> BadInput:
    """Return the error for bytes that `codec` cannot read."""
    return BadInput(
        f"not {codec.upper().removesuffix('-SIG')} text: save it as UTF-8, "
        "or name its encoding, as in outflank convert --encoding cp1252 (or utf-16)"
    )


def _too_long(what: str) -> BadInput:
    return BadInput(f"{what} is over the limit of {MAX_ENTRY:,} characters")


@contextmanager
def _spooled(pipe: BinaryIO) -> Iterator[BinaryIO]:
    """Copy a pipe to where it can be read twice, stopping as soon as it is too long."""
    with tempfile.SpooledTemporaryFile(MAX_ENTRY) as copy:
        while copy.tell() <= MAX_SIZE and (block := pipe.read(_BLOCK)):
            copy.write(block)
        yield cast("BinaryIO", copy)
