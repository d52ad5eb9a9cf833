"""Varied openings that favour neither side, for matches and for games against a person.

`python -m outflank.othello.openings` makes the list that ships, with the champion as its judge.
"""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from outflank.core.search import Limit
from outflank.othello import rules
from outflank.othello.board import Board
from outflank.othello.roster import OthelloPlayer

PLIES = 8
COUNT = 4096
MARGINS = {4: 6.0, 12: 2.0}
"""The largest lead allowed at each depth. The shallow look cheaply rules out most candidates."""
FILE = Path(__file__).with_suffix(".txt")


@cache
def balanced_openings() -> tuple[str, ...]:
    """Return the transcripts of our openings. No two reach the same position, even mirrored."""
    return tuple(FILE.read_text(encoding="ascii").split())


def find_openings(judge: OthelloPlayer, margins: dict[int, float], seed: int) -> Iterator[Board]:
    """Play random moves, and yield each new position that `judge` finds even at every depth."""
    rng, seen = random.Random(seed), set()
    while True:
        board = Board("f5")
        for _ in range(PLIES - 1):
            board.push(rng.choice(board.legal_moves))
        position = rules.canonical(*board.bitboards)[:2]
        if position not in seen:
            seen.add(position)
            leads = (
                (judge.choose(board, Limit(depth=depth)).score, margin)
                for depth, margin in margins.items()
            )
            if all(lead is not None and abs(lead) <= margin for lead, margin in leads):
                yield board
