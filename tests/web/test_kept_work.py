"""Nothing that a person has arranged, placed or typed is thrown away without a way back."""

import json
import re

import pytest
from playwright.sync_api import expect

from outflank.othello import Board
from tests.processes import wait_until
from tests.web.armies import LINE
from tests.web.harness import button, expect_discs, pieces_of, square

pytestmark = pytest.mark.browser

START = Board().position()[:64]
WITH_A1, WITH_H1 = "X" + START[1:], "-" * 7 + "X" + START[8:].translate(str.maketrans("XO", "OX"))
"""The second is the first, turned a quarter clockwise."""
VARIATIONS = "/#/analysis?position=f5&lines=f5d6c3.f5f4&tool=metrics"


@pytest.fixture
def page(open_page):
    return open_page(permissions=["clipboard-read", "clipboard-write"])


def choose(page, name):
    page.get_by_role("radio", name=name).check()


def copied_link(page):
    button(page, "Copy a link").click()
    expect(page.get_by_text("is copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def red_army(page, size):
    def shown():
        return {at: piece for at, piece in pieces_of(page).items() if piece.startswith("red")}

    wait_until(lambda: len(shown()) == size, 30)
    return shown()


def test_an_army_survives_another_kind_a_reload_and_a_game_between_bots(page):
    page.goto("/#/stratego/new?army=classic&vs=random")
    classic = red_army(page, 40)
    choose(page, "Barrage")
    barrage = red_army(page, 8)
    page.reload()
    assert red_army(page, 8) == barrage
    choose(page, "Classic")
    assert red_army(page, 40) == classic

    choose(page, "Watch two bots")
    button(page, "Start the game").click()
    button(page, "New game").click()
    expect(button(page, "Reshuffle")).to_be_visible()
    assert red_army(page, 40) == classic


def test_a_reshuffle_and_a_deleted_setup_can_be_undone(page, api):
    api.ok("stratego/setups", {"name": "Deleted by a slip", "line": LINE})
    page.goto("/#/stratego/new?army=classic")
    arranged = red_army(page, 40)
    button(page, "Reshuffle").click()
    button(page, "Undo").click()
    assert red_army(page, 40) == arranged

    button(page, "Delete Deleted by a slip").click()
    expect(button(page, "Deleted by a slip")).to_have_count(0)
    page.get_by_role("status").get_by_role("button", name="Undo").click()
    expect(button(page, "Deleted by a slip")).to_be_visible()


def test_placed_discs_are_turned_linked_played_and_taken_to_another_tool(page, open_page):
    page.goto("/#/analysis?tool=setup")
    square(page, "a1").click()
    expect_discs(page, WITH_A1)
    button(page, "Rotate").click()
    expect_discs(page, WITH_H1)

    other = open_page()
    other.goto(copied_link(page))
    expect_discs(other, WITH_H1)
    other.get_by_role("link", name="Play from here").click()
    other.wait_for_url(re.compile(r"othello/\d+"))
    expect_discs(other, WITH_H1)

    choose(page, "Metrics")
    expect(square(page, "h1")).to_have_accessible_name(re.compile("stability: black"))
    choose(page, "Set up")
    expect_discs(page, WITH_H1)


def test_discs_that_are_no_position_yet_wait_in_set_up(page):
    page.goto("/#/analysis?tool=setup")
    square(page, "e4").click()
    choose(page, "Metrics")
    expect(page.get_by_role("alert")).to_contain_text("e4 is empty")
    page.reload()
    choose(page, "Set up")

    expect_discs(page, START.replace("X", "-", 1))


@pytest.mark.parametrize("side_first", [True, False])
def test_a_pasted_board_takes_the_chosen_side(page, side_first):
    page.goto("/#/analysis?tool=setup")
    steps = [
        page.get_by_role("radiogroup", name="To move").get_by_label("White").click,
        lambda: page.get_by_label("Or paste moves").fill(WITH_A1),
    ]
    for step in steps if side_first else reversed(steps):
        step()
    button(page, "Use this position").click()

    expect(page.get_by_role("radio", name="Engine")).to_be_checked()
    expect(page.get_by_role("heading", name="White to move")).to_be_visible()
    expect_discs(page, WITH_A1)


def delete(page):
    button(page, "Delete this move and what follows").click()


def set_up(page):
    choose(page, "Set up")
    square(page, "a1").click()
    button(page, "Use this position").click()


@pytest.mark.parametrize("drop", [delete, set_up])
@pytest.mark.parametrize("way_back", ["Undo", "the browser's Back"])
def test_dropped_variations_come_back(page, drop, way_back):
    moves = page.get_by_role("button", name=re.compile(r"^\d+ ?(f5|d6|c3|f4)$"))
    page.goto(VARIATIONS)
    expect(moves).to_have_count(4)
    drop(page)
    expect(moves).to_have_count(0)
    button(page, "Undo").click() if way_back == "Undo" else page.go_back()

    expect(moves).to_have_count(4)
    expect_discs(page, Board("f5").position())


def test_a_link_carries_the_weights_and_leaves_its_readers_own_alone(page, open_page):
    def weigh(tab, value):
        tab.get_by_label("Discs, typed").fill(value)
        tab.keyboard.press("Enter")

    reader = open_page()
    for tab, value in ((page, "7"), (reader, "2")):
        tab.goto("/#/analysis?tool=weights")
        weigh(tab, value)
    reader.goto(copied_link(page))
    expect(reader.get_by_text("alphabeta:depth=3,discs=7")).to_be_visible()
    weigh(reader, "8")
    button(reader, "Use mine").click()
    expect(reader.get_by_text("alphabeta:depth=3,discs=2")).to_be_visible()

    button(reader, "Reset").click()
    button(reader, "Undo").click()
    expect(reader.get_by_text("alphabeta:depth=3,discs=2")).to_be_visible()


def test_what_version_1_kept_in_the_browser_still_opens(page):
    kept = {
        "theme": "dark",
        "analysis.weighting": {"weights": {"discs": 4}, "depth": 2},
        "puzzles.wanted": {"source": "new", "empties": 6},
        "stratego.opponent": {"player": "easy", "time": None},
    }
    draft = {"army": "classic", "line": LINE.replace(" ", "")}
    page.goto("/")
    for storage, values in (("localStorage", kept), ("sessionStorage", {"draft": draft})):
        for key, value in values.items():
            page.evaluate(f"it => {storage}.setItem(...it)", [f"outflank.{key}", json.dumps(value)])

    page.goto("/#/stratego/new")
    page.reload()
    assert [red_army(page, 40)[at] for at in ("b1", "c4")] == ["red Flag", "red Marshal"]
    expect(page.get_by_role("combobox", name="Opponent")).to_have_value("Easy")
    expect(button(page, "Switch to the light theme")).to_be_visible()
    page.goto("/#/analysis?tool=weights")
    expect(page.get_by_text("alphabeta:depth=2,discs=4")).to_be_visible()
    page.goto("/#/puzzles")
    expect(page.get_by_role("region", name="Puzzle", exact=True)).to_contain_text("6 squares empty")


def test_the_address_keeps_up_with_a_drag_within_what_browsers_allow(page):
    page.goto("/#/analysis?tool=weights")
    rewrites = page.get_by_role("slider", name="Discs").evaluate(
        """(slider) => {
            let rewrites = 0;
            const now = performance.now();
            performance.now = () => now; // however slow this machine is, it is all one moment
            const rewrite = history.replaceState.bind(history);
            history.replaceState = (...given) => (rewrites++, rewrite(...given));
            for (let weight = -30; weight <= 30; weight += 0.5) {
                slider.value = weight;
                slider.dispatchEvent(new Event("input"));
            }
            delete performance.now;
            return rewrites;
        }"""
    )

    assert rewrites < 20
    expect(page).to_have_url(re.compile("discs%3D30$"))
