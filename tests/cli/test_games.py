"""`outflank games`, and the explorer on the library."""

import json
import os
import sys

import pytest

from outflank.store import Library
from tests.store.games import pgn

GAMES = pgn("Ada", "Bob", Date="1999", Result="1-0") + pgn("Cy\x1b[2J", "Ada", "f5 f6", Date="2001")


@pytest.fixture
def run(outflank, tmp_path):
    (tmp_path / "club.pgn").write_text(GAMES + pgn("Di", moves="f5 a1"))
    environment = os.environ | {"OUTFLANK_HOME": str(tmp_path / "home")}
    return lambda *words, **options: outflank(*words, cwd=tmp_path, env=environment, **options)


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_import_list_explore_export_back_up_and_remove(run, tmp_path):
    done = run("games", "import", "club.pgn", "absent.pgn", "-", "--json", input="f5d6c3\nf5f4")
    first, piped = lines(done)
    assert [(it["added"], it["known"], it["skipped"]) for it in (first, piped)] == [
        (2, 0, 1),
        (1, 1, 0),
    ]
    assert done.returncode == 2
    assert "skipped game 3" in done.stderr
    assert "absent.pgn: No such file" in done.stderr

    [game] = lines(run("games", "list", "--player", "ada", "--side", "black", "--json"))
    assert (game["id"], game["game"], game["players"]) == (1, "othello", ["Ada", "Bob"])
    assert game["result"] == {"winner": 0, "reason": "", "score": None, "text": "Black wins"}
    assert "Cy\\x1b[2J v Ada" in run("games", "list", "--since", 2000).stdout

    for files in ([], ["club.pgn", "--skip-bad"]):
        [found] = lines(run("othello", "explore", *files, "--at", "f5", "--until", 2000, "--json"))
        assert [(it["moves"], it["losses"], it["margin"]) for it in found["moves"]] == [
            (["d6"], 1, None)
        ]

    assert (
        run("games", "export", "--to", "transcript", "--player", "Ada").stdout == "f5d6c3\nf5f6\n"
    )
    run("games", "backup", "copy.sqlite")
    assert run("games", "remove", first["batch"]).stdout == "Removed 1 game.\n"
    assert Library(tmp_path / "copy.sqlite").count() == 3


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_the_first_import_at_a_terminal_asks_for_my_names(run, tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"Ada; A. Lovelace\n")
    options = {"capture_output": False, "stdin": terminal, "stdout": terminal, "timeout": 60}
    run("games", "import", "club.pgn", **options)
    run("games", "import", "club.pgn", **options)  # which would wait for ever if it asked again

    assert os.read(keyboard, 5000).count(b"Under which names") == 1
    assert Library(tmp_path / "home" / "games.sqlite").my_names == ["Ada", "A. Lovelace"]
    os.close(keyboard)
    os.close(terminal)
