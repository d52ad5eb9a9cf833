"""Brute force, by the game's own rules: can any army take a Flag within two of its moves?

No piece but a Scout crosses the lakes in two moves. So Red's two Scouts are tried on every pair of
its squares, with its other pieces behind the lakes. A classic army has six more, on the front row.
"""

from itertools import combinations
from typing import Annotated

import numpy as np

from outflank.native.kernels import kernel
from outflank.native.types import I8s, I32s, Struct
from outflank.stratego import Rank, Rules, Setup
from outflank.stratego.rules import FLAG, MOST_MOVES, State, list_moves, play, set_up
from outflank.stratego.setup import ARMIES

OPEN_FILES = (0, 1, 4, 5, 8, 9)


class Line(Struct):
    states: Annotated[list[State], 3]
    codes: Annotated[I32s, 3, MOST_MOVES]
    log: Annotated[I32s, 4]


@kernel
def red_takes_the_flag(line: Line, ply: int) -> bool:
    state = line.states[ply]
    for index in range(0 if state.ending else list_moves(state, line.log[:], 0, line.codes[ply])):
        piece = state.board[line.codes[ply, index] & 127]
        if piece >= 40 and state.rank[piece] == FLAG:
            return True
    return False


@kernel
def red_wins_by_force(line: Line, ranks: I8s) -> bool:
    log = line.log[:]
    set_up(line.states[0], log, ranks)
    if red_takes_the_flag(line, 0):
        return True
    for first in range(list_moves(line.states[0], log, 0, line.codes[0])):
        line.states[1] = line.states[0]
        play(line.states[1], log, line.codes[0, first])
        for reply in range(list_moves(line.states[1], log, 1, line.codes[1])):
            line.states[2] = line.states[1]
            play(line.states[2], log, line.codes[1, reply])
            if not red_takes_the_flag(line, 2):
                break
        else:
            return True
    return False


def attackers(army):
    others = [rank for rank in Rank for _ in range(ARMIES[army][rank]) if rank != Rank.SCOUT]
    others.sort(key=lambda rank: rank.movable)
    front = [30 + file for file in OPEN_FILES if army == "classic"]
    spare = sorted(set(range(40)) - set(front), key=lambda at: (at % 10 in OPEN_FILES, at))
    # In a full army, a Scout behind the second row cannot move twice.
    for pair in combinations([at for at in spare if not front or at >= 20], 2):
        ranks = np.full(40, -1, np.int8)
        ranks[[*front, *pair]] = Rank.SCOUT
        ranks[[at for at in spare if at not in pair][: len(others)]] = others
        yield ranks


ATTACKERS = {army: list(attackers(army)) for army in ARMIES}


def loses_by_force(setup: Setup):
    line, blue = Line.new(), np.frombuffer(setup.codes, np.int8)
    Rules().apply(line.states[0])
    return any(red_wins_by_force(line, np.append(red, blue)) for red in ATTACKERS[setup.army])
