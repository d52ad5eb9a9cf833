"""Options and output that commands share. Results go to stdout, everything else to stderr."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from rich.progress import Progress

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


def printable(text: object) -> str:
    """Escape the characters that a terminal would obey rather than show."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(text))


def warn(message: str) -> None:
    """Print one line on standard error."""
    print(f"outflank: {printable(message)}", file=sys.stderr, flush=True)


def print_json(fields: Mapping[str, Any]) -> None:
    """Print one object on one line, at once."""
    print(json.dumps(fields, allow_nan=False), flush=True)


def print_table(
    columns: Iterable[str], rows: Iterable[Iterable[object]], *, title: str | None = None
) -> None:
    """Print rows under headings. A heading that ends in `>` aligns its column to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(title=title and printable(title), title_justify="left", box=box.SIMPLE_HEAD)
    for heading in columns:
        justify: Any = "right" if heading.endswith(">") else "left"
        table.add_column(printable(heading.removesuffix(">")), justify=justify, overflow="fold")
    for row in rows:
        table.add_row(*map(printable, row))
    width = None if sys.stdout.isatty() else 1000  # a pipe has no edge to wrap at
    Console(markup=False, emoji=False, highlight=False, width=width).print(table)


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
