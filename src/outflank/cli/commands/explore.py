"""`outflank othello explore`: what was played from a position, in the library or in files."""

from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli import filters
from outflank.cli.common import Json, SkipBad, open_library, print_json, print_table, progress, warn
from outflank.cli.groups import othello

if TYPE_CHECKING:
    from outflank.core.filter import Filter
    from outflank.othello.explorer import Collection, Tally

_COLUMNS = "Move", "Games>", "Won>", "Drawn>", "Lost>", "Score>", "Discs>"


@othello.command()
def explore(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE...]", help="Default: the library.")
    ] = None,
    at: Annotated[
        str, typer.Option(metavar="INPUT", help="The positions to look up. Default: the start.")
    ] = "",
    player: filters.Player = "",
    side: filters.Side = None,
    since: filters.Since = None,
    until: filters.Until = None,
    event: filters.Event = "",
    bots: Annotated[
        bool, typer.Option("--bots", help="Count the library's games with bots too.")
    ] = False,
    skip_bad: SkipBad = False,
    as_json: Json = False,
) -> None:
    """Show which moves were played from a position, how often, and with what result."""
    from outflank.othello import explorer, formats
    from outflank.store import Filter

    wanted = Filter(
        game="othello", player=player, side=side, since=since, until=until, event=event, bots=bots
    )
    boards = list(formats.read_boards(at, warn=warn))
    if files:
        look_up = partial(explorer.explore, collections=[_read(files, wanted, skip_bad)])
    else:
        look_up = partial(open_library().explore, filter=wanted)
    for board in boards:
        found = look_up(board)
        if as_json:
            print_json(found.total.as_json() | {"moves": [each.as_json() for each in found.moves]})
        else:
            title = f"{board.turn.name.title()} to move, in {found.total.games:,} games"
            print_table(_COLUMNS, map(_row, found.moves), title=title)


def _read(files: list[str], wanted: "Filter", skip_bad: bool) -> "Collection":
    from outflank.othello import explorer, formats

    with progress() as display:
        names = display.track(files, description="Reading")
        games = (formats.read(name, skip_bad=skip_bad, warn=warn) for name in names)
        return explorer.Collection.of(wanted.among(chain.from_iterable(games)))


def _row(tally: "Tally") -> tuple[str, ...]:
    counts = (f"{count:,}" for count in (tally.games, tally.wins, tally.draws, tally.losses))
    score = "" if tally.score is None else f"{tally.score:.1%}"
    margin = "" if tally.margin is None else f"{tally.margin:+.1f}"
    return " = ".join(tally.moves), *counts, score, margin
