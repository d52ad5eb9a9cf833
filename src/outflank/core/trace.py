"""The tree that a depth-first search went through, rebuilt from the rows that it wrote."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import Generic, TypeVar

Move = TypeVar("Move")


@dataclass(frozen=True, slots=True)
class Branch(Generic[Move]):
    """A searched position. Its numbers are for the side to move there."""

    move: Move | None
    """The move that led here; None at the root."""
    alpha: float
    """The window that the search arrived with."""
    beta: float
    score: float
    """An upper bound if it is at most `alpha`, and a lower bound if it is at least `beta`."""
    children: tuple["Branch[Move]", ...]
    """In the order searched. A legal move that is missing was cut off."""


def build_tree(
    rows: Iterable[tuple[int, Move, float, float, float]], root_score: float
) -> Branch[Move]:
    """Nest rows of (ply, move, alpha, beta, score), each of which follows its own children."""
    waiting: defaultdict[int, list[Branch[Move]]] = defaultdict(list)
    for ply, move, alpha, beta, score in rows:
        waiting[ply].append(Branch(move, alpha, beta, score, tuple(waiting.pop(ply + 1, ()))))
    return Branch(None, -inf, inf, root_score, tuple(waiting[1]))
