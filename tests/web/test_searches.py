"""Searches stream, stop when nobody listens, and leave room for each other."""

import json
from contextlib import ExitStack

from tests.web.harness import Api, wait_until_busy, wait_until_idle

ENDLESS = {"player": "mcts", "time": 600}


def endless_reply(api):
    state = api.ok("othello/games", {"seats": [ENDLESS, {}]})
    return state, api.stream("POST", f"games/{state['id']}/reply", json={"revision": 0})


def test_a_search_reports_as_it_goes_and_stops_when_its_request_closes(api, server):
    state, request = endless_reply(api)

    with request as answer:
        lines = answer.iter_lines()
        first, second = (json.loads(next(lines))["report"] for _ in range(2))
        wait_until_busy(server)
    wait_until_idle(server)

    assert second["nodes"] > first["nodes"] > 0
    assert api.ok(f"games/{state['id']}") == state, "a search cut short must not move"


def test_a_quick_move_is_answered_during_long_searches(api, server):
    with ExitStack() as searches, Api(server) as patient:
        for _ in range(5):
            searches.enter_context(endless_reply(patient)[1])

        assert api.reply(api.new_game("othello", "greedy"))["ply"] == 1


def test_a_reply_to_a_game_that_has_moved_on_is_dropped(api, server):
    state = api.ok("othello/games", {"seats": [{"player": "mcts", "time": 1}, {}]})

    with (
        Api(server) as tab,
        tab.stream("POST", f"games/{state['id']}/reply", json={"revision": 0}) as answer,
    ):
        changed = api.command(state, "seats", seats=[{}, {}])
        last = json.loads(list(answer.iter_lines())[-1])

    assert last["status"] == 409
    assert api.ok(f"games/{state['id']}") == changed


def test_a_quick_move_is_answered_while_analyses_fill_their_lane(api, server):
    endless = {"weighting": {"weights": {}, "depth": 6}, "opponent": "default", "games": 400}
    with ExitStack() as searches, Api(server) as patient:
        for _ in range(6):
            searches.enter_context(patient.stream("POST", "analysis/match", json=endless))

        assert api.reply(api.new_game("othello", "greedy"))["ply"] == 1
    wait_until_idle(server)
