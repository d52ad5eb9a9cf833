"""`outflank othello puzzles`: find the one winning move."""

import sys
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli.common import Json, Seed, print_json, warn
from outflank.cli.groups import othello
from outflank.core.errors import BadInput, IllegalMove, excerpt

if TYPE_CHECKING:
    from collections.abc import Iterator

    from outflank.core.search import Choice
    from outflank.othello import Move
    from outflank.othello.puzzles import Puzzle


@othello.command()
def puzzles(
    empties: Annotated[int, typer.Option(help="Empty squares, from 4 to 20.")] = 10,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="The most to set.")] = 10,
    games: Annotated[
        str | None,
        typer.Option("--from", metavar="INPUT", help="Take them from the mistakes in these games."),
    ] = None,
    side: Annotated[str | None, typer.Option(help="With --from: black or white alone.")] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Set endgame puzzles in the terminal, or with --json list them with their answers."""
    from outflank.othello.puzzles import generate

    found = generate(empties, seed) if games is None else _mistakes(games, side)
    solved = asked = 0
    for puzzle in islice(found, count):
        if as_json:
            scores = {choice.move: choice.score for choice in puzzle.choices}
            print_json(
                {"position": puzzle.board.position(), "move": puzzle.answer, "scores": scores}
            )
        elif (right := _ask(puzzle)) is None:
            break
        else:
            solved += right
        asked += 1
    else:
        if not asked:
            warn("no puzzle: these games miss no single winning move in their last 20 squares")
    if asked and not as_json:
        print(f"You solved {solved} of {asked}.")


def _mistakes(games: str, side: str | None) -> "Iterator[Puzzle]":
    from outflank.othello import Color, formats
    from outflank.othello.puzzles import from_mistakes

    sides = [color for color in Color if side is None or side.lower() == str(color)]
    if not sides:
        raise BadInput(f"--side is black or white, got {excerpt(side)}")
    for game in formats.read_boards(games, warn=warn):
        yield from (puzzle for puzzle, _ in from_mistakes(game, sides))


def _ask(puzzle: "Puzzle") -> bool | None:
    """Tell whether the answer was right, or return None if the person has left."""
    print(f"{puzzle.board}, and only one move wins.")
    while True:
        print("Your move (or quit): ", end="", flush=True)
        if (line := sys.stdin.readline(100)) == "" or line.strip().lower() in ("q", "quit"):
            print()
            return None
        try:
            tried = puzzle.result_of(line.strip())
        except IllegalMove as error:
            print(error)
            continue
        best = puzzle.choices[0]
        verdict = "Right." if tried is best else f"No: {_result(tried)}."
        print(f"{verdict} {_result(best)}: {' '.join(best.pv)}\n")
        return tried is best


def _result(choice: "Choice[Move]") -> str:
    margin = round(choice.score or 0)
    result = f"{'wins' if margin > 0 else 'loses'} by {abs(margin)}" if margin else "only draws"
    return f"{choice.move} {result}"
