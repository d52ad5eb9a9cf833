"""Slips that a user of the library may make. Each is refused with what was expected."""

import sys

import numpy as np
import pytest

from outflank import BadInput, Control, othello, stratego
from outflank.core.game import GAMES, roster
from outflank.othello import Board, batch, formats, puzzles
from outflank.othello.champion.solver import solve
from outflank.othello.compare import compare
from outflank.othello.explorer import Collection, explore
from outflank.othello.metrics import measure
from outflank.othello.review import review
from outflank.store import Library
from outflank.stratego import BLUE, RED, Game, Setup, View
from outflank.stratego.batch import playable
from outflank.stratego.replay import replay

ARMY = "FB3B4B4B33 B54B653346 7S82576285 2296M22722"
COMMAND = {"cmd": sys.executable}
LIMIT = r"limit must be a Limit, such as Limit\(time=0.1\)"
BOARD = r'must be a Board, such as Board\("f5d6"\)'
VIEW = r"must be a View, such as game.view\(side\)"


def game():
    return Game(ARMY, ARMY)


@pytest.mark.parametrize("method", ["choose", "rank"])
@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for name in GAMES for kind in roster(name).classes()]
)
def test_every_player_names_a_wrong_argument(name, kind, method):
    needs = {"python": {"path": __file__}} | dict.fromkeys(["gtp", "nboard", "ucc"], COMMAND)
    think = getattr(roster(name).create(kind, **needs.get(kind, {})), method)
    right, wanted = (Board(), BOARD) if name == "othello" else (game().view(RED), VIEW)
    for wrong in "f5d6", None, game():
        with pytest.raises(BadInput, match=wanted):
            think(wrong)
    with pytest.raises(BadInput, match=f"{LIMIT}, got 0.1$"):
        think(right, 0.1)
    with pytest.raises(BadInput, match="control must be a Control"):
        think(right, control=print)


SLIPS = [
    (lambda: formats.dumps([Board()], "pgn"), "give records.*got a Board"),
    (lambda: formats.dumps(formats.Record(), "pgn"), "records must be a list"),
    (lambda: formats.parse(5), "data must be text"),
    (lambda: formats.read(None), "path must be text"),
    (lambda: Collection.of(["f5"]), "give records"),
    (lambda: explore(Board(), ["f5"]), "give a list of Collection"),
    (lambda: Library().count("Ada"), "filter must be a Filter"),
    (lambda: Library().record("1"), "game_id must be a whole number"),
    (lambda: othello.player(Board), "spec must be text, got the class Board"),
    (lambda: othello.player("greedy").evaluate("f5"), BOARD),
    (lambda: othello.player("mcts").trace("f5"), BOARD),
    (lambda: othello.player("minimax").trace(Board(), 2), LIMIT),
    (lambda: stratego.player("hard").read(game()), f"{VIEW}, got a Game"),
    (lambda: stratego.player("hard").setup("duel"), "a side is red or blue"),
    (lambda: stratego.player("random").setup("duel"), "a side is red or blue"),
    (lambda: stratego.player("hard").setup(RED, ["duel"]), "army must be text, got a list"),
    (lambda: Control(5), "on_report must be"),
    (lambda: Board(["f5", "d6"]), "text must be text, got a list"),
    (lambda: Board(Board()), "text must be text, got a Board"),
    (lambda: Board("f5").at("1"), "ply must be a whole number, got '1'"),
    (lambda: Board("f5").at(0.5), "ply must be a whole number, got 0.5"),
    (lambda: Board().extend(None), "moves must be a list"),
    (lambda: Board().push(othello.player("random").choose(Board())), "is not a move"),
    (lambda: Board.from_discs(1, 2, "white"), "turn must be BLACK or WHITE"),
    (lambda: Game(1, 2), "red must be a Setup"),
    (lambda: Game(ARMY, stratego.player("easy")), "blue must be a Setup"),
    (lambda: game().at("0"), "ply must be a whole number"),
    (lambda: game()[[0, 3]], "a square is a1 to j10"),
    (lambda: View(RED, ARMY), r"setup must be a Setup, such as Setup.parse\(line\)"),
    (lambda: View(RED, game()), "setup must be a Setup"),
    (lambda: game().view(BLUE).push("a4-a7", battle=("Scout", "Scout")), "a battle is two ranks"),
    (lambda: Setup(list(ARMY)), "line must be text, got a list"),
    (lambda: Setup.parse(None), "text must be text, got None"),
    (lambda: Setup.generate("duel"), "seed must be a whole number, got 'duel'"),
    (lambda: solve("f5d6"), BOARD),
    (lambda: solve(Board(), threads="2"), "threads must be a whole number"),
    (lambda: review("f5d6"), BOARD),
    (lambda: review(Board(), "champion"), "analyst must be a Player"),
    (lambda: review(Board(), limit=0.1), LIMIT),
    (lambda: measure("f5"), BOARD),
    (lambda: compare("f5"), BOARD),
    (lambda: explore("f5", []), BOARD),
    (lambda: puzzles.from_mistakes("f5d6"), BOARD),
    (lambda: batch.Batch(4, start="f5"), BOARD),
    (lambda: batch.Batch(1.5), "size must be a whole number"),
    (lambda: playable(Setup.parse(ARMY)), "setups must be a list, got a Setup"),
    (lambda: replay(game(), "master", RED), "bot must be a StrategoPlayer"),
    (lambda: replay(game().view(RED), stratego.player("easy"), RED), "game must be a Game"),
]


@pytest.mark.parametrize(("slip", "message"), SLIPS, ids=[message for _, message in SLIPS])
def test_a_slip_is_named(slip, message):
    with pytest.raises(BadInput, match=message):
        slip()


def test_what_can_mean_only_one_thing_is_taken():
    board, played = Board(), game()
    board.extend("f5d6")
    played.extend("a4-a5 a7-a6")
    assert (board.at(np.int64(1)), played.ply) == (Board("f5"), 2)
