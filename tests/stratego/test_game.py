import copy
import pickle

import pytest

from outflank.core.errors import BadInput
from outflank.stratego import BLUE, RED, Game, Move, Rank, Setup
from tests.stratego.games import played, random_game, study


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_copies_are_equal_and_independent(twin):
    game = random_game(1, 100)
    for original in (game, game.view(game.turn)):
        other = twin(original)
        assert other == original
        other.push(next(move for move in other.legal_moves if other[move.target] is None))
        assert (other.ply, original.ply) == (101, 100)


def test_pop_restores_the_position_and_its_secrets():
    game = random_game(2, 300)
    earlier = Game(game.red, game.blue)
    earlier.extend(game.moves[:200])
    assert game.at(200) == earlier
    while game.ply > 200:
        game.pop()
    assert game.view(BLUE) == earlier.view(BLUE)


def test_the_latest_turns_are_the_end_of_the_history():
    game = played(study("Fa1 Ma4 2e4", "Fj10 9e7"), "a4-a5 e7-e6 e4-e6")
    assert game.latest_turns(2) == (
        (BLUE, Move.parse("e7-e6"), None),
        (RED, Move.parse("e4-e6"), (Rank.SCOUT, Rank.GENERAL)),
    )
    assert [len(game.latest_turns(count)) for count in (0, 3, 9)] == [0, 3, 3]


def test_resigning_ends_the_game_once():
    game = study("Fa1 Ma4", "Fj10 9j7")
    game.resign(RED)
    assert str(game.view(BLUE).outcome()) == "Blue wins: Red resigned"
    with pytest.raises(BadInput, match="over"):
        game.agree_draw()


def test_armies_must_match():
    with pytest.raises(BadInput, match="classic army and Blue a duel"):
        Game(Setup.generate(1), Setup.generate(1, "duel"))
