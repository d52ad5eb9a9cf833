"""The server under kills, a full disk, a bad store, a busy port and a twin."""

import os
import random
import signal
import socket
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import psutil
import pytest

from tests.processes import is_gone, wait_until
from tests.web.harness import Api, Server, wait_for_engines

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("OUTFLANK_TEST_KILLS", 2))


def serve(outflank, home, *arguments):
    return outflank(
        "serve", "--no-browser", *arguments, env=os.environ | {"OUTFLANK_HOME": str(home)}
    )


def play_until_cut_off(api, acknowledged):
    """Play game after game, keeping each one's last acknowledged state."""
    with suppress(httpx.TransportError):
        while True:
            state = api.new_game("othello")
            while not state["result"]:
                acknowledged[state["id"]] = state
                state = api.command(state, "moves", move=min(state["board"]["legal"]))


def test_a_killed_server_loses_no_acknowledged_move(tmp_path):
    rng, acknowledged = random.Random(1), {}
    for last_round in [False] * KILLS + [True]:
        with Server(tmp_path / "home") as server, Api(server) as api:
            # Each round checks what the last kill could have touched, and the last one everything.
            for game, before in list(acknowledged.items())[0 if last_round else -5 :]:
                after = api.ok(f"games/{game}")
                assert after["board"]["moves"][: before["ply"]] == before["board"]["moves"]
                assert after["revision"] - before["revision"] in (0, 1)
            if not last_round:
                state = api.new_game("othello")
                acknowledged[state["id"]] = state
                threading.Timer(rng.uniform(0.05, 0.3), server.process.kill).start()
                play_until_cut_off(api, acknowledged)

    assert any(state["ply"] for state in acknowledged.values())


def test_two_servers_share_a_store_and_one_of_two_rival_moves_wins(api, server):
    with Server(server.home) as twin, Api(twin) as other, ThreadPoolExecutor(2) as pool:
        other.ok("othello/position", {})
        for _ in range(10):
            path = f"games/{api.new_game('othello')['id']}"
            rivals = [
                pool.submit(client.post, f"{path}/moves", json={"revision": 0, "move": move})
                for client, move in ((api, "f5"), (other, "c4"))
            ]
            won, lost = sorted((rival.result() for rival in rivals), key=lambda it: it.status_code)

            assert (won.status_code, lost.status_code) == (200, 409)
            assert api.ok(path) == other.ok(path) == won.json()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_full_disk_refuses_a_move_and_play_goes_on_once_there_is_room(tmp_path):
    with Server(tmp_path / "home") as server, Api(server) as api:
        state = api.new_game("othello", None, "random")
        wait_for_engines(server)
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1000, usual[1]))
        answer = api.post(f"games/{state['id']}/moves", json={"revision": 0, "move": "f5"})

        assert answer.status_code == 503
        assert "full" in answer.json()["error"]
        assert api.ok(f"games/{state['id']}") == state
        answer = api.post("import", content="f5d6")
        assert answer.status_code == 503
        assert api.ok("games")["total"] == 1
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert api.command(state, "moves", move="f5")["ply"] == 1


@pytest.mark.parametrize("game", ["othello", "stratego"])
@pytest.mark.parametrize("damage", ["moves = x'0000', session = NULL", "start = '{'"])
def test_a_damaged_game_says_so(api, server, game, damage):
    state = api.new_game(game, None, "random")
    with closing(sqlite3.connect(server.home / "games.sqlite", isolation_level=None)) as store:
        store.execute(f"UPDATE games SET {damage} WHERE id = ?", [state["id"]])
    answer = api.get(f"games/{state['id']}")
    api.delete(f"games/{state['id']}")

    assert answer.status_code == 503
    assert f"game {state['id']} is damaged" in answer.json()["error"]


def test_a_damaged_store_stops_the_server_with_one_line(outflank, tmp_path):
    (tmp_path / "games.sqlite").write_text("not a database, but long enough to have a header")
    result = serve(outflank, tmp_path, "--port", 0)

    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "games.sqlite is damaged" in result.stderr


def test_a_named_port_that_is_busy_is_an_error(outflank, server, tmp_path):
    result = serve(outflank, tmp_path, "--port", server.port)

    assert result.returncode == 1
    assert result.stderr == f"outflank: cannot listen on port {server.port}: it is in use\n"


def test_the_usual_port_gives_way_to_the_next_free_one(monkeypatch):
    from outflank.web import server

    with socket.create_server((server.HOST, 0)) as busy:
        monkeypatch.setattr(server, "USUAL_PORT", busy.getsockname()[1])
        with server.listen(None) as [listener]:
            assert 0 < listener.getsockname()[1] - server.USUAL_PORT < server.PORTS_TRIED
            assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_the_server_in_the_middle_of_a_search(tmp_path):
    with Server(tmp_path / "home") as server, Api(server) as api:
        children = psutil.Process(server.process.pid).children()
        state = api.ok("othello/games", {"seats": [{"player": "mcts", "time": 600}, {}]})
        with api.stream("POST", f"games/{state['id']}/reply", json={"revision": 0}) as answer:
            next(lines := answer.iter_lines())
            server.process.send_signal(signal.SIGINT)

            assert all(line.startswith('{"report"') for line in lines)
        assert server.process.wait(60) == 130
        wait_until(lambda: all(map(is_gone, children)))
