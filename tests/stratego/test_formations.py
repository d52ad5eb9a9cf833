from collections import Counter
from statistics import mean

import numpy as np
import pytest

from outflank import BadInput, stratego
from outflank.stratego import RED, Setup, formations
from outflank.stratego.formations import HABITS, MERITS, Formations, merit_features, placing_order
from outflank.stratego.training.habit_fitting import fit_habits, log_loss_and_gradient

NO_HABITS, NO_MERITS = np.zeros(HABITS, np.float32), np.zeros(len(MERITS), np.float32)


def beside(line, letter):
    row, file = divmod(line.index(letter), 10)
    return {it for at, it in enumerate(line) if abs(at // 10 - row) + abs(at % 10 - file) == 1}


def masters_lines(army):
    master = stratego.player("master", seed=1)
    return [master.setup(RED, army).line for _ in range(200)]


@pytest.mark.parametrize("army", ["classic", "barrage", "duel"])
def test_masters_flag_may_be_anywhere(army):
    lines = masters_lines(army)
    assert {Setup(line).army for line in lines} == {army}
    assert len(set(lines)) == len(lines)
    assert max(Counter(line.index("F") for line in lines).values()) < 0.35 * len(lines)
    assert 0.3 < mean("F" in line[:10] for line in lines) < 0.98
    assert mean(line[line.index("F") + 10 :][:1] == "B" for line in lines) < 0.9


def test_masters_classic_armies_keep_no_rule_that_an_opponent_could_count_on():
    lines = masters_lines("classic")
    assert 0.25 < mean(beside(line, "F") == {"B"} for line in lines) < 0.75
    assert 0.25 < mean("S" in beside(line, "9") for line in lines) < 0.75
    assert 0.25 < mean("B" in line[30:] for line in lines) < 0.75


def test_an_unknown_army_is_refused():
    with pytest.raises(BadInput, match="unknown army 'chess'"):
        stratego.player("easy").setup(RED, "chess")


def test_a_setups_merits_are_those_that_their_names_say():
    setup = Setup.parse("FB........ 3......... .S9.....M. 2........2")
    found = {name: it for name, it in zip(MERITS, merit_features(setup), strict=True) if it}
    places = "F.place[0, 0];B.place[0, 1];3.place[1, 0];S.place[2, 1];9.place[2, 2];M.place[2, 1]"
    once = [*places.split(";"), "B.from_flag[1]", "3.from_flag[1]"]
    assert found == dict.fromkeys(once, 1) | {"2.place[3, 0]": 2}


def test_a_merit_makes_a_place_more_common_and_never_the_rule():
    merits = np.array([name.startswith("M.place[3") for name in MERITS], np.float32)

    def in_front(merits):
        armies = Formations("barrage", NO_HABITS, merits)
        return mean("M" in armies.draw(seed).line[30:] for seed in range(150))

    assert 1 > in_front(merits) > 0.55 > 0.35 > in_front(NO_MERITS) > 0.15 > in_front(-merits)


def test_the_habits_gradient_is_the_slope_of_their_log_loss():
    rng, ranks = np.random.default_rng(0), placing_order("duel")
    places = np.array([rng.permutation(40)[: len(ranks)] for _ in range(5)])
    habits, way = rng.normal(0, 0.3, (2, HABITS))
    up, down = (log_loss_and_gradient(habits + it * way, ranks, places)[0] for it in (1e-5, -1e-5))
    gradient = log_loss_and_gradient(habits, ranks, places)[1]
    assert gradient @ way == pytest.approx((up - down) / 2e-5, rel=1e-5)


def test_armies_are_drawn_with_the_habits_of_those_that_were_fitted():
    def keeps_the_habits(line):
        return "S" in beside(line, "9") and "M" in line[20:]

    shuffled = (formations.shuffled(seed, "barrage") for seed in range(12_000))
    habits = fit_habits([it for it in shuffled if keeps_the_habits(it.line)], seed=0)
    lines = [Formations("barrage", habits, NO_MERITS).draw(seed).line for seed in range(100)]
    assert mean(map(keeps_the_habits, lines)) > 0.7
    assert len({line.index("9") for line in lines}) > 25
