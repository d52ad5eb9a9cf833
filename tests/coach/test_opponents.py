"""The next opponent."""

import math
import random

import pytest

from outflank import coach
from outflank.coach.opponents import even_level
from outflank.othello import Board, formats
from tests.coach.games import WIPE_OUT, pgn, played_here


@pytest.mark.parametrize("strength", [0, 3, 6, 9])
def test_following_the_advice_leads_to_even_games(strength):
    rng, results = random.Random(strength), []
    for _ in range(60):
        level = even_level(results[:20], 10, 2)
        results.insert(0, (level, float(rng.random() < 1 / (1 + math.exp(level - strength)))))

    assert sum(abs(level - strength) for level, _ in results[:50]) / 50 < 1


def test_one_try_against_the_strongest_changes_nothing():
    settled = [(3, 1), (3, 0)] * 3

    assert even_level(settled, 10, 2) == even_level([(9, 0), *settled], 10, 2) == 3


def test_only_my_whole_games_against_a_level_count(library, add):
    def play(*players, **fields):
        played_here(library, formats.Record.of(Board(WIPE_OUT), **fields), *players)
        return coach.next_opponent(library, "othello")

    first = coach.next_opponent(library, "othello")
    assert first.spec == "champion:level=3"
    library.my_names = ["Ada"]
    add(pgn("Ada", "Champion (level 9)", date="2001"))
    for players in (None, "greedy"), (None, None), ("champion", "champion"), (None, "gone:x=1"):
        assert play(*players) == first

    assert first.spec < play(None, "champion:level=3").spec < play(None, "champion:level=4").spec
    for _ in range(3):
        after = play("champion:level=4", None)
    assert after.spec <= "champion:level=4"
    assert after.reason == "Lately you have won 1 and lost 3 against Champion, level 4."
    assert coach.next_opponent(library, "stratego").spec == "easy"
