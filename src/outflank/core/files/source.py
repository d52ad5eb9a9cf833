"""Where a reader's input comes from: a file, standard input, or what was pasted or uploaded."""

import io
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, pairwise
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Self, cast

from outflank.core.errors import BadInput, excerpt
from outflank.core.pasted import plain

MAX_SIZE = 2**30
"""Bytes in a file. The whole WTHOR archive is 9 MB, and a million games in PGN are 400 MB."""
MAX_ENTRY = 2**20
"""Characters in one game or one line. The longest Stratego game is 200 kB as XML."""

_BLOCK = 2**16
_FILE_NAME = re.compile(r"[^\n]*\.[a-z]{3,4}", re.IGNORECASE)
_WORD = re.compile(r"\w")
_XML_ENCODING = re.compile(rb"\s*<\?xml[^>]*encoding=.([-\w]+)")
_MOST_REMARKS = 5


@dataclass
class Source:
    """Seekable bytes, with the name to use for them in messages."""

    name: str
    stream: BinaryIO
    encoding: str | None = None
    """Of text, if the user named one."""
    path: Path | None = None
    file: os.stat_result | None = None
    """Tells which file it is, under any name."""
    remarks: list[str] = field(default_factory=list, init=False)
    """The first few things that a reader passed over, or had to choose between."""
    more_remarks: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.size = self.stream.seek(0, io.SEEK_END)
        self.stream.seek(0)
        if self.size > MAX_SIZE:
            raise BadInput(f"{self.name}: larger than the limit of {MAX_SIZE >> 30} GiB")
        try:
            b"\n".decode(self.encoding or "utf-8", "replace")
        except (LookupError, UnicodeError):
            raise BadInput(f"unknown text encoding {self.encoding!r}") from None

    @classmethod
    def of(cls, data: str | bytes | bytearray, name: str, encoding: str | None = None) -> Self:
        """Wrap text or bytes that are already in memory."""
        if isinstance(data, str):
            return cls(name, io.BytesIO(data.encode(errors="surrogatepass")), "utf-8")
        return cls(name, io.BytesIO(data), encoding)

    @classmethod
    @contextmanager
    def open(cls, path: str | PathLike[str], encoding: str | None = None) -> Iterator[Self]:
        """Open a file, or standard input for `-`."""
        with ExitStack() as opened:
            if path == "-":
                copy = opened.enter_context(_spooled(sys.stdin.buffer))
                yield cls("standard input", copy, encoding, file=_identity(sys.stdin.buffer))
                return
            try:
                stream: BinaryIO = opened.enter_context(Path(path).open("rb"))
            except OSError as error:
                raise BadInput(f"{path}: {error.strerror}") from None
            if not Path(path).is_file():
                stream = opened.enter_context(_spooled(stream))
            yield cls(str(path), stream, encoding, Path(path), Path(path).stat())

    @staticmethod
    def names_file(argument: str) -> bool:
        """Tell a command's INPUT that is a file, or is meant as one, from a game typed in place."""
        return argument == "-" or os.path.lexists(argument) or bool(_FILE_NAME.fullmatch(argument))

    @cached_property
    def codec(self) -> str:
        """The name of the codec that reads this source as text."""
        if self.encoding:
            return self.encoding
        declared = _XML_ENCODING.match(self.stream.read(1024))
        self.stream.seek(0)
        # Any codec reads ASCII, so the first block that has more decides. It must not end inside
        # a character, and none ends in two bytes below 128 but at its own end.
        sample = bytearray(
            next((block for block in self.blocks(2**14) if not block.isascii()), b"")
        )
        while not sample[-2:].isascii() and len(sample) < MAX_ENTRY and (it := self.stream.read(2)):
            sample += it
        self.stream.seek(0)
        return codec_of(bytes(sample), declared[1].decode() if declared else None)

    @cached_property
    def head(self) -> str:
        """The first few thousand characters, good enough to tell the format by."""
        start = self.stream.read(8192)
        self.stream.seek(0)
        binary = b"\x0e" <= start[:1] < b" "
        codec = self.encoding or ("utf-8" if binary or start.isascii() else self.codec)
        return re.sub(r"\r\n?", "\n", start.decode(codec, "replace").lstrip("\ufeff"))

    def remark(self, text: str) -> None:
        """Keep something to tell the user, in the one warning that follows the last game."""
        if text not in self.remarks:
            if len(self.remarks) < _MOST_REMARKS:
                self.remarks.append(text)
            else:
                self.more_remarks += 1

    def pass_over(self, line: int | None, text: str) -> None:
        """Remark on text that is no part of any game, unless it is only punctuation."""
        for offset, each in enumerate(plain(text).split("\n")):
            if _WORD.search(each):
                place = f"line {line + offset}, " if line else ""
                self.remark(f"passed over {place}{excerpt(each.strip())}")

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

        What comes before the first opening is a piece too, unless it is empty. Where `opening`
        has a named group, a match of it is text in which no opening counts, such as a comment.
        """
        held, line = "", 1
        with self.text(codec) as text:
            for block in chain(iter(partial(text.read, _BLOCK), ""), [""]):
                held += block
                # At the end of the file, nothing that is still open will ever be closed.
                matches = opening.finditer(held if block else held + "\0")
                starts = [0, *(found.start() for found in matches if not found.lastgroup)]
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


def codec_of(raw: bytes, declared: str | None = None) -> str:
    """Name the codec for text: its mark's, or else the declared one, UTF-8 or Windows-1252."""
    if raw.isascii():
        return "utf-8"
    from bs4.dammit import UnicodeDammit

    # Latin-1 reads any bytes, so the library never goes on to guess. A declaration that could be
    # read as ASCII is not in UTF-16, whatever it says.
    tried = [declared or "utf-8", "utf-8", "windows-1252", "l1"]
    found = UnicodeDammit(raw, user_encodings=tried, exclude_encodings=["utf-16"]).original_encoding
    return found if found and found != "l1" else "utf-8"


def not_text(codec: str) -> BadInput:
    """Return the error for bytes that `codec` cannot read."""
    return BadInput(
        f"not {codec.upper()} text: save it as UTF-8, "
        "or name its encoding, as in outflank convert --encoding shift-jis"
    )


def _identity(stream: BinaryIO) -> os.stat_result | None:
    with suppress(OSError):
        return os.fstat(stream.fileno())
    return None


def _too_long(what: str) -> BadInput:
    return BadInput(f"{what} is over the limit of {MAX_ENTRY:,} characters")


@contextmanager
def _spooled(pipe: BinaryIO) -> Iterator[BinaryIO]:
    """Copy a pipe to where it can be read twice, stopping as soon as it is too long."""
    with tempfile.SpooledTemporaryFile(MAX_ENTRY) as copy:
        while copy.tell() <= MAX_SIZE and (block := pipe.read(_BLOCK)):
            copy.write(block)
        yield cast("BinaryIO", copy)
