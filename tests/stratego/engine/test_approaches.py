import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from outflank.stratego import RED, Rank
from outflank.stratego.engine.approaches import FAR, MINING, ON_FOOT, SALLYING, Approaches, chart
from outflank.stratego.rules import LAKES
from tests.stratego.games import random_game


def steps_to(goal, walls):
    rows, files = np.divmod(np.arange(100), 10)
    linked = abs(rows[:, None] - rows) + abs(files[:, None] - files) == 1
    linked[walls] = linked[:, walls] = False
    return np.minimum(shortest_path(linked, indices=goal), FAR).tolist()


@pytest.mark.parametrize("seed", range(2))
def test_distances_are_shortest_paths_as_bombs_fall_and_armies_change(seed):
    approaches, game = Approaches.new(), random_game(seed, 900)
    for position in (game.at(0), game.at(game.ply // 2), game, random_game(seed + 1, 0)):
        chart(approaches, position.state, RED)
        own = {at: piece.rank for at, piece in position.pieces.items() if piece.side is RED}
        (flag,), bombs = ([at for at in own if own[at] is it] for it in (Rank.FLAG, Rank.BOMB))
        assert approaches.distance[MINING].tolist() == steps_to(flag, [*LAKES])
        assert approaches.distance[ON_FOOT].tolist() == steps_to(flag, [*LAKES, *bombs])
        assert approaches.distance[SALLYING].tolist() == steps_to(44, [*LAKES, *bombs])

        # A gate is an open square on a shortest way, with nothing but Bombs left to pass.
        to_flag = approaches.distance[MINING]
        for square in set(range(100)) - {flag, *LAKES, *bombs}:
            gate = approaches.gate[MINING, square]
            assert gate not in (flag, *bombs)
            assert steps_to(gate, [*LAKES])[square] + to_flag[gate] == to_flag[square]
            assert steps_to(flag, [*set(range(100)) - {flag, gate, *bombs}])[gate] < FAR
