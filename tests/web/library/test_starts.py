"""Games that start from a named opening, from a list, or with the bot held to a line."""

import pytest
from playwright.sync_api import expect

from outflank.store import Library
from tests.web.harness import upload

XOT = "f5d6c4d3c2b3b4b5"


def given(server, game):
    return Library(server.home / "games.sqlite").record(game["id"]).given


def test_a_named_opening_is_given(api, server):
    game = api.new_game("othello", opening="tiger")
    assert (game["board"]["transcript"], game["board"]["opening"]) == ("f5d6c3d3c4", "Tiger")
    assert given(server, game) == 5


def test_moves_are_given_for_as_long_as_they_keep_to_the_line(api, server):
    game = api.new_game("othello", None, "random", line="Stephenson")
    for move in ("c4", "f6"):
        game = api.reply(api.command(game, "moves", move=move))
    assert (game["board"]["transcript"], given(server, game)) == ("c4e3f6e6", 4)

    game = api.command(api.command(game, "seek", ply=2), "moves", move="f5")
    assert (game["board"]["line"], given(server, game)) == ({"kept": 2, "move": "f6"}, 2)
    api.post(
        f"games/{game['id']}/details",
        json={"revision": game["revision"], "tags": {"HeldLine": "?"}},
    )
    assert api.get(f"games/{game['id']}").json()["board"]["line"] is None


@pytest.mark.parametrize(
    ("start", "error"),
    [
        ({"opening": "Tigre"}, "did you mean Tiger?"),
        ({"opening": "Tiger", "random_opening": True}, "not both"),
        ({"line": "Tiger", "seats": [{}, {}]}, "only a bot"),
        ({"line": ""}, "at least one move"),
        ({"xot": True}, "choose your copy"),
    ],
)
def test_a_start_that_cannot_be_is_refused(api, start, error):
    answer = api.post("othello/games", json={"seats": [{}, {"player": "random"}]} | start)
    assert (answer.status_code, error in answer.json()["error"]) == (400, True)


@pytest.mark.browser
def test_the_form_keeps_my_list_and_holds_the_bot(phone):
    def open_form(kind):
        phone.get_by_role("button", name="New game").click()
        phone.get_by_role("radio", name=kind, exact=True).check()

    phone.goto("/#/othello/new?vs=random")
    open_form("Random opening")
    phone.get_by_label("Drawn from").select_option("My XOT list")
    phone.get_by_label("Your copy of the list").set_input_files(upload("xot.txt", "f5a1"))
    expect(phone.get_by_role("dialog").get_by_role("alert")).to_contain_text("a1")
    phone.get_by_label("Your copy of the list").set_input_files(upload("xot.txt", XOT))
    expect(phone.get_by_label("Drawn from")).to_contain_text("of 1 opening")
    phone.get_by_role("button", name="Start the game").click()
    expect(phone.get_by_role("button", name="Move 8, white b5")).to_be_visible()

    open_form("Named opening")
    phone.get_by_role("combobox", name="Opening").select_option("Rose")
    phone.get_by_role("radio", name="Play White").check()
    phone.get_by_role("switch", name="Play the moves out").check()
    phone.get_by_role("button", name="Start the game").click()
    expect(phone.get_by_text("The bot is keeping to the line.")).to_be_visible()
    expect(phone.get_by_role("button", name="Move 1, black f5")).to_be_visible()
