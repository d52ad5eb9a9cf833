"""The Stratego batch against games played one by one."""

from dataclasses import replace

import numpy as np
import pytest

from outflank.core.errors import BadInput, IllegalMove
from outflank.stratego import BLUE, RED, Move, Rules, Setup
from outflank.stratego.batch import PLANES, Batch, action_of, move_of, observe


def planes_of(view):
    """The documented planes, from what a view says in words."""
    planes = np.zeros((PLANES, 100), np.int8)
    for square, piece in view.pieces.items():
        planes[
            24 if piece.rank is None else piece.rank + 12 * (piece.side != view.side), square
        ] = 1
        planes[25, square], planes[26, square] = piece.moved, piece.revealed
    planes[27, [42, 43, 46, 47, 52, 53, 56, 57]] = 1
    if view.moves:
        planes[[28, 29], list(view.moves[-1])] = 1
    planes[30:] = [[count] for count in view.remaining(view.side.opponent).values()]
    return planes[:, :: -1 if view.side is BLUE else 1].reshape(PLANES, 10, 10)


@pytest.mark.parametrize("army", ["classic", "duel", "tiny"])
def test_a_batch_shows_just_what_each_movers_view_does(army):
    tiny = [Setup(front.rjust(40, ".")) for front in ("2B..F...M.", "BM..2....F")]
    setups = tiny if army == "tiny" else [Setup.generate(seed, army) for seed in range(6)]
    batch = Batch(4, seed=2, setups=setups, rules=replace(Rules(), max_moves=200))
    games, results = [batch.game(at) for at in range(4)], []
    for _ in range(220):
        masks, planes, turns = batch.masks(), batch.observations(), batch.turns()
        actions = batch.random_actions()
        rewards, done = batch.step(actions)
        for at, game in enumerate(games):
            view = game.view(side := game.turn)
            assert {move_of(each, side) for each in np.flatnonzero(masks[at])} == {
                *view.legal_moves
            }
            assert np.array_equal(planes[at], planes_of(view))
            assert np.array_equal(planes[at], observe(view))

            game.push(move_of(actions[at], side))
            winner = game.outcome() and game.outcome().winner
            reward = 0 if winner is None else 1 if winner is side else -1
            assert (turns[at], done[at], rewards[at]) == (side, bool(game.outcome()), reward)
            if done[at]:
                results.append(reward)
                games[at] = batch.game(at)

    assert games == [batch.game(at) for at in range(4)]
    assert set(results) >= ({1, -1} if army == "tiny" else {0})


def test_actions_are_numbered_from_the_movers_seat():
    assert action_of("a4-a5", RED) == action_of("j7-j6", BLUE) == 20 * 30 + 10 + 4
    assert move_of(20 * 30 + 9, RED) == Move.parse("a4-j4")
    with pytest.raises(IllegalMove, match="a4-b5 is not along a row or a file"):
        action_of("a4-b5", RED)


def test_the_same_seed_deals_the_same_armies():
    first, second = (Batch(8, seed=5, army="duel") for _ in range(2))

    assert np.array_equal(first.observations(), second.observations())
    assert len({first.game(at).red for at in range(8)}) > 4


def test_an_illegal_action_changes_no_game():
    batch = Batch(2, setups=[Setup.generate(1)])
    legal = batch.random_actions()[0]

    for action in (0, -1, 2000, legal + 2**16):
        with pytest.raises(IllegalMove, match="game 1: action"):
            batch.step([legal, action])
    assert batch.game(0).ply == 0


def test_setups_must_match_and_be_able_to_move():
    for setups in ([], [Setup("F" + "." * 39)], [Setup.generate(1), Setup.generate(1, "duel")]):
        with pytest.raises(BadInput, match="setups must be of one kind"):
            Batch(1, setups=setups)
