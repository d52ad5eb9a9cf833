"""`outflank othello explore` and `book`: what was played from a position, and what is best."""

from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli import filters
from outflank.cli.common import (
    Input,
    Json,
    SkipBad,
    open_library,
    print_json,
    print_table,
    progress,
    warn,
)
from outflank.cli.groups import TAKES_BOARD, othello
from outflank.core.errors import BadInput

if TYPE_CHECKING:
    from outflank.core.filter import Filter
    from outflank.othello import Board
    from outflank.othello.explorer import Collection, Tally

_COLUMNS = "Move", "Games>", "Won>", "Drawn>", "Lost>", "Score>", "Discs>", "Book>"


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
    tournaments: Annotated[
        bool, typer.Option("--tournaments", help="Use the totals of tournament play that ship.")
    ] = False,
    skip_bad: SkipBad = False,
    as_json: Json = False,
) -> None:
    """Show which moves were played from a position, how often, and with what result."""
    from outflank.othello import explorer, formats, openings
    from outflank.othello.champion.book import shipped_book
    from outflank.store import Filter

    wanted = Filter(
        game="othello", player=player, side=side, since=since, until=until, event=event, bots=bots
    )
    boards = list(formats.read_boards(at, warn=warn))
    if tournaments:
        if files or wanted != Filter(game="othello", bots=False):
            raise BadInput("--tournaments takes no file and no filter: it has totals, not games")
        look_up = explorer.tournament_play
    elif files:
        look_up = partial(explorer.explore, collections=[_read(files, wanted, skip_bad)])
    else:
        library = open_library()
        look_up = partial(library.explore, filter=wanted)
        if not as_json and not library.count(Filter(game="othello")):
            warn("the library has no games of Othello yet: try --tournaments")
    for board in boards:
        found, scores = look_up(board), shipped_book().scores(board)
        if as_json:
            moves = [it.as_json() | {"book": scores.get(it.moves[0])} for it in found.moves]
            print_json(found.total.as_json() | {"name": openings.name_of(board), "moves": moves})
        else:
            rows = (_row(it, scores.get(it.moves[0])) for it in found.moves)
            print_table(_COLUMNS, rows, title=f"{_title(board)}, in {found.total.games:,} games")


@othello.command(context_settings=TAKES_BOARD)
def book(source: Input, as_json: Json = False) -> None:
    """Name the opening, and give the book's score for each move, in discs for the side to move."""
    from outflank.othello import formats, openings
    from outflank.othello.champion.book import shipped_book

    for board in formats.read_boards(source, warn=warn):
        if as_json:
            print_json({"name": openings.name_of(board), "moves": shipped_book().scores(board)})
        elif ranked := shipped_book().rank(board):
            rows = ((it.move, f"{it.score:+.1f}", it.depth) for it in ranked)
            print_table(("Move", "Score>", "Depth>"), rows, title=_title(board))
        else:
            print(f"{_title(board)}, out of the book")


def _title(board: "Board") -> str:
    from outflank.othello.openings import name_of

    status = str(board.outcome() or f"{board.turn.name.title()} to move")
    return f"{name}: {status}" if (name := name_of(board)) else status


def _read(files: list[str], wanted: "Filter", skip_bad: bool) -> "Collection":
    from outflank.othello import explorer, formats

    with progress() as display:
        names = display.track(files, description="Reading")
        games = (formats.read(name, skip_bad=skip_bad, warn=warn) for name in names)
        return explorer.Collection.of(wanted.among(chain.from_iterable(games)))


def _row(tally: "Tally", book: float | None) -> tuple[str, ...]:
    counts = (f"{count:,}" for count in (tally.games, tally.wins, tally.draws, tally.losses))
    score = "" if tally.score is None else f"{tally.score:.1%}"
    margin = "" if tally.margin is None else f"{tally.margin:+.1f}"
    return " = ".join(tally.moves), *counts, score, margin, "" if book is None else f"{book:+.1f}"
