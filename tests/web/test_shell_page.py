"""The start page, the list of games, files and themes, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from outflank import othello
from outflank.othello import formats
from tests.web.harness import button, square

pytestmark = pytest.mark.browser

NAME = "<img src=x onerror=alert(1)> Zoë"


def test_every_view_in_the_navigation_opens_and_fits_a_phone(phone):
    phone.goto("/")
    games = phone.get_by_role("navigation", name="Game").get_by_role("link")
    links = phone.get_by_role("navigation", name="Sections").get_by_role("link")

    for game in ("Othello", "Stratego"):
        games.filter(has_text=game).click()
        expect(phone).to_have_title(f"{game} · Outflank")
        for index, title in enumerate(links.all_inner_texts()):
            links.nth(index).click()
            expect(phone.locator("[data-view] > *").first).to_be_visible()
            expect(phone.locator(".masthead [aria-current]")).to_have_text([game, title])
            assert phone.evaluate("document.documentElement.scrollWidth") == 390, title
        listed = links.evaluate_all("all => all.map(it => it.hash)")
        phone.goto("/#/")
        offers = phone.get_by_role("region", name=game).get_by_role("link")
        expect(offers.first).to_be_visible()
        offered = offers.evaluate_all("all => all.map(it => it.hash.replace('/belief', ''))")
        assert set(offered) == set(listed) - {"#/games", "#/sharing"}


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("nowhere", "There is no such page."),
        ("othello/999999", "There is no saved game 999999."),
        ("othello/new?vs=nobody", "Unknown Othello player 'nobody'"),
        ("othello/new?position=" + "-" * 64, "centre"),
    ],
)
def test_a_bad_address_says_what_is_wrong(page, address, message):
    page.goto(f"/#/{address}")

    expect(page.get_by_role("alert")).to_contain_text(message)


def test_the_theme_follows_the_system_until_it_is_switched(open_page):
    page = open_page(color_scheme="dark")
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(16, 20, 22)")
    button(page, "Switch to the light theme").click()
    page.reload()

    expect(page.locator("body")).to_have_css("background-color", "rgb(245, 243, 237)")


def test_a_pasted_game_opens_and_exports_and_its_names_stay_text(page):
    record = formats.Record.from_board(othello.Board("f5d6"), black=NAME, white="Ada")
    page.goto("/#/games")
    button(page, "Import").click()
    page.get_by_label("Game or position").fill(formats.dumps([record], "pgn").decode())
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(page.locator(".player strong")).to_have_text([NAME, "Ada"])

    button(page, "Export this game").click()
    page.get_by_role("combobox", name="Format").select_option(label="wthor (.wtb)")
    expect(page.get_by_role("alert")).to_contain_text("names are lost")
    page.get_by_role("combobox", name="Format").select_option(label="transcript (.txt)")
    expect(page.get_by_label("The exported game")).to_have_value("f5d6\n")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.path().read_text() == "f5d6\n"

    page.goto("/#/games?all=1")
    first = page.locator(".listing li").first
    expect(first).to_contain_text(f"{NAME} v Ada")
    first.get_by_role("button", name="Delete").click()
    button(page, "Delete").click()
    expect(page.get_by_text(f"{NAME} v Ada")).to_have_count(0)


def test_a_dropped_file_of_many_games_is_listed_in_pages(page):
    page.goto("/#/games")
    expect(button(page, "Import")).to_be_visible()
    drag = page.evaluate_handle(
        """() => {
            const drag = new DataTransfer();
            const games = Array.from({ length: 30 }, (_, n) => `[Black "No. ${n}"]\\nf5d6c3\\n`);
            drag.items.add(new File(games, "club.pgn"));
            return drag;
        }"""
    )
    page.dispatch_event("main", "drop", {"dataTransfer": drag})

    expect(page.locator(".toast")).to_have_text("Imported 30 games.")
    expect(page.locator(".listing li")).to_have_count(25)
    button(page, "Older games").click()
    expect(page.get_by_text(re.compile("^26–"))).to_be_visible()


def test_a_chosen_file_that_is_not_utf_8_is_read_with_no_question(page):
    page.goto("/#/games")
    button(page, "Import").click()
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": "c4e3".encode("utf-16")}
    page.get_by_label("Files of games").set_input_files(file)

    expect(square(page, "e3")).to_have_accessible_name("e3, white, last move")
