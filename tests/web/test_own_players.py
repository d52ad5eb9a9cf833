"""`outflank serve --player`: bots and engines that the command line puts in the page."""

import pytest

from outflank.core.errors import BadInput
from outflank.web import engines
from tests.peers import python_command
from tests.web.harness import Api, Server

BOT = """
class First:
    def choose(self, position, limit):
        return position.legal_moves[0]

class Faulty:
    def choose(self, position, limit):
        raise ValueError("my Flag is on a1")
"""
UCC = python_command("-m", "outflank", "engine", "ucc", "--player", "random", "--rules", "isf")


@pytest.mark.slow
def test_named_players_are_opponents_and_no_request_names_their_files(tmp_path):
    (bot := tmp_path / "bot.py").write_text(BOT)
    named = f"othello/My bot=python:path={bot},class=First", f"Bad=python:path={bot},class=Faulty"
    flags = [f"--player={it}" for it in (*named, f"Piped=ucc:cmd={UCC}")]
    with Server(tmp_path / "home", flags=flags) as server, Api(server) as api:
        othello, stratego = (api.get(f"players/{game}") for game in ("othello", "stratego"))
        assert [it["name"] for it in othello.json()["players"][-2:]] == ["My bot", "Bad"]
        assert [it["name"] for it in stratego.json()["players"][-2:]] == ["Bad", "Piped"]
        assert "bot.py" not in othello.text + stratego.text
        for spec in ("My bot:path=other.py", "python:path=bot.py", "Piped"):
            assert (
                api.post("othello/games", json={"seats": [{}, {"player": spec}]}).status_code == 400
            )

        state = api.reply(api.new_game("othello", "My bot", None))
        assert (state["players"][0], state["board"]["last"]) == ("My bot", "d3")

        state = api.new_game("stratego", "Piped", "random")  # which needs one program throughout
        for _ in range(5):
            state = api.reply(state)
        assert (state["ply"], state["result"]) == (5, None)

        # What went wrong is told at once only where it can give no rank away.
        [open_fault] = api.events(
            f"games/{api.new_game('othello', 'Bad')['id']}/reply", {"revision": 0}
        )
        assert open_fault["error"].startswith("Bad raised ValueError")
        hidden = api.search(f"games/{api.new_game('stratego', 'Bad')['id']}/reply", {"revision": 0})
        assert hidden["state"]["result"]["text"] == "Blue wins: Red forfeited"
        assert "my Flag is on a1" in hidden["fault"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("python:path=bot.py", "NAME=SPEC"),
        ("Greedy=random", "has a player called 'Greedy' already"),
        ("Mine=python:path=missing.py", "there is no file"),
        ("stratego/Mine=champion", "unknown Stratego player"),
    ],
)
def test_a_bad_one_is_refused_before_the_server_starts(text, message):
    with pytest.raises(BadInput, match=message):
        engines.add_own_player(text)
