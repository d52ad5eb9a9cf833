import random
from dataclasses import replace

import pytest

from outflank.core.errors import IllegalMove
from outflank.stratego import BLUE, RED, Ending, Game, Rules
from outflank.stratego.formations import shuffled
from tests.stratego.games import played, study
from tests.stratego.oracle import Oracle, beside


@pytest.mark.parametrize("seed", range(18))
def test_games_match_the_oracle(seed):
    rng = random.Random(seed)
    army = ("classic", "barrage", "duel")[seed % 3]
    rules = Rules.named(("isf", "gravon", "ucc")[seed // 3 % 3]).without_limits()
    game = Game(shuffled(seed, army), shuffled(seed + 100, army), rules)
    oracle = Oracle(str(game.red), str(game.blue), rules.two_square, rules.chasing)
    while oracle.result() is None and game.ply < 400:
        moves = oracle.moves(oracle.turn)
        assert sorted(map(str, game.legal_moves)) == sorted(moves)
        assert game.outcome() is None
        # Moving one piece again and again, near the enemy's last, meets the repetition rules.
        own, other = (oracle.played[side][-1:] for side in (oracle.turn, 1 - oracle.turn))
        weights = [
            (20 if own and own[0][1] == source else 1)
            * (8 if other and (beside(other[0][1], source) or beside(other[0][1], target)) else 1)
            for source, target in moves.values()
        ]
        move = rng.choices(list(moves), weights)[0]
        game.push(move)
        oracle.push(*moves[move])
    board = {(at % 10, at // 10): (it.side, str(it.rank)) for at, it in game.pieces.items()}
    assert board == oracle.grid
    outcome = game.outcome()
    assert (outcome and ("draw" if outcome.winner is None else outcome.winner)) == oracle.result()


def test_push_accepts_exactly_the_legal_moves():
    game = played(study("Fa1 Ba2 2e4 Mc4 3f4", "Fj10 2e7 9d7"), "f4-f5 e7-e6")
    accepted = set()
    for move in ((source, target) for source in range(100) for target in range(100)):
        try:
            game.copy().push(move)
            accepted.add(move)
        except IllegalMove:
            pass
    assert accepted == set(game.legal_moves)


def test_the_chase_games_are_refused_on_their_last_move_only(data):
    lines = (data / "stratego" / "chase_games.txt").read_text().splitlines()
    assert len(lines) == 61
    for red, blue, *moves, last in map(str.split, lines):
        game = Game(red, blue, Rules().without_limits())
        game.extend(moves)
        for position in (game, game.view(game.turn)):
            assert last not in map(str, position.legal_moves)
            with pytest.raises(IllegalMove, match="chasing rule"):
                position.push(last)


CHASE = "a4-a5 b7-b6 a5-a6 b6-b5 a6-b6 b5-a5 b6-b5 a5-a6 b5-a5 a6-b6"


def test_a_chase_may_not_repeat_a_position_except_under_ucc():
    with pytest.raises(IllegalMove, match="chasing rule"):
        played(study("Fa1 Ma4", "Fj10 9b7"), CHASE).push("a5-a6")
    assert played(study("Fa1 Ma4", "Fj10 9b7", "ucc"), f"{CHASE} a5-a6").ply == 11


@pytest.mark.parametrize(("rules", "allowed"), [("isf", 3), ("gravon", 5)])
def test_two_square_limit(rules, allowed):
    game = study("Fa1 Ma4 3b1", "Fj10 9j7 8i7", rules)
    replies = ["j7-j6", "i7-i6", "j6-j7", "i6-i7", "j7-j6"]
    for count in range(allowed):
        game.extend([("a4-a5", "a5-a4")[count % 2], replies[count]])
    with pytest.raises(IllegalMove, match=f"two-square rule.* {allowed} times"):
        game.push("a5-a4")


def test_a_scout_cannot_dodge_the_two_square_rule_by_its_distance():
    game = played(study("Fb1 2a1", "Fj10 9j7"), "a1-a5 j7-j6 a5-a2 j6-j5 a2-a6 j5-j4")
    backward = [str(move) for move in game.legal_moves if move.target < move.source]
    assert backward == ["a6-a5"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("e5-e6", "no piece on e5"),
        ("j7-j6", "Red's turn"),
        ("a2-a3", "never move"),
        ("c4-b5", "row or its file"),
        ("c4-c2", "only a Scout"),
        ("c4-c5", "lake"),
        ("d4-d7", "lake"),
        ("d4-a4", "jump"),
        ("c4-d4", "already has a piece on d4"),
        ("a0-k3", "written like a4-a5"),
        (None, "written like a4-a5"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(move, reason):
    game = study("Fa1 Ba2 Mc4 2d4", "Fj10 9j7")
    before = game.copy()
    with pytest.raises(IllegalMove, match=reason):
        game.push(move)
    assert game == before


@pytest.mark.parametrize(
    ("red", "blue", "moves", "winner", "ending"),
    [
        ("Fa1 2j4", "Fj10 9a7", "j4-j10", RED, Ending.FLAG_TAKEN),
        ("Fa1 2j4", "Fa10 2j7", "j4-j7", None, Ending.BOTH_STUCK),
        ("Fa1 2j4", "Fa10 Bj7 2b7", "j4-j7", BLUE, Ending.NO_PIECES),
        ("Fa1 2j4 3b1", "Fa10 2j7", "j4-j7", RED, Ending.NO_PIECES),
        ("Ma1 Fa2 Bb1", "Fa10 2j7", "", BLUE, Ending.NO_MOVES),
        ("Fa1 2j4", "Ma10 Fa9 Bb10 Bj7", "j4-j7", None, Ending.BOTH_STUCK),
    ],
)
def test_endings(red, blue, moves, winner, ending):
    game = played(study(red, blue), moves)
    assert (game.outcome().winner, game.outcome().ending) == (winner, ending)
    assert game.legal_moves == ()


@pytest.mark.parametrize(
    ("limit", "ending"), [("max_quiet", Ending.TOO_QUIET), ("max_moves", Ending.TOO_LONG)]
)
def test_a_draw_comes_only_past_its_limit(limit, ending):
    game = study("Fa1 Ma4", "Fj10 9j7", replace(Rules(), **{limit: 3}))
    assert played(game, "a4-a5 j7-j6 a5-a6").outcome() is None
    assert played(game, "j6-j5").outcome().ending is ending
