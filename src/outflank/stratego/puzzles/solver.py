"""Forced wins for the side of a view, which is all that the solver is shown."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from outflank.core.errors import BadInput
from outflank.stratego import rules
from outflank.stratego.pieces import RANKS, Move, Rank, decode
from outflank.stratego.puzzles.search import MOST_PLIES, MOST_WORLDS, Search, wins
from outflank.stratego.view import View


class TooHard(BadInput):
    """A proof needs more assignments or more positions than the solver may try."""


class Solver:
    """Looks at `nodes` positions in all, and then raises `TooHard`."""

    def __init__(self, nodes: int) -> None:
        self._search = Search.new()
        self._search.nodes_left = nodes
        self._worlds = rules.State.array((MOST_PLIES + 1) * MOST_WORLDS)

    def forces(self, view: View, within: int, move: Move | None = None) -> bool:
        """Tell whether the view's side wins within so many moves of its own, from `move` on."""
        return self._forces(view, worlds_of(view), within, move)

    def winners(self, view: View, within: int) -> Iterator[Move]:
        """Yield the moves that force a win within so many, themselves included."""
        worlds = worlds_of(view)
        return (move for move in view.legal_moves if self._forces(view, worlds, within, move))

    def distance(self, view: View, most: int) -> int:
        """Count the moves that the view's side needs to win, which is `most + 1` if it cannot."""
        worlds = worlds_of(view)
        found = (count for count in range(most + 1) if self._forces(view, worlds, count))
        return next(found, most + 1)

    def defend(self, view: View, move: Move, within: int) -> list[View]:
        """Return the view after a move and after any reply, with the ranks and the reply that hold
        out longest against a win within so many moves."""
        lines = [
            line
            for after in _outcomes(view, [move])
            for line in [[after, it] for it in _outcomes(after, None)] or [[after]]
        ]
        return max(lines, key=lambda line: self.distance(line[-1], within - 1))

    def _forces(self, view: View, worlds: Any, within: int, move: Move | None = None) -> bool:
        going = worlds[worlds["ending"] == rules.PLAYING]
        if not len(going):
            return bool(np.all(worlds["winner"] == view.side))
        if not within:
            return False
        search, plies = self._search, 2 * within - (view.turn is view.side)
        search.attacker, search.first = view.side, move.code if move else 0
        self._worlds[: len(going)] = going
        log = np.concatenate([view.log, np.zeros(MOST_PLIES, np.int32)])
        won = wins(search, self._worlds, log, 0, (1 << len(going)) - 1, plies)
        if search.nodes_left < 0:
            raise TooHard("this position has too many moves for an exact search")
        return won


def worlds_of(view: View) -> Any:
    """Return a state for each assignment of the hidden ranks that fits all that has been seen."""
    state = view.state
    hidden = np.flatnonzero(state["rank"] == rules.UNKNOWN)
    hidden = hidden[np.argsort(-state["moved"][hidden], kind="stable")]
    assignments = _assignments(view.unseen(), int(state["moved"][hidden].sum()))
    if len(found := list(islice(assignments, MOST_WORLDS + 1))) > MOST_WORLDS:
        raise TooHard(f"the hidden ranks can lie in more than {MOST_WORLDS} ways")
    worlds = rules.State.array(len(found))
    for index, ranks in enumerate(found):
        worlds[index] = state
        world = worlds[index]
        world["rank"][hidden], world["hidden"] = ranks, rules.NOBODY
        rules.judge(world, view.log)  # only the ranks tell whether the enemy is stuck
    return worlds


def _assignments(unseen: dict[Rank, int], moved: int) -> Iterator[tuple[Rank, ...]]:
    """Yield each order of some ranks in which the first `moved` are able to move."""
    if not any(unseen.values()):
        yield ()
    for rank, count in unseen.items():
        if count and (rank.movable or moved <= 0):
            rest = _assignments(unseen | {rank: count - 1}, moved - 1)
            yield from ((rank, *others) for others in rest)


def _outcomes(view: View, moves: list[Move] | None) -> Iterator[View]:
    """Yield each view that may follow some moves, or any that the side to move may have."""
    seen, codes = dict[tuple[Move, Any], None](), np.empty(rules.MOST_MOVES, np.int32)
    for world in worlds_of(view):
        count = 0 if world["ending"] else rules.list_moves(world, view.log, view.turn.value, codes)
        for move in map(decode, codes[:count].tolist()):
            pieces = world["board"][list(move)]
            ranks = None if rules.NOBODY in pieces else [RANKS[it] for it in world["rank"][pieces]]
            if moves is None or move in moves:
                seen[move, ranks and (ranks[0], ranks[1])] = None
    for move, battle in seen:
        after = view.copy()
        after.push(move, battle)
        yield after
