"""`outflank convert`: rewrite a game file in another format."""

import os
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.cli.common import SkipBad, warn
from outflank.cli.groups import TAKES_BOARD, root
from outflank.core.errors import BadInput, excerpt
from outflank.core.game import GAMES, GameSpec, game_spec, spec_of

if TYPE_CHECKING:
    from outflank.core.files import Source

_FORMATS = (
    "Othello: transcript, board, obf, wthor, pgn, ggf, sgf. "
    "Stratego: setup, line, pgn, gravon, ucc."
)
_ENCODING = "Of the input, if it is not UTF-8, UTF-16 or Windows-1252."
_VIEW = "Leave out every Stratego rank that this side, red or blue, was never shown."


@root.command(context_settings=TAKES_BOARD)
def convert(
    file: Annotated[str, typer.Argument(help="A file, - for standard input, or a game in place.")],
    to: Annotated[str, typer.Option(metavar="FORMAT", help=_FORMATS)],
    out: Annotated[str, typer.Option("--out", "-o", help="Default: standard output.")] = "-",
    skip_bad: SkipBad = False,
    encoding: Annotated[str | None, typer.Option(help=_ENCODING)] = None,
    view: Annotated[str | None, typer.Option(metavar="SIDE", help=_VIEW)] = None,
) -> None:
    """Rewrite games or positions in another format. The input's format is told by its content."""
    from outflank.core.files import Source

    able = [spec for spec in map(game_spec, GAMES) if to.lower() in spec.formats.formats]
    if not able:
        raise BadInput(f"unknown format {excerpt(to)}. {_FORMATS}")
    typed = not Source.names_file(file)
    with nullcontext(Source.of(file, "input")) if typed else Source.open(file, encoding) as source:
        spec = _game_of(source, able, to)
        if typed and not spec.formats.recognise(source.head):
            raise BadInput(f"{excerpt(file, 80)} is not a file, a game or a position")
        records: Iterator[Any] = spec.formats.records(source, skip_bad=skip_bad, warn=warn)
        if view is not None:
            if (
                source.file
                and Path(out).exists()
                and os.path.samestat(source.file, Path(out).stat())
            ):
                raise BadInput(f"{out}: a side's view leaves out ranks, so name another file")
            records = _seen_by(records, spec, view)
        spec.formats.write(records, out, to, skip_bad=skip_bad, warn=warn)


def _game_of(source: "Source", able: list[GameSpec[Any]], format: str) -> GameSpec[Any]:
    """Choose among the games that have the format, and say so if the input is of another."""
    found = spec_of(source)
    if found in able:
        return found
    if found.formats.recognise(source.head) and not able[0].formats.recognise(source.head):
        raise BadInput(
            f"{source.name} holds {found.name.title()}, and {format} is for another game"
        )
    return able[0]


def _seen_by(records: Iterator[Any], spec: GameSpec[Any], view: str) -> Iterator[Any]:
    sides = {str(side): side for side in spec.sides}
    if (side := sides.get(view.lower())) is None:
        raise BadInput(
            f"--view is {' or '.join(sides)} in {spec.name.title()}, got {excerpt(view)}"
        )
    return (record.seen_by(side) for record in records)
