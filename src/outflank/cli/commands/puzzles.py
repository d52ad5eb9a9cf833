"""`outflank othello puzzles` and `outflank stratego puzzles`: find the one winning move."""

import random
import sys
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.cli.common import Json, Seed, print_json, warn
from outflank.cli.groups import othello, stratego
from outflank.core.errors import BadInput, IllegalMove, excerpt

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from outflank.coach import Exercise

Count = Annotated[int, typer.Option(min=1, max=100_000, help="The most to set.")]
Games = Annotated[
    str | None,
    typer.Option("--from", metavar="INPUT", help="Take them from the mistakes in these games."),
]
OneSide = Annotated[str | None, typer.Option(help="With --from: that colour's alone.")]


@othello.command("puzzles")
def othello_puzzles(
    empties: Annotated[int, typer.Option(help="Empty squares, from 4 to 20.")] = 10,
    count: Count = 10,
    games: Games = None,
    side: OneSide = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Set endgame puzzles in the terminal, or with --json list them with their answers."""
    from outflank.coach.games.othello import exercise
    from outflank.othello import Color, formats, puzzles

    if games is None:
        found = puzzles.generate(empties, seed)
    else:
        sides, boards = _sides(Color, side), formats.read_boards(games, warn=warn)
        found = (it for board in boards for it, _ in puzzles.from_mistakes(board, sides))
    _set(islice(found, count), None if as_json else exercise, "in their last 20 squares")


@stratego.command("puzzles")
def stratego_puzzles(
    theme: Annotated[
        str | None, typer.Option(help="two-square, spy, scout, flag, trap or hidden.")
    ] = None,
    count: Count = 10,
    new: Annotated[bool, typer.Option("--new", help="Make them by self-play.")] = False,
    games: Games = None,
    side: OneSide = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Set endings that one move wins by force, or with --json list them with their answers."""
    from outflank.coach.games.stratego import exercise
    from outflank.stratego import Side, formats, puzzles

    if new and games is not None:
        raise BadInput("--new and --from are two sources of puzzles: give one")
    shipped = puzzles.shipped(theme)
    found: Iterable[puzzles.Puzzle] = random.Random(seed).sample(shipped, len(shipped))
    if new:
        found = puzzles.generate(seed)
    elif games is not None:
        sides, records = _sides(Side, side), formats.read_input(games, warn=warn)
        finished = (record.position() for record in records if record.result and record.playable)
        found = (it for game in finished for it, _ in puzzles.from_mistakes(game, sides))
    wanted = (puzzle for puzzle in found if theme is None or theme in puzzle.themes)
    _set(islice(wanted, count), None if as_json else exercise, "once they are finished")


def _sides(sides: "Iterable[Any]", wanted: str | None) -> list[Any]:
    if not (found := [side for side in sides if wanted is None or wanted.lower() == str(side)]):
        raise BadInput(f"--side is {' or '.join(map(str, sides))}, got {excerpt(wanted)}")
    return found


def _set(puzzles: "Iterable[Any]", exercise: "Callable[[Any], Exercise] | None", when: str) -> None:
    """Ask each as an exercise, or else print it."""
    solved = asked = 0
    for puzzle in puzzles:
        if exercise is None:
            print_json(puzzle.as_json())
        elif (right := _ask(exercise(puzzle))) is None:
            break
        else:
            solved += right
        asked += 1
    else:
        if not asked:
            warn(f"no puzzle: these games miss no single winning move {when}")
    if asked and exercise:
        print(f"You solved {solved} of {asked}.")


def _ask(exercise: "Exercise") -> bool | None:
    """Tell whether the answer was right, or return None if the person has left."""
    moves: list[str] = []
    print(f"{exercise.position}\n{exercise.task}. {exercise.text}")
    while True:
        print("Your move (or quit): ", end="", flush=True)
        if (line := sys.stdin.readline(100)) == "" or line.strip().lower() in ("q", "quit"):
            print()
            return None
        try:
            answer = exercise.answer([*moves, line.strip()])
        except IllegalMove as error:
            print(error)
            continue
        if answer.right is not None:
            print(f"{answer.text} {' '.join(answer.line)}\n")
            return answer.right
        moves.append(line.strip())
        print(f"Good. The reply is {answer.played[-1].moves[-1]}.\n{answer.played[-1]}")
