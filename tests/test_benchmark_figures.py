"""The scores and intervals in the benchmark pages follow from the results beside them."""

import re
from math import floor, sqrt
from pathlib import Path
from statistics import NormalDist

import pytest
from scipy.stats import binomtest

PAGES = sorted(Path(__file__).parents[1].glob("docs/benchmarks/*.md"))
RESULT = re.compile(r"\| (\d+)–(\d+)–(\d+) \| (\d+% \(\d+–\d+\)) \|")
ROWS = [row for page in PAGES for row in RESULT.findall(page.read_text(encoding="utf-8"))]


def wilson_interval(points, games):
    """Wilson's 95% interval of a score, in which a draw is half a point."""
    z = NormalDist().inv_cdf(0.975)
    centre, spread = points + z**2 / 2, z * sqrt(points * (games - points) / games + z**2 / 4)
    return (centre - spread) / (games + z**2), (centre + spread) / (games + z**2)


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (49, 70), (50, 50)])
def test_the_interval_is_scipys(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson_interval(wins, games) == pytest.approx(tuple(expected), abs=1e-9)


def test_each_score_and_interval_follows_from_its_wins_draws_and_losses():
    assert ROWS
    for *result, printed in ROWS:
        wins, draws, losses = map(int, result)
        points, games = wins + draws / 2, wins + draws + losses
        shares = points / games, *wilson_interval(points, games)
        score, low, high = (floor(100 * share + 0.5) for share in shares)
        assert printed == f"{score}% ({low}–{high})", result
