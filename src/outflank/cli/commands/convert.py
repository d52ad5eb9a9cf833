"""`outflank convert`: rewrite a game file in another format."""

import os
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.cli.common import SkipBad, warn
from outflank.cli.groups import TAKES_BOARD, root
from outflank.core.errors import BadInput, excerpt
from outflank.core.game import GAMES, game_spec

if TYPE_CHECKING:
    from outflank.core.files import Catalogue

_FORMATS = (
    "Othello: transcript, board, obf, wthor, pgn, ggf, sgf. Stratego: setup, line, gravon, ucc."
)


@root.command(context_settings=TAKES_BOARD)
def convert(
    file: Annotated[str, typer.Argument(help="A file, - for standard input, or a game in place.")],
    to: Annotated[str, typer.Option(metavar="FORMAT", help=_FORMATS)],
    out: Annotated[str, typer.Option("--out", "-o", help="Default: standard output.")] = "-",
    skip_bad: SkipBad = False,
    encoding: Annotated[str | None, typer.Option(help="Of the input. Default: UTF-8.")] = None,
) -> None:
    """Rewrite games or positions in another format. The input's format is told by its content."""
    catalogue = _catalogue_with(to)
    _check_game(file, catalogue, to)
    records = catalogue.read_input(file, skip_bad=skip_bad, encoding=encoding, warn=warn)
    catalogue.write(records, out, to, skip_bad=skip_bad, warn=warn)


def _catalogue_with(format: str) -> "Catalogue[Any]":
    for game in GAMES:
        catalogue = game_spec(game).formats
        if format.lower() in catalogue.formats:
            return catalogue
    raise BadInput(f"unknown format {excerpt(format)}. {_FORMATS}")


def _check_game(file: str, catalogue: "Catalogue[Any]", format: str) -> None:
    """Say so if a file belongs to another game, which its first bad move would not explain."""
    from outflank.core.files import Source

    if not os.path.isfile(file):  # noqa: PTH113  (Path raises on a long transcript)
        return
    with Source.open(file) as source:
        for game in GAMES if catalogue.recognise(source.head) is None else ():
            if game_spec(game).formats.recognise(source.head):
                raise BadInput(f"{file} holds {game.title()}, and {format} is for another game")
