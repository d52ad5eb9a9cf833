from outflank.native.kernels import kernel
from outflank.native.types import U64
from outflank.othello.champion.endgame.stability import quick_stable_discs
from outflank.othello.classic.stability import stable_discs
from tests.othello.games import random_board


@kernel
def call_quick_stable_discs(discs: U64, empty: U64) -> U64:
    return quick_stable_discs(discs, empty)


def test_the_solver_calls_stable_only_what_the_thorough_test_does():
    found = 0
    for seed in range(300):
        own, other = random_board(seed, seed % 20).bitboards
        hasty = call_quick_stable_discs(own, ~(own | other) % 2**64)
        assert hasty & ~(stable_discs(own, other) & own) == 0
        found += hasty.bit_count()
    assert found > 2000
