"""The champion's network and negamax as the documentation describes them, with no tricks."""

from functools import cache

import numpy as np

from outflank.othello.champion import weights
from outflank.othello.champion.eval import network, patterns
from outflank.othello.notation import Move
from tests.othello import oracle

_SQUARES = [[Move(name).square for name in shape.split()] for shape in patterns.SHAPES]


def output_layer(net, cells, side):
    """What the output weights add up to, on a grid that is really turned."""
    grid = np.array([(cell == side) - (cell == oracle.opponent(side)) for cell in cells])
    empties, sides = cells.count("-"), []
    for turn in range(4):
        turned = np.rot90(grid.reshape(8, 8), turn).ravel().tolist()
        rows = [
            start + sum(turned[square] * 3**at for at, square in enumerate(squares))
            for start, squares in zip(patterns.EMPTY_ROWS, _SQUARES, strict=True)
        ]
        sides.append(net["rows"][rows].sum(axis=0))
    mobility = min(len(oracle.moves(cells, side)), network.MOBILITIES - 1)
    whole = sum(sides) + net["mobility"][mobility] + net["biases"][empties, 1]
    active = sum(np.maximum(each + net["biases"][empties, 0], 0) for each in sides)
    return active @ net["outputs"][empties, 0] + np.maximum(whole, 0) @ net["outputs"][empties, 1]


@cache
def plain_evaluation(cells, side):
    net = weights.shipped()[0]
    score = (output_layer(net, cells, side) >> network.OUTPUT_SHIFT) + net["tempo"][
        cells.count("-")
    ]
    return int(np.clip(score, 1 - network.MAX_SCORE, network.MAX_SCORE - 1))


def plain_negamax(cells, side, depth):
    enemy = oracle.opponent(side)
    if not (legal := oracle.moves(cells, side)):
        if oracle.moves(cells, enemy):
            return -plain_negamax(cells, enemy, depth)
        return network.DISC * oracle.final_score(cells, side)
    if depth == 0:
        return plain_evaluation(cells, side)
    return max(-plain_negamax(oracle.play(cells, side, at), enemy, depth - 1) for at in legal)
