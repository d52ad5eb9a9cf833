"""Notes in a game with a friend."""

import pytest

from outflank.cli.terminal import play_on
from outflank.store import Store
from outflank.web.failures import Forbidden
from tests.web.sharing.people import Friends
from tests.web.test_guesses import mark


def test_notes_never_reach_the_opponent_even_after_the_game(shared):
    friends, strangers = Friends(shared, "stratego"), Friends(shared, "stratego")
    host, guest, game_id = friends.host, friends.guest, friends.state()["id"]
    path = f"stratego/games/{game_id}/guesses"

    def hosts_view():
        return friends.state(), host.ok(path), host.get(f"games/{game_id}/export/pgn").content

    before = hosts_view()
    assert mark(guest, game_id, "a4", "M").is_success
    assert hosts_view() == before
    assert mark(host, game_id, "a4", "F").status_code == 400  # their own piece
    assert mark(host, game_id, "a7", "2").is_success
    assert strangers.guest.get(path).status_code == 403
    assert [who.post(f"{path}/compare").status_code for who in (host, guest)] == [400, 400]

    with pytest.raises(Forbidden):
        play_on(Store(shared.home / "games.sqlite"), "stratego", game_id, seed=None)

    guest.command(friends.state(), "resign")
    for who, notes in (host, {"a7": "2"}), (guest, {"a4": "M"}):
        assert who.ok(path) == notes
        assert {it["square"]: it["guess"] for it in who.search(f"{path}/compare", {})} == notes
