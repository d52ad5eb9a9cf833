import numpy as np
import pytest

from outflank.stratego import BLUE, Rank
from outflank.stratego.engine.belief.history import History, update_history
from outflank.stratego.rules import UNKNOWN
from tests.stratego.games import played, random_game, study


def gathered(game, found=None):
    found = History.new() if found is None else found
    update_history(found, game.state, game.log)
    return found


def acts(game, square, act):
    """Return the looks under which a piece has an act on record."""
    return np.flatnonzero(gathered(game).pieces[game.state.board[square]][act]).tolist()


@pytest.mark.parametrize("seed", range(4))
def test_following_a_game_gives_the_features_that_replaying_it_does(seed):
    game, followed = random_game(seed, 300), None
    for ply in [*range(0, game.ply, 7), game.ply]:
        followed = gathered(game.at(ply), followed)
    assert followed.tobytes() == gathered(game).tobytes()
    assert followed.board.tolist() == game.state.board.tolist()


def test_an_act_is_filed_under_what_the_other_piece_showed():
    # Red's Major shows itself by taking a Scout. One Blue piece then comes up, and another leaves.
    game = played(study("Fa1 7e4 3a4", "Fj10 2e7 9e8 4f7"), "e4-e5 e7-e6 e5-e6 e8-e7 a4-a5 f7-g7")
    assert acts(game, 64, "approached") == [Rank.MAJOR]
    assert acts(game, 64, "spared") == [Rank.MAJOR]
    assert acts(game, 66, "shunned") == [Rank.MAJOR]
    assert acts(game, 54, "spared") == [UNKNOWN]
    assert acts(played(game, "e6-e5"), 44, "fled") == [UNKNOWN]


def test_a_bluff_that_is_called_goes_on_its_owners_record():
    game = played(study("Fa1 7e4 3a4", "Fj10 2e7 3e8 4j7"), "e4-e5 e7-e6 e5-e6 e8-e7")
    assert gathered(game).owners[BLUE].bluffs[0] == 0
    assert gathered(played(game, "e6-e7")).owners[BLUE].bluffs[0] > 0
