"""Where puzzles come from: the set that ships, and a person's missed wins."""

import json
from collections.abc import Container, Iterator
from functools import cache
from pathlib import Path

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, excerpt
from outflank.core.search import Control
from outflank.stratego.game import Game
from outflank.stratego.pieces import SIDES, Move, Side
from outflank.stratego.puzzles.puzzle import NODES, THEMES, Puzzle, at_a_glance
from outflank.stratego.puzzles.solver import Solver, TooHard
from outflank.stratego.view import View

SHIPPED = Path(__file__).with_name("shipped.jsonl")
LAST_MOVES = 100
"""How far from the end of a game missed wins are looked for."""


def shipped(theme: str | None = None) -> list[Puzzle]:
    """List the puzzles that come with outflank, or those of one of the `THEMES`."""
    if theme is not None and theme not in THEMES:
        raise BadInput(f"unknown theme {excerpt(theme)}: choose from {', '.join(THEMES)}")
    return [puzzle for puzzle in _shipped() if theme is None or theme in puzzle.themes]


@cache
def _shipped() -> list[Puzzle]:
    return [Puzzle.from_json(json.loads(line)) for line in SHIPPED.read_text().splitlines()]


@checked
def from_mistakes(
    game: Game, sides: Container[Side] = SIDES, control: Control | None = None
) -> Iterator[tuple[Puzzle, int]]:
    """Yield each puzzle that one of `sides` met in a game and failed, with the ply of its move.

    The latest comes first. Each holds only what that side knew.
    """
    moves = game.moves
    for ply in reversed(range(max(0, game.ply - LAST_MOVES), game.ply)):
        if control and control.cancelled:
            return
        if (before := game.at(ply)).turn in sides:
            view = before.view(before.turn)
            if (puzzle := at_a_glance(view)) and _missed(puzzle, view, moves[ply]):
                yield puzzle, ply


def _missed(puzzle: Puzzle, view: View, played: Move) -> bool:
    """Check against the game itself, with its draw limits and any chase in it."""
    if played == puzzle.answer or puzzle.answer not in view.legal_moves:
        return False
    solver = Solver(2 * NODES)
    try:
        could_win = solver.forces(view, puzzle.moves, puzzle.answer)
        return could_win and not solver.forces(view, puzzle.moves + 1, played)
    except TooHard:
        return False
