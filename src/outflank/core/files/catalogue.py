"""A game's formats as one object, which picks the right one and deals with bad entries."""

import io
import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path
from typing import Any, BinaryIO, Generic, TypeAlias, TypeVar

from outflank.core.arguments import checked, described
from outflank.core.errors import BadInput, excerpt
from outflank.core.files.losses import EVERYTHING, Part, parts_of
from outflank.core.files.names import escape
from outflank.core.files.output import Output, destination
from outflank.core.files.source import Source
from outflank.core.record import GameRecord

R = TypeVar("R", bound=GameRecord[Any, Any])
Warn: TypeAlias = Callable[[str], None]
Entry: TypeAlias = tuple[int | None, Any]
"""The line that a game starts on, if known, and the game as cut from its file, or an error."""

_OUTPUT = ContextVar[Output | None]("output", default=None)
"""What is being written, so that a lazy reader can tell that its own file is being replaced."""


class Unsupported(BadInput):
    """A sound game of a kind that outflank does not play. Readers report it and go on."""


class FileWarning(UserWarning):
    """A game was skipped, or a format could not hold all of one."""


def _issue_warning(message: str) -> None:
    warnings.warn(message, FileWarning, stacklevel=2)


@dataclass(frozen=True, kw_only=True)
class Format(Generic[R]):
    """One file format. Cutting and parsing are apart so that a bad game spoils no other."""

    name: str
    suffixes: tuple[str, ...]
    """The usual one first."""
    recognises: Callable[[str], object]
    """Given how a file starts, tells whether it is in this format."""
    split: Callable[[Source], Iterator[Entry]]
    parse: Callable[[Any], R] = lambda record: record
    write: Callable[[Iterable[R], Output], None] | None = None
    holds: frozenset[Part] = frozenset([Part.MOVES])
    holds_tag: Callable[[str], object] = lambda name: False
    binary: bool = False

    @property
    def writable(self) -> bool:
        return self.write is not None


def each_as(
    text: Callable[[R], str], check: Callable[[R, Output], None] = lambda record, output: None
) -> Callable[[Iterable[R], Output], None]:
    """Make the writer of a format whose files are just one record's `text` after another.

    `check` tells the output of any loss that `Format.holds` is too coarse to show.
    """

    def write(records: Iterable[R], output: Output) -> None:
        for record in records:
            try:
                output.stream.write(text(record).encode(errors="replace") + b"\n")
                check(record, output)
            except BadInput as error:
                output.refuse(str(error))

    return write


class Catalogue(Generic[R]):
    """The formats of one game. Readers are lazy, and hold only the game in hand.

    A corrupt game raises `BadInput`, which gives its place, unless `skip_bad` is set. Every game
    that is skipped is reported to `warn`, which by default issues a `FileWarning`.
    """

    def __init__(self, formats: Iterable[Format[R]], *, plain: Format[R]) -> None:
        """Take `formats` in the order to try them in, and the one to assume when none fits."""
        self._readable = list(formats)
        self.formats = {format.name: format for format in self._readable if format.writable}
        """Those that can be written, by name."""
        self._plain = plain

    @checked
    def read(
        self,
        path: str | os.PathLike[str],
        *,
        skip_bad: bool = False,
        encoding: str | None = None,
        warn: Warn = _issue_warning,
    ) -> Iterator[R]:
        """Yield the records of a file in any format, or of standard input for `-`."""
        with Source.open(path, encoding) as source:
            yield from self.records(source, skip_bad=skip_bad, warn=warn)

    @checked
    def parse(
        self,
        data: str | bytes | bytearray,
        *,
        name: str = "input",
        skip_bad: bool = False,
        encoding: str | None = None,
        warn: Warn = _issue_warning,
    ) -> Iterator[R]:
        """Yield the records of pasted text or uploaded bytes. `name` is never opened."""
        return self.records(Source.of(data, name, encoding), skip_bad=skip_bad, warn=warn)

    def read_input(self, argument: str, **options: Any) -> Iterator[R]:
        """Yield the records of a command's INPUT: a file, `-`, or a record typed in place."""
        if Source.names_file(argument):
            return self.read(argument, **options)
        if self.recognise(argument) is None:
            raise BadInput(f"{excerpt(argument, 80)} is not a file, a game or a position")
        return self.parse(argument, **options)

    def recognise(self, head: str) -> Format[R] | None:
        """Return the format that starts as `head` does."""
        return next((format for format in self._readable if format.recognises(head)), None)

    def is_plain(self, head: str) -> bool:
        """Tell whether text is taken for the format that has no marks of its own."""
        return self.recognise(head) in (None, self._plain)

    def reads(self, source: Source) -> bool:
        """Tell whether a source starts with a sound record, and leave it unread."""
        trial = Source(source.name, source.stream, source.encoding, source.path)
        try:
            with closing(self.records(trial, warn=lambda _: None)) as records:
                return next(records, None) is not None
        except BadInput:
            return False
        finally:
            source.stream.seek(0)

    def records(
        self,
        source: Source,
        *,
        skip_bad: bool = False,
        warn: Warn = _issue_warning,
        on_skip: Callable[[], object] = lambda: None,
    ) -> Generator[R, None, None]:
        """Yield the records of an open source. `on_skip` is called for each game left out."""
        format = self.recognise(source.head) or self.by_suffix(source.name) or self._plain
        name = escape(source.name)
        number = skipped = 0
        if (output := _OUTPUT.get()) and output.path and source.file and output.path.exists():
            output.in_place |= os.path.samestat(source.file, output.path.stat())
        replaced = output if output and output.in_place else None
        try:
            for number, (line, entry) in enumerate(format.split(source), 1):
                try:
                    if isinstance(entry, BadInput):
                        raise entry
                    record = format.parse(entry)
                except BadInput as error:
                    problem = f"game {number}{f' (line {line})' if line else ''}: {error}"
                    if not (skip_bad or isinstance(error, Unsupported)):
                        raise BadInput(problem) from None
                    if replaced:
                        raise _would_lose(problem) from None
                    skipped += 1
                    on_skip()
                    warn(f"{name}: skipped {escape(problem)}")
                else:
                    yield record
        except BadInput as error:
            raise BadInput(f"{name}: {escape(str(error))}") from None
        more = [f"and {source.more_remarks:,} more"] if source.more_remarks else []
        remarks = escape("; ".join([*source.remarks, *more]))
        if not number:
            raise BadInput(f"{name}: holds no game or position{f' ({remarks})' * bool(remarks)}")
        if replaced and not format.writable:
            remarks = f"outflank cannot write all that {format.name} holds"
        if replaced and remarks:
            raise BadInput(f"{name}: {_would_lose(remarks)}")
        if remarks:
            warn(f"{name}: {remarks}")
        if skipped:
            warn(f"{name}: skipped {skipped:,} of {number:,} games")

    @checked
    def write(
        self,
        records: Iterable[R],
        path: str | os.PathLike[str],
        format: str | None = None,
        *,
        skip_bad: bool = False,
        warn: Warn = _issue_warning,
    ) -> int:
        """Write a file, or standard output for `-`, and return the number of records in it.

        Without `format` the suffix decides. If anything fails, `path` stays as it was.
        One warning names whatever the format cannot hold. If the records are being read from
        `path` itself, any loss is an error.
        """
        chosen = self.format(format) if format else self.by_suffix(str(path))
        if chosen is None:
            raise BadInput(f"cannot tell the format of {path}: name one of {self._names}")
        with destination(path) as (stream, file):
            return _write(chosen, records, stream, file, skip_bad, warn)

    @checked
    def dumps(self, records: Iterable[R], format: str, *, warn: Warn = _issue_warning) -> bytes:
        """Return what `write` would put in a file. Every text format is UTF-8."""
        stream = io.BytesIO()
        _write(self.format(format), records, stream, None, False, warn)
        return stream.getvalue()

    def format(self, name: str) -> Format[R]:
        """Return the format called `name`, in any letter case."""
        if name.lower() not in self.formats:
            raise BadInput(f"unknown format {excerpt(name)}: choose from {self._names}")
        return self.formats[name.lower()]

    @property
    def _names(self) -> str:
        return ", ".join(sorted(self.formats))

    def by_suffix(self, name: str) -> Format[R] | None:
        """Return the first format whose files are named as `name` is."""
        fitting = (f for f in self._readable if name.lower().endswith(f.suffixes))
        return next(fitting, None)


def _write(
    format: Format[R],
    records: Iterable[R],
    stream: BinaryIO,
    path: Path | None,
    skip_bad: bool,
    warn: Warn,
) -> int:
    if format.write is None:
        raise BadInput(f"outflank reads {format.name}, but does not write it")
    number = refused = 0

    def noting_losses() -> Iterator[R]:
        nonlocal number
        for record in records:
            number += 1
            if not isinstance(record, GameRecord):
                raise BadInput(
                    f"give records, as formats.Record.of(game) makes, got {described(record)}"
                )
            if format.holds != EVERYTHING:
                for part in filterfalse(format.holds.__contains__, parts_of(record)):
                    output.lost[part] = None
            for tag in filterfalse(format.holds_tag, record.tags):
                output.lost_tags[tag] = None
            yield record

    def refuse(cause: str) -> None:
        nonlocal refused
        if not skip_bad or output.in_place:
            raise BadInput(f"cannot write game {number}: {cause}")
        refused += 1
        warn(f"left out game {number}: {cause}")

    output = Output(stream, refuse, path)
    token = _OUTPUT.set(output)
    try:
        format.write(noting_losses(), output)
    finally:
        _OUTPUT.reset(token)
    if losses := escape(output.losses(format.name)):
        if output.in_place:
            raise BadInput(f"{path}: {_would_lose(losses)}")
        warn(losses)
    return number - refused


def _would_lose(what: str) -> BadInput:
    return BadInput(f"writing it onto itself would lose something, so name another file: {what}")
