"""Options and output that commands share. Results go to stdout, everything else to stderr."""

import json
import shutil
import sys
import threading
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from textwrap import wrap
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from rich.progress import Progress

    from outflank.store import Library

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Seed = Annotated[int | None, typer.Option(min=0, max=2**63 - 1, help="Fixes the random choices.")]
Threads = Annotated[int | None, typer.Option(min=1, max=256, help="Default: all cores.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Local processes to use.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Report corrupt games and go on.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")
]
Input = Annotated[
    str,
    typer.Argument(metavar="INPUT", help="A file, - for standard input, a transcript or a board."),
]

_GAP = "   "
_SLOW_OPENING_SECONDS = 3


def printable(text: object) -> str:
    """Escape the characters that a terminal would obey rather than show."""
    if (shown := str(text)).isprintable():
        return shown
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in shown)


def warn(message: str) -> None:
    """Print one line on standard error."""
    print(f"outflank: {printable(message)}", file=sys.stderr, flush=True)


def open_library() -> "Library":
    """Open the user's library, and say so if that takes a while."""
    from outflank.store import Library

    message = "still opening your games: an upgrade from an older version is slow, but happens once"
    notice = threading.Timer(_SLOW_OPENING_SECONDS, warn, [message])
    notice.start()
    try:
        return Library()
    finally:
        notice.cancel()


def print_json(fields: Mapping[str, Any], *, flush: bool = True) -> None:
    """Print one object on one line: at once, unless many more are about to follow."""
    print(json.dumps(fields, allow_nan=False), flush=flush)


def print_table(
    columns: Sequence[str], rows: Iterable[Iterable[object]], *, title: str | None = None
) -> None:
    """Print rows under headings. A heading that ends in `>` aligns its column to the right."""
    # A Rich table takes forty times as long as reading and measuring the position that it shows.
    headings = [heading.removesuffix(">") for heading in columns]
    table = [list(map(printable, row)) for row in (headings, *rows)]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    gaps = len(_GAP) * (len(widths) - 1)
    # A pipe has no edge to fold at.
    room = shutil.get_terminal_size().columns - gaps - 3 if sys.stdout.isatty() else sys.maxsize
    folds = sum(widths) > room
    while sum(widths) > max(room, len(widths)):
        widths[widths.index(max(widths))] -= 1
    aligners = [str.rjust if heading.endswith(">") else str.ljust for heading in columns]

    def line(row: Iterable[str]) -> str:
        cells = [
            align(cell, width + len(cell) - _width(cell))
            for cell, width, align in zip(row, widths, aligners, strict=True)
        ]
        return f"  {_GAP.join(cells)}".rstrip()

    def folded(row: Iterable[str]) -> str:
        return "\n".join(map(line, zip_longest(*map(wrap, row, widths), fillvalue="")))

    head, *body = map(folded if folds else line, table)
    rule = " " + "─" * (sum(widths) + gaps + 2)
    print("\n".join([*([printable(title)] if title else []), "", head, rule, *body, ""]))


def _width(text: str) -> int:
    """Return how many of a terminal's cells a text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def progress() -> "Progress":
    """Return a progress display that shows only on a terminal, and clears itself."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    )
