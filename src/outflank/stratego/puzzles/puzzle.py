"""What makes a position a puzzle, and how an attempt at one goes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple, Self

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, IllegalMove
from outflank.stratego.pieces import Move, Rank
from outflank.stratego.puzzles.positions import position_of, view_of
from outflank.stratego.puzzles.solver import Solver, TooHard, worlds_of
from outflank.stratego.rule_sets import Ending
from outflank.stratego.rules import APART
from outflank.stratego.view import View

MOST_MOVES = 8
"""The longest win that is set."""
NODES = 3_000_000
"""The most positions that a proof may take."""
THEMES = {
    "two-square": "a two-square trap",
    "spy": "a Spy tactic",
    "scout": "a Scout tactic",
    "flag": "a race for the Flag",
    "trap": "the last piece is caught",
    "hidden": "hidden ranks",
}

_GLANCE = 100_000
_AMPLE = 20 * NODES


class Attempt(NamedTuple):
    """Some moves in a puzzle, each answered by the best defence."""

    views: list[View]
    """The position after each move of either side."""
    right: bool | None
    """True once they have won, False once the win is no longer forced in time, and else None."""


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle:
    """A view in which `answer` forces a win in `moves`, and no other does even with a move more."""

    view: View
    moves: int
    answer: Move
    themes: tuple[str, ...] = ()

    @property
    def position(self) -> str:
        """The text that `as_puzzle` reads."""
        return position_of(self.view)

    @checked
    def attempt(self, moves: Iterable[str | Move]) -> Attempt:
        """Play the solver's side. After the first move, any that still wins in time will do."""
        solver, views, right = Solver(_AMPLE), [self.view], None
        for made, text in enumerate(moves.split() if isinstance(moves, str) else moves):
            if right is not None:
                raise IllegalMove(f"{text} cannot be played: the puzzle is over")
            view, left = views[-1], self.moves - made
            if (move := Move.parse(text)) not in view.legal_moves:
                view.copy().push(move)  # says why
            views += solver.defend(view, move, left)
            distance = solver.distance(views[-1], left - 1)
            right = None if 0 < distance < left else distance == 0
        return Attempt(views[1:], right)

    def solution(self) -> list[View]:
        """Return the position after each move of the quickest win against the best defence."""
        solver, views = Solver(_AMPLE), [self.view]
        while left := solver.distance(views[-1], self.moves):
            views += solver.defend(views[-1], next(solver.winners(views[-1], left)), left)
        return views[1:]

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints, in which puzzles also ship."""
        answer = {"move": str(self.answer), "moves": self.moves, "themes": self.themes}
        return {"position": self.position} | answer

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        """Undo `as_json`, taking the proof on trust."""
        view, answer = view_of(fields["position"]), Move.parse(fields["move"])
        return cls(view, fields["moves"], answer, tuple(fields["themes"]))

    def __repr__(self) -> str:
        """Show the task alone, so that a notebook does not give the answer away."""
        return f"<Puzzle: {self.view.side.name.title()} wins in {self.moves}>"


@checked
def as_puzzle(position: View | str, nodes: int = NODES) -> Puzzle | None:
    """Return the puzzle that a position is, if that can be proved."""
    if isinstance(position, View) and position.turn is not position.side:
        raise BadInput("a puzzle is a view of the side to move")
    view = view_of(position if isinstance(position, str) else position_of(position))
    solver = Solver(nodes)
    try:
        moves = solver.distance(view, MOST_MOVES)
        if not 0 < moves <= MOST_MOVES or len(view.legal_moves) < 2:
            return None
        answer, *others = islice(solver.winners(view, moves + 1), 2)
        puzzle = Puzzle(view, moves, answer)
        return None if others else replace(puzzle, themes=_themes(puzzle))
    except TooHard:
        return None


def at_a_glance(view: View) -> Puzzle | None:
    """Do as `as_puzzle`, but give up early where no win is near, as in most positions."""
    try:
        is_won = Solver(_GLANCE).distance(view, MOST_MOVES) <= MOST_MOVES
    except TooHard:
        return None
    return as_puzzle(view) if is_won else None


def _themes(puzzle: Puzzle) -> tuple[str, ...]:
    view, end = puzzle.view, puzzle.solution()[-1]
    own = [turn.move for turn in end.history[view.ply :] if turn.side is view.side]
    takes_flag = end.state["ending"] == Ending.FLAG_TAKEN

    def fails_in(changed: View) -> bool:
        return not Solver(_AMPLE).forces(changed, puzzle.moves)

    found = {
        "two-square": fails_in(_without_two_square(view)),
        "spy": view.remaining(view.side)[Rank.SPY] and fails_in(_without_marshal(view)),
        "scout": any(APART[move] > 1 for move in own),
        "flag": takes_flag,
        "trap": not takes_flag,
        "hidden": len(worlds_of(view)) > 1,
    }
    return tuple(theme for theme in THEMES if found[theme])


def _without_two_square(view: View) -> View:
    changed = view.copy()
    changed.state.two_square = 0
    return changed


def _without_marshal(view: View) -> View:
    """Make the enemy's Marshal a General, which a Spy cannot take."""
    changed, enemy = view.copy(), view.side.opponent
    ranks, left = changed.state["rank"][40 * enemy : 40 * enemy + 40], changed.state["left"][enemy]
    ranks[ranks == Rank.MARSHAL] = Rank.GENERAL
    left[Rank.GENERAL], left[Rank.MARSHAL] = left[Rank.GENERAL] + left[Rank.MARSHAL], 0
    return changed
