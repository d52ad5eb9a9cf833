"""The Othello batch against the slow rules."""

import numpy as np
import pytest

from outflank.core.errors import BadInput, IllegalMove
from outflank.othello import Board
from outflank.othello.batch import Batch
from tests.othello import oracle
from tests.othello.games import BLACK_MUST_PASS


def test_masks_planes_rewards_and_restarts_match_the_oracle():
    batch, games = Batch(8, seed=1), [(oracle.START, "X")] * 8
    passes = endings = 0
    for _ in range(130):
        masks, planes, turns = batch.masks(), batch.observations(), batch.turns()
        assert batch.board(0).position() == " ".join(games[0])
        actions = batch.random_actions()
        rewards, done = batch.step(actions)
        for at, (cells, side) in enumerate(games):
            other = oracle.opponent(side)
            assert list(np.flatnonzero(masks[at])) == (oracle.moves(cells, side) or [64])
            discs = [[cell == mark for cell in cells] for mark in (side, other)]
            assert (planes[at].reshape(2, 64).tolist(), "XO"[turns[at]]) == (discs, side)

            cells = cells if actions[at] == 64 else oracle.play(cells, side, actions[at])
            over = not oracle.moves(cells, other) and not oracle.moves(cells, side)
            assert (done[at], rewards[at]) == (
                over,
                over * np.sign(oracle.final_score(cells, side)),
            )
            games[at] = (oracle.START, "X") if over else (cells, other)
            passes, endings = passes + (actions[at] == 64), endings + over

    assert passes > 0
    assert endings == 16


def test_a_start_whose_first_move_is_a_pass():
    batch = Batch(2, start=Board(BLACK_MUST_PASS))

    assert batch.random_actions().tolist() == [64, 64]
    batch.step([64, 64])
    assert batch.board(1).legal_moves == ("c5", "e7")


def test_random_actions_are_seeded_and_even():
    actions = Batch(8000, seed=3).random_actions()

    assert np.array_equal(actions, Batch(8000, seed=3).random_actions())
    assert np.allclose(np.bincount(actions)[[19, 26, 37, 44]], 2000, rtol=0.1)


@pytest.mark.parametrize("action", [0, 27, 64, 101, -27, 2**40])
def test_an_illegal_action_changes_no_game(action):
    batch = Batch(2)

    with pytest.raises(IllegalMove, match=f"game 1: action {action} is not legal"):
        batch.step([37, action])
    assert batch.board(0) == Board()


def test_bad_sizes_and_arrays_are_refused():
    for size in (0, 10**9):
        with pytest.raises(BadInput, match="a batch has 1 to"):
            Batch(size)
    for actions in ([37], [37.0, 37.0], [[37, 37]]):
        with pytest.raises(BadInput, match="actions must be 2 integers"):
            Batch(2).step(actions)
