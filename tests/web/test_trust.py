"""What the server refuses, whoever asks."""

import psutil
import pytest


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.rebound.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_request_in_another_sites_name_is_refused(api, headers):
    before = api.ok("games")["total"]

    assert api.get("games", headers=headers).status_code == 403
    assert api.post("othello/games", json={"seats": [{}, {}]}, headers=headers).status_code == 403
    assert api.ok("games")["total"] == before


def test_the_pages_own_requests_and_links_to_it_are_answered(api, server):
    name = f"localhost:{server.port}"
    page = api.get(server.url, headers={"Sec-Fetch-Site": "cross-site"})

    assert api.get("games", headers={"Host": name, "Origin": f"http://{name}"}).is_success
    assert page.headers["content-security-policy"].startswith("default-src 'self'")


def test_the_server_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()

    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize("game", ["othello", "stratego"])
def test_no_request_can_name_a_program_or_a_file(api, game, tmp_path):
    bot, mark = tmp_path / "bot.py", tmp_path / "ran"
    bot.write_text(f"open({str(mark)!r}, 'w')")
    state = api.new_game(game, None, "random")
    specs = [
        f"python:path={bot},class=Bot",
        *(f"{way}:cmd={bot}" for way in ("gtp", "nboard", "ucc")),
    ]

    for spec in specs:
        seats = [{}, {"player": spec}]
        for path, body in [
            (f"{game}/games", {"seats": seats}),
            (f"games/{state['id']}/seats", {"revision": 0, "seats": seats}),
            (f"games/{state['id']}/hint", {"revision": 0, "player": spec}),
        ]:
            answer = api.post(path, json=body)
            assert (answer.status_code, answer.json()["error"][:7]) == (400, "unknown")
    assert not mark.exists()


def test_a_position_is_never_read_from_a_file(api, tmp_path):
    (tmp_path / "game.txt").write_text("f5d6")

    assert (
        api.post("othello/position", json={"position": str(tmp_path / "game.txt")}).status_code
        == 400
    )


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("othello/position", {"position": " " * 2**20}, 413, "limit of 1 MB"),
        ("othello/position", {"position": "f5" * 1001}, 400, "at most 2000"),
        ("othello/compare", {"depth": 10}, 400, "depth must be at most 9"),
        ("othello/games", {"seats": [{}, {"player": "mcts", "time": 601}]}, 400, "600"),
        ("othello/games", {"seats": [{}, {"player": "minimax:depth=999"}]}, 400, "at most"),
    ],
)
def test_input_past_a_limit_is_refused(api, path, body, status, message):
    answer = api.post(path, json=body)

    assert answer.status_code == status
    assert message in answer.json()["error"]
