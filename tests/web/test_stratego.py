"""Stratego through HTTP, and above all what it keeps from the browser."""

import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from outflank import stratego
from outflank.store import Seat, Store
from outflank.stratego import BLUE, RED, Rules, formats
from outflank.stratego.roster import ROSTER
from outflank.web.games.session import GameSession
from tests.web.armies import LINE, WALLED_IN, exchanged, quiet_game, random_game, save

PLAYERS = [name for name, kind in ROSTER.classes().items() if not kind.outside]
READERS = [name for name in PLAYERS if name != "random"]


def everything_sent(api, game_id):
    """The bytes of every answer that the page can get about a game without changing it."""
    game, hint = f"games/{game_id}", {"revision": 0, "player": "easy:seed=1"}
    paths = [game, f"{game}?ply=7", "games", f"{game}/formats", f"stratego/{game}/read"]
    paths += [f"stratego/{game}/read?ply=20"]
    paths += [f"{game}/export/{name}" for name in formats.CATALOGUE.formats]
    paths += [f"{game}/export/pgn?view={side}" for side in ("red", "blue")] + [f"{game}/details"]
    paths += [f"stratego/{game}/guesses"]
    answers = [api.get(path).content for path in paths]
    answers += [api.post(f"stratego/{game}/bluffs", json={}).content]
    answers += [api.post(f"stratego/{game}/guesses/compare").content]
    for square in api.ok(game)["board"]["pieces"]:  # the reasons for refusing moves
        answers += [api.post(f"{game}/moves", json={"revision": 0, "move": f"{square}-c5"}).content]
    thought = api.search(f"{game}/hint", hint)
    return [*answers, thought | {"seconds": 0}]


@pytest.mark.parametrize("bot", PLAYERS)
def test_no_byte_sent_depends_on_the_bots_hidden_ranks(api, server, bot):
    game = random_game(seed=3, plies=80)
    game_id = save(server, game, None, bot)
    before = everything_sent(api, game_id)

    with closing(sqlite3.connect(server.home / "games.sqlite", isolation_level=None)) as store:
        [start] = store.execute("SELECT start FROM games WHERE id = ?", [game_id]).fetchone()
        other = start.replace(
            game.blue.line, (blue := exchanged(game, BLUE, random.Random(0))).line
        )
        store.execute("UPDATE games SET start = ?, seed = 99 WHERE id = ?", [other, game_id])

    assert blue != game.blue
    assert everything_sent(api, game_id) == before
    shown = api.command(api.ok(f"games/{game_id}"), "resign")["board"]["pieces"]
    for piece in (piece for piece in shown.values() if piece["side"] == "blue"):
        assert piece["rank"] == blue.line[99 - stratego.Square.parse(piece["origin"])]


@pytest.mark.parametrize("bot", PLAYERS)
@pytest.mark.parametrize("army", stratego.ARMIES)
def test_a_bot_plays_each_army_and_sends_nothing_but_its_move(api, bot, army):
    seats = [{"player": bot, "time": 0.02}, {}]
    state = api.ok("stratego/games", {"seats": seats, "army": army})
    [event] = api.events(f"games/{state['id']}/reply", {"revision": 0})

    assert event["result"] == {"state": api.ok(f"games/{state['id']}"), "thought": None}
    assert event["result"]["state"]["ply"] == 1
    assert sum(state["board"]["armies"]["red"].values()) == sum(stratego.ARMIES[army])


def test_a_live_game_cannot_be_opened_up_or_taken_back(api):
    state = api.new_game("stratego", None, "random")
    path, bots = f"games/{state['id']}", [{"player": "random"}] * 2

    for action, fields in [
        ("seats", {"seats": bots}),
        ("seats", {"seats": [{}, {}]}),
        ("seek", {"ply": 0}),
    ]:
        assert api.post(f"{path}/{action}", json={"revision": 0} | fields).status_code == 400
    assert api.ok(path) == state
    assert {
        piece["rank"] for piece in state["board"]["pieces"].values() if piece["side"] == "blue"
    } == {None}


@pytest.mark.parametrize("bot", READERS)
def test_the_read_is_the_bots_own_distribution(api, server, bot):
    game = random_game(seed=5, plies=60)
    sent = api.ok(f"stratego/games/{save(server, game, None, bot)}/read")["ranks"]

    expected = stratego.player(bot).read(game.view(BLUE))
    assert len(sent) == sum(game.remaining(RED).values())
    for square, chances in expected.items():
        assert sent[str(game[square].origin)] == {str(rank): p for rank, p in chances.items()}


def test_a_terminal_game_against_an_outside_bot_can_be_looked_at(api, server):
    game, seats = quiet_game(0), (Seat("You"), Seat("UCC bot", "ucc"))
    session = GameSession.begin(Store(server.home / "games.sqlite"), "stratego", game, seats)
    session.resign()

    assert api.ok(f"stratego/games/{session.saved.id}/read") == {"ranks": {}, "readers": {}}


def test_a_refused_move_says_why(api, server):
    game = quiet_game(0)
    game.extend(["a4-a5", "j7-j6", "a5-a4", "j6-j7", "a4-a5", "i7-i6"])
    answer = api.post(
        f"games/{save(server, game, None, 'random')}/moves", json={"revision": 0, "move": "a5-a4"}
    )

    assert "two-square rule" in answer.json()["error"]


def test_a_near_draw_is_counted_down_and_then_declared(api, server):
    far, near = (api.ok(f"games/{save(server, quiet_game(n), None, 'random')}") for n in (150, 200))
    drawn = api.command(near, "moves", move=str(quiet_game(201).moves[-1]))

    assert far["board"]["warning"] == ""
    assert near["board"]["warning"] == "A draw after 1 more move without a battle."
    assert drawn["result"]["text"] == "Draw: too many moves passed without a battle"


def test_move_1500_sends_no_more_than_move_100(api, server):
    rules = replace(Rules(), max_quiet=None)
    early, late = (
        api.get(f"games/{save(server, quiet_game(n, rules), None, 'random')}") for n in (100, 1500)
    )
    state = api.command(late.json(), "moves", move=str(quiet_game(1501, rules).moves[-1]))

    assert len(late.content) < 1.05 * len(early.content)
    assert api.reply(state)["ply"] == 1502


def test_formations_differ_and_only_a_legal_army_is_played(api):
    first, second = (api.ok("stratego/formation")["line"] for _ in range(2))
    seats = [{"player": "random"}, {}]
    pieces = api.ok("stratego/games", {"seats": seats, "setup": first})["board"]["pieces"]
    refused = api.post("stratego/games", json={"seats": seats, "setup": first.replace("2", "M")})

    assert first != second
    assert (pieces["j10"]["rank"], pieces["a7"]["rank"]) == (first[0], first[39])
    assert "Marshal 9 instead of 1" in refused.json()["error"]


def test_an_army_with_no_legal_move_is_refused(api):
    game = {"seats": [{"player": "random"}, {}], "setup": WALLED_IN}

    assert "no legal move" in api.post("stratego/games", json=game).json()["error"]
    for line, playable in ((LINE, True), (WALLED_IN, False)):
        assert api.events("stratego/check", {"line": line})[0]["report"]["playable"] is playable
