"""Import and export through HTTP."""

from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from outflank import othello, stratego
from outflank.othello import formats as othello_formats
from outflank.stratego import formats as stratego_formats
from tests.web.armies import LINE, random_game, save
from tests.web.positions import BLACK_MUST_PASS, WIPE_OUT

NAME = 'Zoë <img src=x onerror="alert(1)">'


def imported(api, content, name="games"):
    answer = api.post("import", content=content, params={"name": name})
    assert answer.status_code == 201, answer.text
    return answer.json()


def first_game(api, content):
    return api.ok("games/" + imported(api, content)["first"].split("/")[1])


def export(api, state, format):
    answer = api.get(f"games/{state['id']}/export/{format}")
    assert answer.is_success, answer.text
    return answer.content


@pytest.mark.parametrize("format", othello_formats.CATALOGUE.formats)
def test_an_othello_game_comes_back_from_each_format(api, format):
    state = api.new_game("othello", position=BLACK_MUST_PASS + "c5")

    assert first_game(api, export(api, state, format))["board"]["text"] == state["board"]["text"]


@pytest.mark.parametrize("format", ["pgn", "line", "gravon", "ucc"])
def test_a_finished_stratego_game_comes_back_from_each_format(api, server, format):
    live = api.ok(
        f"games/{save(server, random_game(seed=2, plies=120 + len(format)), None, 'random')}"
    )
    state = api.command(live, "resign")
    content = export(api, state, format)
    api.delete(f"games/{state['id']}")
    copy = first_game(api, content)

    assert copy["board"]["pieces"] == state["board"]["pieces"]
    assert copy["result"] == (None if format == "line" else state["result"])


def test_a_live_stratego_game_exports_only_what_the_person_has_seen(api):
    state = api.new_game("stratego", "random", None, setup=LINE)

    assert [it["name"] for it in api.ok(f"games/{state['id']}/formats")["formats"]] == [
        "pgn",
        "setup",
    ]
    assert export(api, state, "setup").decode().split() == [stratego.Setup.parse(LINE).line]
    assert api.get(f"games/{state['id']}/export/gravon").status_code == 400


def test_what_a_file_says_of_a_game_survives_the_store(api):
    details = {"black": NAME, "white": "Ünal\x07", "event": "Open", "score": -6}
    record = othello_formats.Record.from_board(othello.Board("f5d6c3"), **details)
    state = first_game(api, othello_formats.dumps([record], "pgn"))
    [back] = othello_formats.parse(export(api, state, "pgn"))
    sheet = ElementTree.fromstring(api.get(f"othello/games/{state['id']}/sheet.svg").content)

    assert state["result"] == {
        "winner": 1,
        "reason": "",
        "score": [29, 35],
        "text": "White wins 35–29",
    }
    assert {key: getattr(back, key) for key in details} == details
    assert f"Black: {NAME}" in sheet.itertext()


def test_text_pasted_from_a_forum_or_saved_on_windows_is_the_same_game(api):
    state = first_game(api, "1. F5 D6 2. C3\r\n\r\n".encode("utf-8-sig"))

    assert state["board"]["text"] == othello.Board("f5d6c3").position()


def test_a_corrupt_game_is_named_and_the_rest_is_imported(api):
    answer = imported(api, f"{WIPE_OUT}\nf5d6a1\n", "club.txt")

    assert (answer["games"], answer["skipped"]) == (1, 1)
    assert answer["notes"][0].startswith("club.txt: skipped game 2 (line 2): move 3: a1")
    assert "a1 outflanks nothing" in api.post("import", content="f5d6a1").json()["error"]


def test_a_bulk_export_of_wthor_brings_its_name_files(api):
    imported(api, f'[Black "Zip Zoë"]\n{WIPE_OUT}')
    archive = ZipFile(BytesIO(api.get("export/wthor?player=zip").content))

    assert sorted(archive.namelist()) == ["WTHOR.JOU", "WTHOR.TRN", "games.wtb"]
    assert "Zip Zoë".encode("latin-1") in archive.read("WTHOR.JOU")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("RED SETUP", "RED SETUP\x1b[0m", r"RED SETUP must end its line, but '\x1b[0m' follows"),
        ("BLUE SETUP", "BLUE SETUP Zoë", "BLUE SETUP must end its line, but 'Zoë' follows"),
        ("RED SETUP", "", "a UCC log starts with RED SETUP and BLUE SETUP"),
    ],
)
def test_a_ucc_log_with_a_damaged_start_is_not_taken_for_othello(api, old, new, cause):
    record = stratego_formats.Record.from_game(random_game(seed=2, plies=4))
    log = stratego_formats.dumps([record], "ucc").decode()

    assert cause in api.post("import", content=log.replace(old, new)).json()["error"]


def test_setup_lines_become_saved_setups_once(api):
    armies = [stratego.Setup.generate(seed, "duel") for seed in (11, 12)]
    content = stratego_formats.dumps(map(stratego_formats.Record.of_army, armies), "setup")

    assert [imported(api, content)["setups"] for _ in range(2)] == [2, 2]
    saved = [setup["line"] for setup in api.ok("stratego/setups")]
    assert [saved.count(army.line) for army in armies] == [1, 1]


@pytest.mark.parametrize(
    ("path", "games"),
    [
        ("othello/wthor/WTH_1980.wtb", 160),
        ("othello/pgn/WTH_1977.pgn", 12),
        ("othello/endgames/fforum-1-19.obf", 19),
        ("stratego/gravon/classic-2005.5-967.xml", 1),
        ("stratego/ucc/asmodeus_v_peternlewis_01.log", 1),
    ],
)
def test_public_files_are_imported(api, data, path, games):
    assert imported(api, (data / path).read_bytes())["games"] == games
