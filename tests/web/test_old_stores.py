"""Every later version must open the stores that earlier ones wrote. Never remake these files."""

import shutil
from pathlib import Path

import pytest

from outflank import othello
from tests.web.armies import LINE
from tests.web.harness import Api, Server

pytestmark = pytest.mark.slow


def test_a_store_of_schema_1_opens_and_its_games_go_on(tmp_path):
    (home := tmp_path / "home").mkdir()
    shutil.copy(Path(__file__).with_name("store-1.sqlite"), home / "games.sqlite")

    with Server(home) as server, Api(server) as api:
        undone, imported, live, resigned = (api.ok(f"games/{n}") for n in (1, 2, 3, 4))
        [setup] = api.ok("stratego/setups")

        assert undone["board"]["text"] == othello.Board("f5d6").position()
        assert undone["seats"][1] == {"name": "Greedy", "player": "greedy", "time": 0.5}
        assert api.command(undone, "seek", ply=4)["board"]["last"] == "d3"
        assert imported["result"]["text"] == "White wins 35–29"
        assert '[Event "Open"]' in api.get("games/2/export/pgn").text
        assert imported["seats"][0]["name"] == "Zoë"
        assert (live["board"]["pieces"]["j7"]["rank"], live["board"]["open"]) == ("6", False)
        assert api.reply(live)["ply"] == 2
        assert resigned["result"]["text"] == "Red wins: Blue resigned"
        assert (setup["name"], setup["line"]) == ("Fort", LINE.replace(" ", ""))
