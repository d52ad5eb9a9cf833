import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank import BadInput, Choice, Limit, arena, stratego
from outflank.stratego import formats
from outflank.stratego.formats import ucc_notation
from outflank.stratego.protocols.ucc_engine import serve
from tests.peers import peer, python_command

BOARD = ["." * 10] * 10


def talk(*lines, player=None):
    said = []
    serve(player or stratego.player("random", seed=1), Limit(), lines, said.append)
    return "\n".join(said).splitlines()


class Scripted(type(stratego.player("random"))):
    """Brings `army` and plays `moves`."""

    def setup(self, side, army="classic"):
        return self.army

    def choose(self, view, limit):
        return Choice(next(self.moves))


def scripted(army, moves=()):
    player = Scripted()
    player.army, player.moves = army, map(stratego.Move.parse, moves)
    return player


@pytest.fixture
def sample(data):
    """What the real manager and peternlewis said to each other, and the game that it was."""
    folder = data / "stratego" / "ucc"
    received, sent = (
        (folder / f"peternlewis_red.{way}.txt").read_text().splitlines()
        for way in ("received", "sent")
    )
    game = stratego.Game(
        ucc_notation.parse_setup(sent[:4], stratego.RED), stratego.Setup.generate(1)
    )
    return received, sent, game


def test_we_answer_the_real_manager_as_its_own_bot_did(sample):
    received, sent, game = sample
    said = talk(*received, player=scripted(game.red, ["a4-a6", "a6-a7", "b4-b5"]))
    assert said == [line.removesuffix(" 1") for line in sent]


def test_we_tell_a_bot_what_the_real_manager_did(sample, tmp_path):
    received, sent, _ = sample
    (bot := tmp_path / "bot.py").write_text(
        f"import sys; print(*{sent}, sep='\\n', flush=True)\n"
        "open('heard', 'w').write(sys.stdin.read())"
    )
    with stratego.player(f"ucc:dir={tmp_path},cmd={python_command(bot)}") as player:
        view = stratego.View(stratego.RED, player.setup(stratego.RED), "ucc")
        for battle, reply in (None, "b7-b6"), ((stratego.Rank.SCOUT, stratego.Rank.BOMB), "b6-b5"):
            view.push(player.choose(view).move, battle)
            view.push(reply)
        player.choose(view)
    assert (tmp_path / "heard").read_text().splitlines()[1:36] == received[1:36]


@pytest.mark.parametrize("cut", range(14))
def test_quit_may_come_in_place_of_any_line(cut):
    lines = ["BLUE foe 10 10", "0 3 DOWN OK", *BOARD][:cut]
    said = talk(*lines, "QUIT foe RED VICTORY 1 148 148", *BOARD)
    assert len(said) == (0 if cut == 0 else 4 if cut < 12 else 5)


def test_a_walled_in_side_surrenders():
    army = stratego.Setup.parse("FS22222222 3333344445 5556666777 BB88BB9MBB")
    assert talk("RED foe 10 10", "START", *BOARD, player=scripted(army))[-1] == "SURRENDER"


@pytest.mark.parametrize(
    ("lines", "message"),
    [(["RED foe 8 8"], "10 10"), (["BLUE foe 10 10", "0 0 DOWN OK"], "cannot be played")],
)
def test_nonsense_from_the_manager_is_a_clear_error(lines, message):
    with pytest.raises(BadInput, match=message):
        talk(*lines)


MOVES = st.from_regex(
    r"\d \d (UP|DOWN|LEFT)( \d)? (OK|(KILLS|DIES) [1-9sBF] [1-9sBF])", fullmatch=True
)
CHUNKS = st.sampled_from([BOARD, ["START"], ["0 3 DOWN OK"]]) | st.lists(
    MOVES | st.text(), max_size=2
)


@given(st.sampled_from(["RED", "BLUE"]), st.lists(CHUNKS, max_size=6))
def test_any_input_gives_answers_or_a_clear_error(side, chunks):
    with suppress(BadInput):
        assert len(talk(f"{side} foe 10 10", *(line for chunk in chunks for line in chunk))) >= 4


def test_a_bot_cannot_join_a_game_halfway():
    game = stratego.Game(stratego.Setup.generate(1), stratego.Setup.generate(2))
    with pytest.raises(BadInput, match="plays one whole game"):
        stratego.player(f"ucc:cmd={python_command()}").choose(game.view(stratego.RED))


@pytest.mark.slow
def test_our_engine_plays_as_it_does_in_process():
    rules = "isf"
    engine = "-m", "outflank", "engine", "ucc", "--player", "random:seed=3", "--rules", rules
    piped, direct = (
        arena.Contest("stratego", [spec, "random"], games=2, seed=1, rules=rules).run().games
        for spec in (f"ucc:cmd={python_command(*engine)}", "random:seed=3")
    )
    assert [game.record for game in piped] == [game.record for game in direct]


@pytest.mark.parametrize("name", ["peternlewis", "demon1"])
def test_whole_games_with_a_real_bot(name):
    tally = arena.match("stratego", f"ucc:cmd={peer(name)}", "random", games=2, rules="ucc", seed=1)
    assert (tally.losses, tally.faults) == (0, [0, 0])


@pytest.mark.parametrize("seat", [stratego.RED, stratego.BLUE])
def test_our_bot_plays_a_whole_game_under_the_real_manager(seat, tmp_path):
    agents = [peer("peternlewis")]
    agents.insert(seat, ours := tmp_path / "ours")
    ours.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -m outflank engine ucc --player random --seed 1'
    )
    ours.chmod(0o755)
    log = tmp_path / "game.log"
    subprocess.run([peer("ucc-manager"), "-T", "120", "-o", log, *agents], capture_output=True)
    (record,) = formats.read(log)
    assert record.outcome.ending.name in ("FLAG_TAKEN", "NO_PIECES", "NO_MOVES")
