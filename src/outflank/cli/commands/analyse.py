"""`outflank othello analyse` and `compare`: what players make of a position."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.cli.common import Input, Json, Seed, Threads, print_json, print_table, progress, warn
from outflank.cli.groups import TAKES_BOARD, othello
from outflank.core.errors import BadInput
from outflank.core.search import Choice, Control, Limit

if TYPE_CHECKING:
    from outflank.othello import Board

_COLUMNS = "Move", "Score>", "Depth>", "Positions>", "Seconds>", "Line"


@othello.command(context_settings=TAKES_BOARD)
def analyse(
    source: Input,
    player: Annotated[str, typer.Option(metavar="SPEC", help="Who analyses.")] = "champion",
    depth: Annotated[int | None, typer.Option(help="Plies to look ahead.")] = None,
    time: Annotated[float | None, typer.Option(help="Seconds for each position.")] = None,
    threads: Threads = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Find the best move, its score and the expected line, in each position of INPUT."""
    from outflank.othello.formats import read_boards
    from outflank.othello.roster import ROSTER

    limit = Limit(depth=depth, time=time)
    with (
        ROSTER.create(player, threads=threads, seed=seed, book=False) as analyst,
        progress() as display,
    ):
        task = display.add_task("Searching", total=None)
        watch = Control(lambda so_far: display.update(task, description=_sentence(so_far)))
        for number, board in enumerate(read_boards(source, warn=warn), 1):
            if board.outcome():
                _print_result(board, number, as_json)
                continue
            choice = analyst.choose(board, limit, watch if display.console.is_terminal else None)
            if as_json:
                print_json(choice.as_json())
            else:
                print(f"{number}. {board.turn.name.title()}: {_sentence(choice)}", flush=True)


@othello.command(context_settings=TAKES_BOARD)
def compare(
    source: Input,
    depth: Annotated[int, typer.Option(help="Plies for the searches that take a depth.")] = 5,
    as_json: Json = False,
) -> None:
    """Run the algorithms on each position of INPUT, and show what each needed."""
    from outflank.othello import compare as comparing
    from outflank.othello.formats import read_boards

    for number, board in enumerate(read_boards(source, warn=warn), 1):
        if outcome := board.outcome():
            raise BadInput(f"position {number}: the game is over: {outcome}")
        entries = comparing.compare(board, depth)
        with progress() as display:
            display.add_task("Searching", total=None)
            rows = []
            for entry in entries:
                rows.append((entry.title, *_cells(entry.choice)))
                if as_json:
                    print_json(entry.as_json())
        if not as_json:
            print_table(("Player", *_COLUMNS), rows, title=f"{board.turn.name.title()} to move")


def _print_result(board: "Board", number: int, as_json: bool) -> None:
    """Report a finished game with no move, and the margin of the side to move."""
    from outflank.othello.rules import margin

    if as_json:
        print_json(Choice(None, margin(*board.bitboards), exact=True).as_json() | {"move": None})
    else:
        print(f"{number}. The game is over. {board.outcome()}")


def _cells(choice: Choice[Any]) -> tuple[str, ...]:
    from outflank.othello.classic.scale import describe_score

    score = describe_score(choice.score) + (" exact" if choice.exact else "")
    effort = str(choice.depth), f"{choice.nodes:,}", f"{choice.seconds:.4f}"
    return choice.move, score, *effort, " ".join(choice.pv)


def _sentence(choice: Choice[Any]) -> str:
    move, score, depth, nodes, seconds, line = _cells(choice)
    if choice.score is None:
        return move
    return f"{move}, {score} (depth {depth}, {nodes} positions, {seconds} s): {line}"
