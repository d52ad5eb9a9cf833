"""Each Stratego format: as programs write it, as people type it, and broken."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outflank.core.errors import BadInput
from outflank.stratego import BLUE, RED, Battle, Game, Move, Rank, Setup, formats
from outflank.stratego.formats import Record, ucc_notation
from tests.damage import records_of_damaged

pytestmark = pytest.mark.filterwarnings("ignore::outflank.core.files.FileWarning")

ARMY = "FB........3..........S9.....M.2........2"
ROWS = "\r\n".join(ARMY[at : at + 10] for at in range(0, 40, 10))
LINE = f"{ARMY} {ARMY} a4-a6 j7-j4"
SHUTTLE = f"{ARMY} {ARMY}" + " a4-a5 j7-j6 a5-a4 j6-j7" * 4


def one(data):
    [record] = formats.parse(data)
    return record


def text_of(line, format):
    return formats.dumps([one(line)], format).decode()


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff{ARMY.lower()}\t{ARMY}  1. A4-A6, J7xJ4 # a trade\r\n\r\n",
        f"{ARMY}\n{ARMY}\n1. a4 - a6\n2. j7-j4",
        f"{ROWS}\r\n\r\n{ROWS}\r\na4-a6 j7j4",
        f"```\n{ROWS}\n{ROWS}\na4-a6\n\nj7-j4\n```",
        text_of(LINE, "ucc").replace(" ", "\xa0").replace("\n", "\r"),
        f"> [CODE]{LINE}[/CODE]",
        "\n " + text_of(LINE, "gravon").replace("K7", "j7").replace("\n", "\r\n"),
        "\ufeff" + text_of(LINE, "ucc").lower().replace("\n", " \r\n\r\n"),
    ],
)
def test_one_game_however_it_is_written(text):
    for data in (text, text.encode()):
        assert (one(data).setups, one(data).moves) == (one(LINE).setups, one(LINE).moves)


def test_setups_by_themselves():
    records = list(formats.parse(f"{ARMY}\n{ROWS}\n{ARMY}\n"))

    assert [record.setups for record in records] == [(Setup(ARMY),)] * 3
    with pytest.raises(BadInput, match="cannot write game 1: a setup by itself is not a game"):
        formats.dumps(records, "gravon")


def test_ucc_notation_has_the_protocols_examples():
    move, outcome = ucc_notation.parse_move("0 5 DOWN 1 DIES 9 B")

    assert (move, ucc_notation.parse_battle(outcome)) == (
        Move.parse("a6-a7"),
        Battle(Rank.SCOUT, Rank.BOMB),
    )
    assert ucc_notation.format_move(Move.parse("a4-a6")) == "0 3 DOWN 2"
    assert ucc_notation.format_setup(Setup(ARMY), RED)[2] == ".s2.....1."
    assert ucc_notation.format_setup(Setup(ARMY), BLUE)[3] == "........BF"


def test_each_format_implies_its_rules_and_names_others():
    with pytest.raises(BadInput, match="move 7: a5-a4 cannot be played: the two-square rule"):
        one(SHUTTLE)

    assert text_of(SHUTTLE + " rules=ucc", "line") == SHUTTLE + " rules=ucc\n"
    assert len(one(text_of(SHUTTLE + " rules=ucc", "gravon")).moves) == 16
    assert [one(text_of(LINE, name)).rules.name for name in ("gravon", "ucc")] == ["gravon", "ucc"]


def test_reading_applies_no_draw_limit():
    assert one(SHUTTLE + " a4-a5 j7-j6 a5-a4 j6-j7" * 1100 + " rules=ucc").outcome is None


@pytest.mark.parametrize("format", ["line", "pgn", "gravon", "ucc"])
def test_random_games_round_trip(format):
    games = []
    for seed in range(12):
        army, rng = ("classic", "barrage", "duel")[seed % 3], random.Random(seed)
        game = Game(Setup.generate(seed, army), Setup.generate(seed + 99, army))
        while not game.outcome() and game.ply < 150 * seed:
            game.push(rng.choice(game.legal_moves))
        if seed in (1, 2) and not game.outcome():
            game.resign(BLUE) if seed == 1 else game.agree_draw()
        games.append(game)

    again = list(formats.parse(formats.dumps(map(Record.from_game, games), format)))

    assert [(r.setups, r.moves) for r in again] == [(g.setups, g.moves) for g in games]
    if format != "line":
        winners = [g.outcome() and [g.outcome().winner] for g in games]
        assert [r.outcome and [r.outcome.winner] for r in again] == winners


AWKWARD = [*'<>&"% \n\r\ufeff', "%0A", " RED SETUP", "1 RED: ", "</game>", "\x1b"]


@pytest.mark.parametrize("format", ["pgn", "gravon", "ucc"])
@given(name=st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=6).map("".join))
def test_any_name_survives_and_no_control_character_is_written(format, name):
    game = one(LINE).game()
    game.resign(RED)
    written = formats.dumps([Record.from_game(game, red=name, blue=name)] * 2, format)

    assert [(r.red, r.blue, len(r.moves)) for r in formats.parse(written)] == [(name, name, 2)] * 2
    assert not re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", written.decode())


@pytest.mark.parametrize(
    ("format", "old", "new", "cause"),
    [
        ("line", "j7-j4", "j7-j3", "move 2: j7-j3 cannot be played: a Scout cannot jump"),
        ("line", "j7-j4", "j7-k4", "move 2: a move is written like a4-a5"),
        ("line", " FB", " BB", "Blue's army: the setup is not a barrage army"),
        ("gravon", "K7", "Z7", "move 2: 'Z7' is not a square"),
        ("gravon", "AA__", "AA_", "the field is not"),
        ("gravon", "</game>", "", "the XML cannot be read from here on: mismatched tag: line"),
        ("ucc", "BOTHDIE 9 9", "KILLS 9 8", "move 2: the log says 'KILLS 9 8'"),
        ("ucc", "1 RED:", "1 RFD:", "move 1: it is missing"),
    ],
)
def test_a_corrupt_game_is_placed(format, old, new, cause):
    with pytest.raises(BadInput, match=rf"input: game 1( \(line 1\))?: {re.escape(cause)}"):
        one(text_of(LINE, format).replace(old, new))


def test_other_kinds_of_stratego_are_named_and_the_rest_is_read():
    text, notes = formats.dumps([one(LINE)] * 2, "gravon").decode(), []
    text = text.replace("barrage", "ultimate lightning", 1)

    assert len(list(formats.parse(text, warn=notes.append))) == 1
    assert "game 1: outflank does not play 'ultimate lightning'" in notes[0]


def test_xml_follows_its_declared_encoding_and_never_expands_entities():
    text = text_of(LINE, "gravon").replace('"1"></', '"1">Zoë</').replace("UTF-8", "ISO-8859-1")

    assert one(text).red == one(text.encode("latin-1")).red == "Zoë"
    with pytest.raises(BadInput, match="defines entities"):
        one('<!DOCTYPE stratego [<!ENTITY a "aaaa">]><stratego><game>&a;</game></stratego>')


@pytest.mark.parametrize("format", formats.CATALOGUE.formats)
def test_a_damaged_file_gives_legal_games_or_a_clear_error(format):
    records = list(records_of_damaged(formats, formats.dumps([one(LINE)] * 2, format), AWKWARD))

    assert records
    assert all(len(each.setups) == 1 or each.game().moves == each.moves for each in records)
