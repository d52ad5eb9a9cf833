"""Games between the owner and a guest, through HTTP."""

import json
import random
import re
import sqlite3
from contextlib import closing, contextmanager

import pytest

from outflank.core.errors import BadInput
from outflank.store import Library
from outflank.stratego import BLUE, RED, formats
from tests.web.armies import LINE, WALLED_IN, exchanged, random_game
from tests.web.harness import Api, Server
from tests.web.sharing.people import FRIENDS_ADDRESS, Friends

QUERIES = ("ply", 7), ("ply", 8), ("view", "red"), ("view", "blue")


@contextmanager
def pushes(client, path):
    """Yield a function that waits for a pushed line of which something holds."""
    with client.stream("GET", f"{path}/events") as answer:
        events = map(json.loads, answer.iter_lines())
        yield lambda holds: next(it for it in events if "error" in it or holds(it["report"]))


def test_moves_and_offers_are_pushed_and_a_rematch_swaps_the_sides(shared):
    friends = Friends(shared, "othello")
    host, guest, path = friends.host, friends.guest, friends.path
    with pushes(guest, path) as pushed:
        assert pushed(lambda it: True)["report"]["side"] == 1
        assert host.ok(path)["online"]
        first = friends.state()
        early = guest.post(f"games/{first['id']}/moves", json={"revision": 0, "move": "f5"})
        assert early.json() == {"error": "it is Ada's turn"}
        friends.play("f5")
        assert pushed(lambda it: it["state"]["ply"])["report"]["state"] == friends.state(guest)

        host.ok(f"{path}/draw", {})
        pushed(lambda it: it["draw"] == [0])
        friends.play("d6")  # which declines it
        assert guest.ok(f"{path}/draw", {})["draw"] == [1]
        assert friends.play()["result"] is None
        assert host.post(f"{path}/rematch", json={}).status_code == 400
        assert host.ok(f"{path}/draw", {})["state"]["result"]["text"] == "Draw: both sides agreed"

        assert guest.ok(f"{path}/rematch", {})["rematch"] == [1]
        assert host.ok(f"{path}/rematch", {"agree": False})["rematch"] == []
        for who in (host, guest):
            who.ok(f"{path}/rematch", {})
        again = pushed(lambda it: it["state"]["id"] != first["id"])["report"]["state"]
        assert (again["side"], again["players"]) == (0, ["Bo", "Ada"])

        host.delete(path)
        assert pushed(lambda it: False)["status"] == 401
    assert Library(shared.home / "games.sqlite").my_plies(first["id"]) == [0]


def test_a_guest_can_neither_take_a_move_back_nor_start_a_game(shared):
    friends = Friends(shared, "othello")
    state = friends.play("f5", "d6", "c3")
    path, back = f"games/{state['id']}", {"revision": state["revision"], "ply": 1}

    assert friends.guest.post(f"{path}/moves", json=back | {"move": "f6"}).status_code == 400
    assert friends.guest.post(f"{path}/resign", json=back).status_code == 400
    over = friends.host.command(state, "resign")  # out of turn
    assert over["result"]["text"] == "White wins: Black resigned"
    back["revision"] = over["revision"]
    assert friends.guest.post(f"{path}/moves", json=back | {"move": "f6"}).status_code == 400
    assert friends.host.ok(f"{path}/moves", back | {"move": "f6"})["invitation"] is None


@pytest.mark.parametrize("game", ["othello", "stratego"])
def test_the_owner_gets_no_help_and_changes_nothing_until_it_ends(shared, owner, game):
    state = Friends(shared, game).state()
    path, body = f"games/{state['id']}", {"revision": 0}
    bot = {"seats": [{"player": "random"}, {}]}

    for action, more in [("hint", {}), ("reply", {}), ("seats", bot), ("seek", {"ply": 0})]:
        assert owner.post(f"{path}/{action}", json=body | more).status_code == 403
    with pytest.raises(BadInput, match="until it ends"):
        Library(shared.home / "games.sqlite").review(state["id"])


def test_armies_are_handed_in_unseen_and_can_be_taken_back(shared):
    friends = Friends(shared, "stratego", armies=())
    army, line = f"{friends.path}/army", LINE.replace(" ", "")

    for bad in (WALLED_IN, friends.guest.ok("stratego/formation?army=duel")["line"], "F"):
        assert friends.guest.post(army, json={"line": bad}).status_code == 400
    assert friends.guest.ok(army, {"line": LINE})["setup"] == line
    assert friends.host.ok(friends.path)["ready"] == [False, True]
    assert line not in friends.host.get(friends.path).text + friends.host.get("invitations").text
    friends.guest.ok(army, {"line": None})
    assert friends.host.ok(army, {"line": LINE})["state"] is None
    assert friends.guest.ok(army, {"line": LINE})["state"]["ply"] == 0
    assert friends.host.post(army, json={"line": LINE}).status_code == 409


def everything_sent(server, friends, who):
    """The bytes of every answer that changes nothing, from any route that names the game."""
    state = friends.state(who)
    ids = {"game_id": state["id"], "invitation_id": friends.invitation["id"], "game": "stratego"}
    urls = ["games", "invitations", "export/pgn?player=Cy"]
    for path, methods in friends.host.ok("openapi.json")["paths"].items():
        if (
            "get" in methods
            and re.search(r"\{(game|invitation)_id\}", path)
            and "events" not in path
        ):
            url = path.format(format="pgn", **ids)
            taken = {it["name"] for it in methods["get"]["parameters"]}
            urls += [url, *(f"{url}?{name}={it}" for name, it in QUERIES if name in taken)]
    urls += [f"games/{state['id']}/export/{name}" for name in formats.CATALOGUE.formats]
    answers = {url: who.get(url).content for url in urls}
    for square in list(state["board"]["pieces"])[30:50]:  # the reasons for refusing moves
        body = {"revision": state["revision"], "move": f"{square}-c5"}
        answers[square] = who.post(f"games/{state['id']}/moves", json=body).content
    if who is friends.host:
        answers["library"] = Library(server.home / "games.sqlite").record(state["id"])
    return answers


@pytest.mark.parametrize(("hidden", "plies"), [(BLUE, 21), (RED, 21)])
def test_no_byte_sent_to_a_seat_depends_on_the_other_sides_hidden_ranks(shared, hidden, plies):
    game = random_game(seed=3, plies=plies)
    friends = Friends(shared, "stratego", [it.line for it in game.setups], name="Cy")
    game_id = friends.play(*game.moves)["id"]
    who = friends.host if hidden is BLUE else friends.guest
    before = everything_sent(shared, friends, who)

    army, other = game.setups[hidden], exchanged(game, hidden, random.Random(0))
    with closing(sqlite3.connect(shared.home / "games.sqlite", isolation_level=None)) as store:
        update = "UPDATE games SET start = replace(start, ?, ?) WHERE id = ?"
        store.execute(update, [army.line, other.line, game_id])

    assert other != army
    assert everything_sent(shared, friends, who) == before
    who.command(friends.state(who), "resign")
    assert other.line in friends.host.get(f"games/{game_id}/export/line").text


@pytest.mark.slow
def test_a_killed_server_loses_no_seat_no_army_and_no_time(tmp_path):
    flags = ["--host", FRIENDS_ADDRESS]
    with Server(tmp_path / "home", flags=flags) as server:
        playing = Friends(server, "othello", clock={"base": 600, "increment": 5})
        before = playing.play("f5", "d6", "c3")
        arranging = Friends(server, "stratego", armies=[LINE])
        server.process.kill()
    with Server(tmp_path / "home", server.port, flags=flags) as again:
        after = playing.state(playing.guest)

        assert Api(again, server.secret).ok("visitor")["owner"]
        assert after["board"] == before["board"]
        assert after["clock"]["running"] == 1
        assert after["clock"]["left"][0] == before["clock"]["left"][0]
        assert 599.7 < after["clock"]["left"][1] <= 600  # a restart takes longer
        assert arranging.guest.ok(f"{arranging.path}/army", {"line": LINE})["started"]
