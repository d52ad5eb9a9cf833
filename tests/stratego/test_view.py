import pickle
from xml.etree import ElementTree

import pytest

from outflank.core.errors import IllegalMove
from outflank.stratego import BLUE, RED, Ending, Move, Rank, Setup, View, player
from tests.stratego.games import played, random_game, study


@pytest.mark.parametrize("army", ["classic", "barrage", "duel"])
@pytest.mark.parametrize("side", [RED, BLUE])
def test_a_view_fed_the_public_moves_equals_the_games_own(army, side):
    game = random_game(3, 500, army)
    enemy = [square for square, _ in game.setups[side.opponent].pieces(side.opponent)]
    view = View(side, game.setups[side], enemy=enemy)
    for turn in game.history:
        view.push(turn.move, turn.battle)
    assert any(turn.battle for turn in view.history)
    assert view == game.view(side)


def test_a_view_holds_no_hidden_rank():
    first, second = (
        played(study("Fa1 Ma4 2e4", blue), "e4-e7 j7-j6").view(RED)
        for blue in ("Fj10 Ba10 9j7 3i7 5e7", "Bj10 Fa10 3j7 9i7 5e7")
    )
    assert pickle.dumps(first) == pickle.dumps(second)
    assert first["j6"][:4] == (BLUE, None, True, False)
    assert first["e7"][:4] == (BLUE, Rank.LIEUTENANT, False, True)
    assert first.captured(RED) == [Rank.SCOUT]


@pytest.mark.parametrize(
    ("move", "battle", "reason"),
    [
        ("a4-a7", None, "needs its battle"),
        ("a4-a5", (Rank.SCOUT, Rank.SCOUT), "attacks nothing"),
        ("a4-a7", (Rank.MARSHAL, Rank.BOMB), "cannot be made by a Marshal"),
        ("a4-a7", (Rank.SCOUT, Rank.MAJOR), "a7 cannot be a Major"),
    ],
)
def test_a_view_refuses_an_impossible_report(move, battle, reason):
    setup = Setup.parse("FB........ 3......... .S9.....M. 2........2")
    view = View(RED, setup, enemy=[f"{file}7" for file in "abcdefgh"])
    before = view.copy()
    with pytest.raises(IllegalMove, match=reason):
        view.push(move, battle)
    assert view == before


def test_moves_and_sides_may_be_given_as_text():
    view = played(study("Fa1 Ma4 2e4", "Fj10 9e7"), "e4-e7").view("blue")
    assert [it in view.legal_moves for it in ("e7-e6", "e7-e5", "nonsense")] == [True, False, False]
    assert (view.captured("red"), view.remaining("red")[Rank.MARSHAL]) == ([Rank.SCOUT], 1)


def test_a_view_draws_itself_from_its_own_seat():
    view = played(study("Fa1 Ma4", "Fj10 9j7"), "a4-a5").view(BLUE)
    lines = str(view).splitlines()
    assert lines[0].split() == ["1", *"." * 9, "r?"]
    assert lines[4].endswith("~~ ~~  . r*")
    assert lines[-1] == "Blue to move"
    labels = [node.text for node in ElementTree.fromstring(view._repr_svg_())]
    assert "F" in labels
    assert "M" not in labels


# Red's one piece chases two others round a corner, until they have changed places.
SWAP = (
    "i1-h1 b7-b2 h1-g1 b8-b7 g1-f1 b7-b6 f1-e1 b6-b5 e1-d1 b5-b4 d1-c1 b4-b3 c1-b1 b2-c2 b1-c1 "
    "c2-b2 c1-c2 b2-a2 c2-c3 b3-b2 c3-b3 b2-b1 b3-a3 a2-b2 a3-a2 b2-b3 a2-a1 b1-b2 a1-a2 b2-b1 "
    "a2-a1 b1-b2"
)


def test_a_view_has_a_move_for_as_long_as_the_game_goes_on():
    game = played(study("Fj1 Mi1", "Fj10 2b7 9b8"), SWAP)
    view = game.view(RED)
    assert view.legal_moves == game.legal_moves == (Move.parse("a1-b1"),)
    assert game.view(BLUE).legal_moves == ()
    assert player("random").choose(view).move in game.legal_moves

    for position in (game, view):
        position.push("a1-b1")
    assert (view, view.legal_moves) == (game.view(RED), ())


def test_the_same_chase_is_lost_if_the_two_pieces_are_alike():
    game = played(study("Fj1 Mi1", "Fj10 2b7 2b8"), SWAP)
    assert (game.outcome().ending, game.view(RED).legal_moves) == (Ending.NO_MOVES, ())
