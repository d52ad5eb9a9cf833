import random

import pytest

from outflank.core.errors import IllegalMove
from outflank.stratego import RED
from outflank.stratego.study.lesson import ASTRAY, STEPS, attempt

BY_TITLE = {step.title: step for step in STEPS}
each_step = pytest.mark.parametrize("step", STEPS, ids=list(BY_TITLE))


@each_step
def test_following_the_hints_solves_a_step_and_ends_it(step):
    moves = []
    while (now := attempt(step, moves)).hint:
        moves.append(now.hint)
        assert now.prompt == (step.nearly if moves == step.solution.split() else "")

    assert (now.solved, now.verdict, moves) == (True, step.done, step.solution.split())
    with pytest.raises(IllegalMove, match="over"):
        attempt(step, [*moves, "a1-a2"])


@each_step
def test_any_play_reaches_a_verdict(step):
    rng = random.Random(0)
    for _ in range(2):
        moves = []
        while not (now := attempt(step, moves)).verdict:
            moves.append(str(rng.choice(now.game.view(RED).legal_moves)))
        assert now.solved == (now.verdict == step.done)


@pytest.mark.parametrize(
    ("title", "moves"),
    [
        ("A battle", "e5-e6"),
        ("A battle", "e5-e4"),
        ("Scouts", "f3-e3 e3-e4 e4-e5 e5-e6 e6-e7 e7-e8"),
        ("Bombs and Miners", "b9-b10"),
        ("The Spy", "e5-e6"),
        ("The Spy", "e5-e4"),
        ("A bluff", "e2-e7"),
    ],
)
def test_the_tempting_mistake_is_explained(title, moves):
    now = attempt(BY_TITLE[title], moves.split())
    assert (now.solved, now.verdict) == (False, BY_TITLE[title].missed)
    assert now.verdict != ASTRAY


def test_it_is_the_two_square_rule_that_stops_the_lieutenant():
    step = BY_TITLE["The two-square rule"]
    game = attempt(step, step.solution.split()[:4]).game
    with pytest.raises(IllegalMove, match="two-square rule"):
        game.at(game.ply - 1).push("b10-a10")
