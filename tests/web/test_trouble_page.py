"""What the page says of a bad choice, and when the server is away."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.armies import WALLED_IN, quiet_game, save
from tests.web.harness import button, cut_off, square

pytestmark = pytest.mark.browser

AWAY = "The server cannot be reached"


def test_an_army_that_cannot_move_is_not_ready_until_a_lane_is_open(page, api):
    api.ok("stratego/setups", {"name": "Walled in", "line": WALLED_IN})
    page.goto("/#/stratego/new?army=classic")
    button(page, "Walled in").click()
    expect(page.locator(".scoreboard")).to_contain_text("This army has no legal move")
    expect(page.get_by_text("ready to play")).to_have_count(0)
    expect(button(page, "Start the game")).to_be_disabled()

    square(page, "a4").click()
    square(page, "c4").click()
    expect(page.get_by_text("ready to play")).to_be_visible()
    expect(button(page, "Start the game")).to_be_enabled()


def test_a_depth_out_of_range_starts_no_game_and_changes_no_opponent(page):
    complaint = "Depth must be a whole number from 1 to 60"
    page.goto("/#/othello/new?vs=minimax:depth=2")
    depth = page.get_by_role("spinbutton", name="Depth")
    depth.fill("99")
    depth.press("Enter")
    expect(page.get_by_role("alert")).to_have_text(f"{complaint}, so it is unchanged.")
    expect(depth).to_have_value("2")

    button(page, "New game").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Opponent").select_option(label="Minimax")
    dialog.get_by_role("spinbutton", name="Depth").fill("99")
    button(page, "Start the game").click()
    expect(dialog.get_by_text(f"{complaint}.")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("stratego/new?vs=nobody", "Unknown player 'nobody'"),
        ("analysis?tool=weights&weights=luck=1", "'luck', which is no metric"),
        ("analysis?tool=weights&weights=depth=99", "depth must be from 1 to 6"),
    ],
)
def test_a_bad_choice_in_a_link_is_not_replaced_by_the_usual_one(page, address, message):
    page.goto(f"/#/{address}")

    expect(page.get_by_role("alert")).to_contain_text(message)


def test_print_says_that_the_server_is_away(page):
    page.goto("/#/othello/new?position=f5d6&vs=greedy")
    expect(button(page, "Print this game")).to_be_visible()
    cut_off(page)
    button(page, "Print this game").click()

    expect(page.get_by_role("alert")).to_contain_text(AWAY)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_wait_for_a_puzzle_ends_and_can_be_tried_again(page):
    page.goto("/#/puzzles")
    expect(page.get_by_role("heading", name="to play and win")).to_be_visible()
    cut_off(page)
    button(page, "Next puzzle").click()
    expect(page.get_by_role("alert")).to_contain_text(AWAY)
    expect(page.get_by_text("Finding a puzzle")).to_have_count(0)

    page.unroute_all()
    button(page, "Try again").click()
    expect(page.get_by_role("heading", name="to play and win")).to_be_visible()


def test_the_wait_for_bluffs_ends(page, server):
    game = quiet_game(4)
    game.resign("red")
    cut_off(page, "**/bluffs")
    page.goto(f"/#/stratego/{save(server, game, None, 'easy')}")

    expect(page.get_by_role("alert")).to_contain_text(AWAY)
    expect(page.get_by_text("Looking for bluffs")).to_have_count(0)


def test_a_view_that_could_not_be_fetched_opens_once_the_server_is_back(page):
    page.goto("/")
    expect(page.get_by_role("link", name="Play Othello")).to_be_visible()
    cut_off(page, "**/*")
    page.get_by_role("link", name="Algorithms", exact=True).click()
    expect(page.get_by_role("alert").first).to_contain_text(AWAY)

    page.unroute_all()
    button(page, "Try again").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile("Minimax"))
