"""Endgame puzzles: positions in which exactly one move wins, as the solver proves."""

import random
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Any

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.search import Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.notation import BLACK, WHITE, Color, Move
from outflank.othello.openings import random_opening
from outflank.othello.review import SOLVE
from outflank.othello.roster import OthelloPlayer, player

FEWEST_EMPTIES, USUAL_EMPTIES, MOST_EMPTIES = 4, 10, 20

_PLAYING_DEPTHS = 2, 3, 4
_WIDEST_WIN = 16
"""A wider win is seldom the only one, so it is not worth scoring the other moves."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A position, and the exact result of each move in it. Only the first of those is a win."""

    board: Board
    choices: tuple[Choice[Move], ...]
    """Best first."""

    @property
    def answer(self) -> Move:
        return self.choices[0].move

    def result_of(self, move: str) -> Choice[Move]:
        """Return what a move leads to, or raise `IllegalMove`."""
        self.board.copy().push(move)
        return next(choice for choice in self.choices if choice.move == Move(move))

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints."""
        scores = {choice.move: choice.score for choice in self.choices}
        return {"position": self.board.position(), "move": self.answer, "scores": scores}

    def __repr__(self) -> str:
        """Show the position alone, so that a notebook does not give the answer away."""
        return f"<Puzzle {self.board.position()}>"


@checked
def as_puzzle(
    board: Board, solver: OthelloPlayer | None = None, control: Control | None = None
) -> Puzzle | None:
    """Return the puzzle that a position is, if it offers a choice and just one move wins."""
    if board.empties > MOST_EMPTIES:
        raise BadInput(f"a puzzle has at most {MOST_EMPTIES} empty squares, got {board.empties}")
    if len(board.legal_moves) < 2:
        return None
    choices = (solver or _solver()).rank(board, SOLVE, control)
    proved = len(choices) == len(board.legal_moves) and all(choice.exact for choice in choices)
    if not proved or sum(map(_wins, choices)) != 1:
        return None
    return Puzzle(Board(board.position()), tuple(choices))


@checked
def generate(
    empties: int = USUAL_EMPTIES,
    seed: int | None = None,
    solver: OthelloPlayer | None = None,
    control: Control | None = None,
) -> Iterator[Puzzle]:
    """Yield puzzles of three moves or more without end, each from a new game of shallow play."""
    if not FEWEST_EMPTIES <= empties <= MOST_EMPTIES:
        raise BadInput(f"a puzzle has {FEWEST_EMPTIES} to {MOST_EMPTIES} empties, got {empties}")
    solver, rng = solver or _solver(), random.Random(seed)
    while not (control and control.cancelled):
        board = random_opening(rng.getrandbits(63))
        while board.legal_moves and board.empties > empties + 1:
            board.push(solver.choose(board, Limit(depth=rng.choice(_PLAYING_DEPTHS))).move)
        # Any last move will do, and the poorer ones are what leave a win to be found.
        for move in rng.sample(board.legal_moves, len(board.legal_moves)):
            board.push(move)
            if board.empties == empties and len(board.legal_moves) > 2:
                margin = solver.choose(board, SOLVE, control).score or 0
                if 0 < margin <= _WIDEST_WIN and (puzzle := as_puzzle(board, solver, control)):
                    yield puzzle
                    break
            board.pop()


@checked
def from_mistakes(
    game: Board,
    sides: Container[Color] = (BLACK, WHITE),
    solver: OthelloPlayer | None = None,
    control: Control | None = None,
) -> Iterator[tuple[Puzzle, Move]]:
    """Yield each puzzle that one of `sides` met in a game and failed, with the move it played.

    The latest, which is the easiest, comes first.
    """
    solver = solver or _solver()
    for ply, move in reversed(list(enumerate(game.moves))):
        board = game.at(ply)
        if board.empties > MOST_EMPTIES or (control and control.cancelled):
            return
        if board.turn in sides and len(board.legal_moves) > 1:
            best = solver.choose(board, SOLVE, control)  # far cheaper than scoring every move
            if _wins(best) and best.move != move and (puzzle := as_puzzle(board, solver, control)):
                yield puzzle, move


def _solver() -> OthelloPlayer:
    return player("champion:book=false,threads=1,memory=16")


def _wins(choice: Choice[Move]) -> bool:
    return (choice.score or 0) > 0
