"""Who may do what on a shared server."""

import asyncio
import re
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest

from outflank.core.errors import OutflankError
from outflank.web import access, server, sharing
from outflank.web.failures import Exhausted
from tests.web.harness import Api
from tests.web.positions import WIPE_OUT
from tests.web.sharing.people import FRIENDS_ADDRESS, Friends, holder, secret_of

ANY_LINK = {"GET /visitor", "POST /qr"}
READER = {"GET /games/{game_id}/review", "GET /games/{game_id}/tree"}
ANY_GUEST = {"GET /stratego/formation", "POST /stratego/check"}
INVITED = {"GET /invitations/{invitation_id}", "POST /invitations/{invitation_id}/accept"}
SEATED = {
    "GET /invitations/{invitation_id}/events",
    *(f"POST /invitations/{{invitation_id}}/{it}" for it in ("army", "draw", "rematch")),
    "GET /games/{game_id}",
    *(f"POST /games/{{game_id}}/{it}" for it in ("moves", "resign", "review")),
    *(f"{method} /stratego/games/{{game_id}}/guesses" for method in ("GET", "POST")),
    "POST /stratego/games/{game_id}/guesses/compare",
}
"""With the sets above, all that is open to others. Any other route must be the owner's alone."""


def opened(client, routes, **ids):
    """Return the routes that let a client in. The body is one that none of them can act on."""
    found = set()
    for route in routes:
        method, path = route.split()
        path = re.sub(r"\{(\w+)\}", lambda name: str(ids.get(name[1], 10**6)), path)
        with client.stream(method, path, json=[]) as answer:
            assert answer.status_code < 500, route
            found |= set() if answer.status_code in (401, 403) else {route}
    return found


def test_every_route_as_a_stranger_a_guest_and_the_owner(shared, owner):
    paths = owner.ok("openapi.json")["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    routes.add("GET /openapi.json")
    mine, theirs = Friends(shared, "othello"), Friends(shared, "othello")
    ids = {"game_id": mine.state()["id"], "invitation_id": mine.invitation["id"]}
    waiting = owner.ok("invitations", {"game": "stratego"})
    shown = owner.ok("othello/games", {"seats": [{}, {}], "position": WIPE_OUT})["id"]
    reader = Api(shared, secret_of(owner.ok(f"games/{shown}/link", {})))

    assert opened(Api(shared), routes, **ids) == set()
    assert opened(Api(shared, "x" * 22), routes, **ids) == set()
    assert opened(holder(shared, mine.invitation), routes, **ids) == set()  # it has been used
    assert opened(reader, routes, **ids) == ANY_LINK
    assert opened(reader, routes, game_id=shown) == ANY_LINK | READER
    assert opened(theirs.guest, routes, **ids) == ANY_LINK | ANY_GUEST
    newcomer = opened(holder(shared, waiting), routes, **ids | {"invitation_id": waiting["id"]})
    assert newcomer == ANY_LINK | ANY_GUEST | INVITED
    mine.guest.command(mine.state(), "resign")
    assert opened(mine.guest, routes, **ids) == ANY_LINK | READER | ANY_GUEST | INVITED | SEATED
    routes.remove("POST /owner-link")  # which would shut the owner out of the rest
    assert opened(owner, routes) == routes


def test_an_invitation_is_used_once_and_the_owner_never_sees_the_seats_secret(shared, owner):
    invitation = owner.ok("invitations", {"game": "othello"})
    path, (first, second) = (
        f"invitations/{invitation['id']}",
        (holder(shared, invitation) for _ in "12"),
    )
    bare = Api(shared, secret_of(invitation["link"]))

    assert [who.post(f"{path}/accept", json={}).status_code for who in (owner, bare)] == [400, 400]
    accepted = first.ok(f"{path}/accept", {"name": " Bo\x1b "})
    assert accepted["guest"] == "Bo"
    assert first.ok(f"{path}/accept", {"name": "Again"}) == accepted  # as after a lost answer
    for late in (second, bare):
        assert "used already" in late.post(f"{path}/accept", json={}).json()["error"]
    seat = first.headers["authorization"].partition(".")[2]
    assert seat not in owner.get(path).text + owner.get("invitations").text
    assert not any(seat.encode() in file.read_bytes() for file in shared.home.iterdir())


def test_each_kind_of_secret_can_be_revoked(shared, owner):
    friends = Friends(shared, "othello")
    game = friends.state()["id"]
    assert owner.post(f"games/{game}/link").status_code == 400  # not before it is over

    assert owner.delete(friends.path).is_success
    assert friends.guest.get(f"games/{game}").status_code == 401
    assert owner.ok(f"games/{game}")["result"]["text"] == "White wins: Black left the game"

    link = owner.ok(f"games/{game}/link", {})
    assert [it["link"] for it in owner.ok("links") if it["id"] == game] == [link]
    assert Api(shared, secret_of(link)).ok("visitor")["game"] == game
    assert owner.delete(f"games/{game}/link").is_success
    assert Api(shared, secret_of(link)).get("visitor").status_code == 401

    shared.secret = owner.ok("owner-link", {}).partition("=")[2]
    assert owner.get("games").status_code == 401
    assert Api(shared, shared.secret).get("games").is_success
    assert stat.S_IMODE((shared.home / sharing.SECRET_FILE).stat().st_mode) == 0o600


def test_it_listens_where_it_was_told_and_works_behind_a_proxy(shared, owner):
    sockets = psutil.Process(shared.process.pid).net_connections()
    proxied = {"Host": "games.example", "Origin": "https://games.example"}

    assert {it.laddr.ip for it in sockets if it.status == "LISTEN"} == {
        "127.0.0.1",
        FRIENDS_ADDRESS,
    }
    assert owner.ok("visitor")["addresses"] == [f"http://{FRIENDS_ADDRESS}:{shared.port}/"]
    assert owner.get("games", headers=proxied).is_success
    assert owner.get("games", headers={"Origin": "https://games.example"}).status_code == 403


def test_only_running_private_networks_are_shared_on(monkeypatch):
    networks = {"lo": "127.0.0.1", "docker": "172.17.0.1", "wifi": "192.168.1.5", "wan": "8.8.8.8"}
    networks |= {"unplugged": "10.0.0.2", "unconfigured": "169.254.3.4"}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=it)] for name, it in networks.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in networks}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    assert server.hosts(None, share=True) == ["192.168.1.5", "172.17.0.1"]
    del addresses["wifi"], addresses["docker"]
    with pytest.raises(OutflankError, match="--host"):
        server.hosts(None, share=True)


def test_a_guests_time_with_the_engines_runs_out_and_comes_back(monkeypatch):
    now = SimpleNamespace(monotonic=lambda: now.seconds, seconds=0.0)
    monkeypatch.setattr(access, "time", now)
    ration = access.Ration(counted=0.0)

    def run(work):  # on a thread, since Playwright may be running this one's loop
        with ThreadPoolExecutor() as pool:
            pool.submit(asyncio.run, work).result()

    async def search(seconds):
        async with ration.spend(access.Cost.LONG):
            now.seconds += seconds

    run(search(400))
    with pytest.raises(Exhausted):
        run(search(1))
    now.seconds += 3600
    run(search(1))
