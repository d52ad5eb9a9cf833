import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from outflank.stratego import RED, Rank
from outflank.stratego.engine.policy.flag_distances import (
    FAR,
    MINING,
    ON_FOOT,
    TO_CENTRE,
    FlagDistances,
    update_distances,
)
from outflank.stratego.rules import LAKES
from tests.stratego.games import random_game


def steps_to(goal, walls):
    rows, files = np.divmod(np.arange(100), 10)
    linked = abs(rows[:, None] - rows) + abs(files[:, None] - files) == 1
    linked[walls] = linked[:, walls] = False
    return np.minimum(shortest_path(linked, indices=goal), FAR).tolist()


@pytest.mark.parametrize("seed", range(2))
def test_distances_are_shortest_paths_as_bombs_fall_and_armies_change(seed):
    distances, game = FlagDistances.new(), random_game(seed, 900)
    for position in (game.at(0), game.at(game.ply // 2), game, random_game(seed + 1, 0)):
        update_distances(distances, position.state, RED)
        own = {at: piece.rank for at, piece in position.pieces.items() if piece.side is RED}
        (flag,), bombs = ([at for at in own if own[at] is it] for it in (Rank.FLAG, Rank.BOMB))
        assert distances.distance[MINING].tolist() == steps_to(flag, [*LAKES])
        assert distances.distance[ON_FOOT].tolist() == steps_to(flag, [*LAKES, *bombs])
        assert distances.distance[TO_CENTRE].tolist() == steps_to(44, [*LAKES, *bombs])

        # A gate is an open square on a shortest way, with nothing but Bombs left to pass.
        to_flag = distances.distance[MINING]
        for square in set(range(100)) - {flag, *LAKES, *bombs}:
            gate = distances.gate[MINING, square]
            assert gate not in (flag, *bombs)
            assert steps_to(gate, [*LAKES])[square] + to_flag[gate] == to_flag[square]
            assert steps_to(flag, [*set(range(100)) - {flag, gate, *bombs}])[gate] < FAR
