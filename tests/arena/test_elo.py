import math
from functools import cache

import numpy as np
import pytest
from scipy.optimize import minimize

from outflank.arena.elo import MAX_ELO, Sprt, elo_interval, elo_of
from outflank.core.errors import BadInput
from tests.arena.odds import pair_odds

SCORES = np.arange(5) / 4


def true_elo(odds):
    score = odds @ SCORES
    return -400 * math.log10(1 / score - 1)


@pytest.mark.parametrize(("score", "elo"), [(0.5, 0), (0.75, 190.85), (1 / 11, -400)])
def test_elo_of_a_score(score, elo):
    assert elo_of(score) == pytest.approx(elo, abs=0.01)


@pytest.mark.parametrize(
    ("odds", "pairs"),
    [
        (pair_odds(0.48, 0.04), 50),
        (pair_odds(0.7, 0.05), 25),
        (pair_odds(0.2, 0.7), 100),
        (pair_odds(0.5, 0.05, bias=0.35), 100),
        (pair_odds(0.93, 0.02), 100),
    ],
)
@pytest.mark.slow
def test_intervals_cover_the_truth_95_times_in_100(odds, pairs):
    matches = np.random.default_rng(1).multinomial(pairs, odds, size=400)
    interval = cache(elo_interval)
    ends = np.array([interval(tuple(counts)) for counts in matches.tolist()])
    covered = np.mean((ends[:, 0] <= true_elo(odds)) & (true_elo(odds) <= ends[:, 1]))
    assert 0.92 <= covered <= 0.98


def test_a_sweep_has_a_finite_lower_end():
    low, high = elo_interval([0, 0, 0, 0, 10])
    assert low == pytest.approx(elo_of(math.exp(-1.9207 / 10)), abs=0.1)
    assert high == elo_of(1) == MAX_ELO


def test_split_pairs_alone_leave_room_for_doubt():
    low, high = elo_interval([0, 0, 10, 0, 0])
    assert low == pytest.approx(-high, abs=0.01)
    assert 50 < high < 100


def test_the_llr_equals_a_direct_fit_of_the_five_chances():
    counts = np.array([3, 7, 20, 12, 9])

    def best_log_likelihood(elo):
        mean = 1 / (1 + 10 ** (-elo / 400))
        constraint = {"type": "eq", "fun": lambda p: [p.sum() - 1, p @ SCORES - mean]}
        loss = lambda p: -counts @ np.log(p)  # noqa: E731
        return -minimize(loss, np.full(5, 0.2), bounds=[(1e-9, 1)] * 5, constraints=constraint).fun

    expected = best_log_likelihood(40) - best_log_likelihood(-10)
    assert Sprt(-10, 40).llr(counts.tolist()) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("win", "right"), [(0.5, "rejected"), (0.64, "accepted")])
def test_the_sequential_test_is_seldom_wrong(win, right):
    rng, verdict, verdicts = np.random.default_rng(2), cache(Sprt(0, 100).verdict), []
    for _ in range(150):
        counts = np.zeros(5, int)
        while verdict(tuple(counts.tolist())) is None:
            counts += rng.multinomial(1, pair_odds(win, 0))
        verdicts.append(verdict(tuple(counts.tolist())))
    assert verdicts.count(right) >= 0.9 * len(verdicts)


@pytest.mark.parametrize("ends", [(5, 5), (10, 0), (0, math.nan), (0, 1e9)])
def test_a_sequential_test_needs_two_rising_values(ends):
    with pytest.raises(BadInput, match="the lower first"):
        Sprt(*ends)
