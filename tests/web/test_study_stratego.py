"""Stratego's study board: what each view shows, and that a game in progress keeps its secrets."""

import random
import re

import pytest
from playwright.sync_api import expect

from outflank.store import Library
from outflank.stratego import Game, Setup, Side
from outflank.stratego.formats import Record
from tests.processes import wait_until
from tests.web.armies import LINE, exchanged, quiet_game, random_game, save
from tests.web.harness import button, pieces_of, square

ME_AGAINST_A_BOT = [{}, {"player": "random"}]


def text(game):
    return f"{Record.of(game).start_text()};{' '.join(map(str, game.moves))}"


def blue_ranks(pieces):
    return {at: it["rank"] for at, it in pieces.items() if it["side"] == "blue" and it["rank"]}


def test_a_game_in_progress_cannot_be_studied_by_any_route(api, server):
    live = save(server, quiet_game(8), None, "random")
    for answer in (
        api.get(f"games/{live}/tree"),
        api.get(f"games/{live}/tree?positions=true"),
        api.post("studies", json={"name": "A peek", "of": live}),
        api.post(f"studies/{live}/edits", json={}),
    ):
        assert answer.json() == {
            "error": "this game can be studied once it is over: until then an army is hidden"
        }

    library = Library(server.home / "games.sqlite")
    copy = api.ok(f"games/{library.add_study(library.record(live), 'From Python')}/tree")
    assert (
        blue_ranks(api.ok("stratego/study/position", {"position": copy["start"]})["pieces"]) == {}
    )


def test_the_last_position_of_a_game_is_shown_however_it_ended(api):
    endings = set()
    for seed in range(12):
        rng = random.Random(seed)
        game = Game(*(Setup.generate(2 * seed + side, "barrage") for side in Side))
        while not game.outcome():
            game.push(rng.choice(game.legal_moves))
        endings.add(game.outcome().reason)

        shown = api.ok("stratego/study/position", {"position": text(game)})
        assert shown["outcome"] == {"score": str(game.outcome())}
        assert shown["pieces"].keys() == set(map(str, game.pieces))
        assert api.ok("stratego/study/position", {"position": shown["text"]})["pieces"]
        assert api.search("stratego/study/master", {"position": text(game)}) == []
    assert len(endings) > 1


def test_master_answers_from_the_chosen_sides_view_alone(api):
    game = random_game(3, 40)
    twin = Game(game.red, exchanged(game, Side.BLUE, random.Random(0)))
    twin.extend(game.moves)

    def ask(position, side):
        return api.events("stratego/study/master", {"position": text(position), "side": side})

    (read, moves), (twins_read, _) = ask(game, "red"), ask(twin, "red")
    assert read == twins_read
    hidden = {str(at) for at, it in game.view(Side.RED).pieces.items() if it.rank is None}
    assert set(read["report"]) == hidden
    assert moves["result"][0]["move"] in map(str, game.legal_moves)
    assert ask(game, "blue")[1] == {"result": []}


def test_a_game_from_here_has_new_secrets_and_the_same_past(api, server):
    game = random_game(3, 40)
    started = [
        api.ok("stratego/study/games", {"position": text(game), "seats": ME_AGAINST_A_BOT, **more})
        for more in ({}, {"redeal": False})
    ]
    assert started[0]["board"] == started[1]["board"]
    assert api.get(f"games/{started[0]['id']}/tree").status_code == 400

    library = Library(server.home / "games.sqlite")
    for state in started:
        api.command(state, "resign")
    dealt, kept = (library.record(state["id"]) for state in started)
    assert kept.setups == game.setups
    assert dealt.setups[0] == game.red
    assert dealt.setups[1] != game.blue
    assert (dealt.moves, dealt.given) == (game.moves, 40)


@pytest.mark.browser
def test_a_finished_game_from_each_view_with_a_variation(page, server):
    game = quiet_game(4)
    game.resign("red")
    page.goto(f"/#/analysis?game={save(server, game, None, 'random')}")
    expect(page.get_by_role("group", name="Moves")).to_contain_text("Blue wins: Red resigned")
    expect(page.locator(".masthead [aria-current]")).to_have_text(["Stratego", "Study"])
    assert pieces_of(page)["h7"] == "blue Marshal"

    page.get_by_role("radio", name="Red's view").check()
    page.keyboard.press("Home")
    expect(page).to_have_url(re.compile("at=0&view=red"))
    expect(square(page, "h7")).to_have_accessible_name("h7, blue piece")
    square(page, "h7").click()
    expect(page.get_by_role("heading", name="What it takes h7 for")).to_be_visible()
    expect(page.locator(".ranking tbody tr").first).to_contain_text(re.compile(r"\d%"))

    for name in ("e4", "e7"):
        square(page, name).press("Enter")
    expect(page.locator(".variation")).to_contain_text("e4-e7")
    page.get_by_label("Comment").fill("A probe")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    page.reload()
    expect(page.get_by_label("Comment")).to_have_value("A probe")
    assert "e4" not in pieces_of(page)
    assert pieces_of(page)["h7"] == "blue piece"


@pytest.mark.browser
def test_a_position_is_set_up_and_played_on_a_phone(phone):
    phone.goto(
        f"/#/analysis/stratego?position={LINE.replace(' ', '')}+{LINE.replace(' ', '')}&tool=setup"
    )
    button(phone, "Empty").tap()
    phone.get_by_role("radio", name="Place").check()
    army = {"a1": "Red Flag", "e5": "Red Marshal", "j10": "Blue Flag", "e8": "Blue General"}
    for name, piece in army.items():
        if name == "j10":
            button(phone, "Use this position").tap()
            expect(phone.get_by_role("alert").filter(has_text="Blue has no Flag")).to_be_visible()
        phone.get_by_role("radio", name=piece).check()
        square(phone, name).tap()
    phone.get_by_role("radio", name="Shown").check()
    square(phone, "e8").tap()
    expect(phone).to_have_url(re.compile("b9%21"))
    phone.reload()
    expect(square(phone, "e8")).to_have_accessible_name("e8, blue General, known")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    button(phone, "Play from here").tap()
    button(phone, "Start the game").tap()
    phone.wait_for_url(re.compile(r"#/stratego/\d+"))
    seen = {"a1": "red Flag", "e5": "red Marshal", "j10": "blue piece", "e8": "blue General"}
    wait_until(lambda: pieces_of(phone) == seen, 30)
