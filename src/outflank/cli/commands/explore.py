"""`outflank othello explore`: what was played from a position, in any game files."""

from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli.common import Json, SkipBad, print_json, print_table, progress, warn
from outflank.cli.groups import othello

if TYPE_CHECKING:
    from outflank.othello.explorer import Tally

_COLUMNS = "Move", "Games>", "Won>", "Drawn>", "Lost>", "Score>", "Discs>"


@othello.command()
def explore(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Games in any format.")],
    at: Annotated[
        str, typer.Option(metavar="INPUT", help="The positions to look up. Default: the start.")
    ] = "",
    skip_bad: SkipBad = False,
    as_json: Json = False,
) -> None:
    """Show which moves were played from a position, how often, and with what result."""
    from outflank.othello import explorer, formats

    boards = list(formats.read_boards(at, warn=warn))
    with progress() as display:
        names = display.track(files, description="Reading")
        games = (formats.read(name, skip_bad=skip_bad, warn=warn) for name in names)
        collection = explorer.Collection.of(chain.from_iterable(games))
    for board in boards:
        found = explorer.explore(board, [collection])
        if as_json:
            print_json(found.total.as_json() | {"moves": [each.as_json() for each in found.moves]})
        else:
            title = f"{board.turn.name.title()} to move, in {found.total.games:,} games"
            print_table(_COLUMNS, map(_row, found.moves), title=title)


def _row(tally: "Tally") -> tuple[str, ...]:
    counts = (f"{count:,}" for count in (tally.games, tally.wins, tally.draws, tally.losses))
    means = ("", "") if tally.score is None else (f"{tally.score:.1%}", f"{tally.margin:+.1f}")
    return " = ".join(tally.moves), *counts, *means
