"""The review, over HTTP and in a browser."""

import re

import pytest
from playwright.sync_api import expect

from outflank import BadInput
from outflank.store import Library, Quality
from outflank.stratego import BLUE, Game
from tests.web.armies import random_game, save
from tests.web.harness import button, cut_off, square

WIPEOUT = "f5d6c5f6e7f4g5e6e3"
NAME = "<b>Ada</b>"


def bluffed_game():
    """Red's Bomb stands where a Scout is expected, and Blue's Marshal walks into it."""
    red = "BFB3B3B342 4545B67683 2537S84756 62M222922B"
    game = Game(red, "BFB3B3B34B 4545B67683 2537S84756 M262229222")
    game.extend("a4-a5 j7-j6 b4-b5 j6-j5 a5-a4 j5-j4 b5-b6 i7-i6 a4-a5 a7-a6")
    game.resign(BLUE)
    return game


def test_quick_verdicts_come_first_and_the_final_ones_are_kept(api):
    game = api.new_game("othello")
    for move in re.findall("..", "f5f6d3g5h5h4f7h6c5"):  # Black passes before c5
        game = api.command(game, "moves", move=move)
    path = f"games/{game['id']}/review"
    assert api.ok(path) is None
    *reports, last = api.events(path, {})

    parts, final = [each["report"] for each in reports], last["result"]
    assert [(it["final"], len(it["verdicts"])) for it in parts] == [
        *[(False, 1)] * 9,
        (False, 9),
        *[(True, 1)] * 9,
    ]
    assert [(it["number"], it["ply"]) for it in final["verdicts"][-2:]] == [(8, 7), (9, 9)]
    assert 1 <= final["left_book"] <= 7
    assert api.events(path, {}) == [last]
    assert api.ok(path) == final

    api.command(api.command(game, "seek", ply=3), "moves", move="f4")
    assert api.ok(path) is None


@pytest.mark.parametrize("red", [None, "easy"])
def test_no_stratego_game_is_reviewed_while_it_goes_on(api, server, red):
    game_id = save(server, random_game(1, 20), red, "easy")
    path, library = f"games/{game_id}/review", Library(server.home / "games.sqlite")

    for answer in api.post(path), api.get(path):
        assert "verdicts" not in answer.text
    assert "over" in api.post(path).text
    for quality in Quality:
        with pytest.raises(BadInput, match="must be over"):
            library.review(game_id, quality)
    assert library.reviews([game_id]) == {}


@pytest.mark.browser
def test_from_the_list_to_the_worst_mistake_and_another_try(api, page):
    page.goto("/#/review")
    button(page, "Import").click()
    page.get_by_label("Game or position").fill(f'[Black "{NAME}"]\n{WIPEOUT}')
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(page.get_by_role("heading", name=NAME, exact=True, level=3)).to_be_visible()
    expect(page.get_by_label("Moves reviewed")).to_be_hidden()

    page.get_by_role("button", name="8. e6 instead of").press("Enter")
    expect(page.get_by_role("heading", name="Move 8: White e6 Lost")).to_be_visible()
    expect(square(page, "e6")).to_have_accessible_name("e6, empty, legal move, −64, played")
    page.get_by_role("button", name=re.compile("^Show [a-h]")).click()
    expect(page.get_by_text("This is a variation")).to_be_visible()
    button(page, "Back to the game").click()
    expect(page.get_by_role("heading", name="Move 8: White e6 Lost")).to_be_visible()

    page.goto("/#/review")
    page.get_by_role("link", name=NAME).first.click()
    page.get_by_role("slider", name="Score graph").press("Home")
    expect(page.get_by_role("heading", name="Move 1: Black f5 Best")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="Move 2: White d6")).to_be_visible()
    review = page.url
    button(page, "Try again from here").click()
    expect(page).to_have_url(re.compile(r"#/othello/\d+"))
    expect(square(page, "d6")).to_have_accessible_name("d6, empty, legal move")

    page.goto(review.replace("#/review", "#/analysis"))  # it opens reviewed, on any panel
    expect(page.get_by_role("button", name=re.compile(r"e6 lost \d+"))).to_be_visible()


@pytest.mark.browser
def test_a_failed_review_is_tried_again_and_its_graph_tapped_on_a_phone(phone):
    cut_off(phone, "**/reviews/othello")
    phone.goto(f"/#/review?position={WIPEOUT}")
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    phone.unroute_all()
    button(phone, "Try again").tap()

    phone.get_by_role("slider", name="Score graph").tap()
    expect(phone.get_by_role("heading", name="Move 5: Black e7")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.browser
def test_a_stratego_review_shows_luck_and_bluffs_and_plays_again(page, server):
    game_id = save(server, bluffed_game(), None, "hard")
    page.goto("/#/review/stratego")
    page.locator(f"a[href$='game={game_id}']").click()
    page.get_by_role("button", name="Blue's Marshal attacked the Bomb on j4").click()

    expect(page.get_by_role("heading", name="Move 6: Blue j5-j4")).to_be_visible()
    expect(page.get_by_text(re.compile(r"The hidden rank then took \d+%"))).to_be_visible()
    button(page, "Try again from here").click()
    button(page, "Start the game").click()
    expect(page).to_have_url(re.compile(r"#/stratego/\d+"))
    expect(square(page, "j5")).to_have_accessible_name(re.compile("Marshal"))
