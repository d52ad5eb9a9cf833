"""`outflank othello solve`: the result of perfect play."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.cli.common import Input, Json, Threads, print_json, progress, warn
from outflank.cli.groups import TAKES_BOARD, othello
from outflank.core.search import Choice, Control

if TYPE_CHECKING:
    from outflank.othello import Board
    from outflank.othello.champion.solver import Solution


@othello.command(context_settings=TAKES_BOARD)
def solve(
    source: Input,
    threads: Threads = None,
    all_moves: Annotated[bool, typer.Option("--all-moves", help="Score every legal move.")] = False,
    memory: Annotated[int, typer.Option(help="Megabytes, at most.")] = 256,
    as_json: Json = False,
) -> None:
    """Solve positions exactly. A score is the final disc difference for the side to move."""
    from outflank.othello import formats
    from outflank.othello.champion.solver import Solver

    solver = Solver(threads=threads, memory=memory)
    for number, board in enumerate(formats.read_boards(source, warn=warn), 1):
        with progress() as display:
            task = display.add_task(f"Position {number}: {board.empties} empties", total=None)

            def show(choice: Choice[Any], task: Any = task, number: int = number) -> None:
                found = f"{choice.move} {choice.score:+g} at depth {choice.depth}"
                display.update(task, description=f"Position {number}: so far {found}")

            solution = solver.solve(board, all_moves=all_moves, control=Control(show))
        if as_json:
            print_json(solution.as_json())
        else:
            print(f"{number}. {_describe(board, solution)}", flush=True)


def _describe(board: "Board", solution: "Solution") -> str:
    if outcome := board.outcome():
        return f"The game is over. {outcome}"
    effort = f"{board.empties} empties, {solution.nodes:,} positions, {solution.seconds:.3f} s"
    lines = [
        f"   {each.move:4} {each.score:+3}  {' '.join(map(str, each.pv))}"
        for each in solution.moves or [solution]
    ]
    return "\n".join([f"{board.turn.name.title()} to move ({effort})", *lines])
