"""The review, over HTTP and in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.harness import square

WIPEOUT = "f5d6c5f6e7f4g5e6e3"
NAME = "<b>Ada</b>"


def test_verdicts_arrive_one_by_one_and_passes_get_none(api):
    game = {"position": "f5f6d3g5h5h4f7h6c5"}
    *reports, _ = api.events("othello/review", game)

    verdicts = [each["report"]["verdict"] for each in reports]
    assert [each["number"] for each in verdicts] == list(range(9, 0, -1))
    assert (verdicts[0]["side"], verdicts[1]["side"]) == ("white", "white")
    assert api.ok("othello/review/game", game)["positions"][8]["turn"] == "white"
    assert "no move to review" in api.post("othello/review", json={}).json()["error"]


@pytest.mark.browser
def test_from_the_list_to_the_worst_mistake_and_another_try(api, page):
    api.post("import", content=f'[Black "{NAME}"]\n{WIPEOUT}')
    page.goto("/#/review")
    page.get_by_role("link", name=NAME).first.click()
    expect(page.get_by_role("region", name="Position")).to_contain_text(NAME)
    expect(page.get_by_label("Moves reviewed")).to_be_hidden()

    page.get_by_role("button", name="8. e6 instead of").press("Enter")
    expect(page.get_by_role("heading", name="Move 8: White e6 Lost")).to_be_visible()
    expect(square(page, "e6")).to_have_accessible_name("e6, empty, legal move, −64, played")
    page.get_by_role("slider", name="Score graph").press("Home")
    expect(page.get_by_role("heading", name="Move 1: Black f5")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("heading", name="Move 2: White d6")).to_be_visible()

    page.get_by_role("link", name="Play from here").click()
    expect(page).to_have_url(re.compile(r"#/othello/\d+"))
    expect(square(page, "d6")).to_have_accessible_name("d6, empty, legal move")


@pytest.mark.browser
def test_a_tap_on_the_graph_on_a_phone(phone):
    phone.goto(f"/#/review?position={WIPEOUT}")
    expect(phone.get_by_role("heading", name="Black wins 64–0")).to_be_visible()

    phone.get_by_role("slider", name="Score graph").tap()
    expect(phone.get_by_role("heading", name="Move 5: Black e7")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.browser
def test_a_game_imported_in_the_review_tab_is_reviewed(page):
    page.goto("/#/review")
    page.get_by_role("button", name="Import").click()
    page.get_by_label("Game or position").fill("f5d6c5f6e7f4g5e6e3")
    page.get_by_role("dialog").get_by_role("button", name="Import").click()

    expect(page.locator(".mistakes li").first).to_contain_text("8. e6")
