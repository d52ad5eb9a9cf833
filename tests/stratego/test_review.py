"""Reviews of plain blunders, and what a verdict may depend on."""

import json
import random
from dataclasses import replace

import pytest

from outflank import BadInput, Control
from outflank.stratego import BLUE, RED, Game, formats
from outflank.stratego.review import Quality, Verdict, judge, review, worst
from tests.stratego.games import played, random_game, study, with_secrets_exchanged

pytestmark = pytest.mark.slow

KEYS = {"ply", "side", "move", "best", "win", "loss"}


def finished(red, blue, moves):
    game = played(study(red, blue), moves)
    game.resign(RED)
    return game


def onto_a_shown_bomb():
    """A Scout finds the Bomb on e7, and the Marshal follows it."""
    red, blue = "Fa1 Ba2 2e4 Me3 3b1 6j2", "Fj10 Be7 2a10 Mi10 3j9 6h10"
    return finished(red, blue, "e4-e7 a10-b10 e3-e4 b10-c10 e4-e5 c10-c9 e5-e6 c9-c8 e6-e7")


@pytest.mark.parametrize("quality", Quality)
def test_a_marshal_onto_a_shown_bomb_is_the_worst_move(quality):
    verdicts = list(review(onto_a_shown_bomb(), quality))

    blunder = worst(verdicts)[0]
    assert (blunder.number, blunder.reason) == (9, "the Marshal attacks a shown Bomb")
    assert (blunder.luck, blunder.best != blunder.move) == (0, True)
    for each in verdicts:
        assert 0 <= each.win <= each.best_score <= 1
        assert Verdict.from_json(json.loads(json.dumps(each.as_json()))) == each


@pytest.mark.parametrize("quality", Quality)
def test_a_flag_left_open_is_named(quality):
    game = played(study("Fa1 6a2 Mj1 3i1", "Fj10 2b10 6i10 Mh10"), "j1-j2 b10-b8 j2-j3 b8-a8")
    verdict = judge(game.view(RED), "a2-b2", quality)

    assert verdict.reason == "it leaves the Flag open to the Scout on a8"
    assert verdict.loss > 0.1


def test_the_same_gamble_gets_the_same_verdict_and_other_luck():
    def gamble(e7, j7):
        blue = f"{e7}e7 {j7}j7 Fa10 9h10 6i10"
        game = finished("Fa1 9e4 6j1 4i1 Ba2", blue, "e4-e5 h10-g10 e5-e6 g10-f10 e6-e7")
        return list(review(game, Quality.QUICK))[-1]

    unlucky, lucky = gamble("B", "7"), gamble("7", "B")

    assert unlucky.luck < -0.05 < 0.05 < lucky.luck
    assert replace(unlucky, luck=0, bluff="") == replace(lucky, luck=0, bluff="")


def test_a_verdict_does_not_depend_on_what_the_mover_never_saw():
    game = random_game(3, 60)
    twin = with_secrets_exchanged(game, random.Random(0))
    assert twin.blue != game.blue

    def reds(game, threads):
        game.resign(BLUE)
        verdicts = review(game, Quality.QUICK, threads=threads)
        return [replace(each, bluff="") for each in verdicts if each.side is RED]

    assert reds(game, threads=1) == reds(twin, threads=2)


def test_a_bluff_is_named_once():
    game = finished("Fa1 3e4 Mb1 9c1", "Fj10 7e7 2a10", "e4-e5 a10-a9 e5-e6 e7-e8 e6-e7 e8-e9")

    (bluff,) = (each for each in review(game, Quality.QUICK) if each.bluff)
    assert bluff.number == 4
    assert bluff.bluff.startswith("Blue's Major ran from the Miner on e6, when it looked ")


def test_a_cancelled_review_stops_and_given_moves_are_left_out():
    control = Control()
    verdicts = review(onto_a_shown_bomb(), Quality.QUICK, control, given=4)
    assert next(verdicts).ply == 4
    control.cancel()

    assert list(verdicts) == []


def test_only_a_finished_game_with_both_armies_is_reviewed():
    game = random_game(1, 10)
    with pytest.raises(BadInput, match="must be over"):
        review(game)
    with pytest.raises(BadInput, match="game must be a Game"):
        review(game.view(RED))
    game.resign(RED)
    half_known = formats.Record.of(game).seen_by(RED).game()
    assert isinstance(half_known, Game)
    with pytest.raises(BadInput, match="needs both armies"):
        review(half_known)


def test_the_command(outflank, tmp_path):
    game = onto_a_shown_bomb()
    records = [formats.Record.of(game, players=("\x1b[2JAda", "")), formats.Record.of(game.at(8))]
    formats.write(records, path := tmp_path / "games.pgn")

    text = outflank("stratego", "review", path, "--quick")
    lines = outflank("stratego", "review", path, "--quick", "--json").stdout.splitlines()

    assert "Move 9: e6-e7, where " in text.stdout
    assert "\x1b" not in text.stdout
    assert (text.returncode, text.stderr.count("\n")) == (2, 1)
    assert "game 2: a review shows both armies, so the game must be over" in text.stderr
    assert [json.loads(line)["ply"] for line in lines] == list(range(9))
    assert json.loads(lines[0]).keys() >= KEYS
