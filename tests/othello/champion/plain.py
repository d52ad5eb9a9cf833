"""The champion's network and negamax as the documentation describes them, with no tricks."""

from functools import cache

import numpy as np

from outflank.othello.champion import weights
from outflank.othello.champion.eval import network, patterns
from outflank.othello.notation import Move
from tests.othello import oracle

_SQUARES = [[Move(name).square for name in shape.split()] for shape in patterns.SHAPES]
_REGION = [Move(name).square for name in patterns.REGION.split()]


def _feature(values, turn, squares, base):
    turned = np.rot90(np.reshape(values, (8, 8)), turn).ravel().tolist()
    return sum(turned[square] * base**at for at, square in enumerate(squares))


def output_layer(net, cells, side, side_range, to_dense):
    """What the output weights add up to, on a grid that is really turned.

    A side's sum is held within `side_range`, and `to_dense` scales the dense layer's inputs.
    """
    enemy, empties = oracle.opponent(side), cells.count("-")
    discs = [(cell == side) - (cell == enemy) for cell in cells]
    sets = [np.isin(range(64), list(oracle.moves(cells, it))) for it in (side, enemy)]
    sets.append([cell == "-" for cell in cells])
    sides = []
    for turn in range(4):
        features = [_feature(discs, turn, squares, 3) for squares in _SQUARES]
        features += [_feature(squares, turn, _REGION, 2) for squares in sets]
        total = np.zeros(network.WIDTH, int)
        for row in net["rows"][patterns.ZERO_ROWS + features]:
            total = np.clip(total + row, *side_range)
        sides.append(total)
    mobility = net["mobility"][min(sets[0].sum(), network.MOBILITIES - 1)]
    whole = np.maximum(sum(sides) + mobility + net["biases"][empties, 1], 0)
    active = sum(np.maximum(each + net["biases"][empties, 0], 0) for each in sides)
    neurons = net["dense"][empties // 8] @ to_dense(active + whole) + net["dense_biases"][empties]
    direct = active @ net["outputs"][empties, 0] + whole @ net["outputs"][empties, 1]
    return direct + np.maximum(neurons, 0) @ net["dense_outputs"][empties]


@cache
def plain_evaluation(cells, side):
    net = weights.shipped()[0]
    output = output_layer(net, cells, side, (-128, 127), lambda it: np.minimum((it + 2) // 4, 127))
    score = (output >> network.OUTPUT_SHIFT) + net["tempo"][cells.count("-")]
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
