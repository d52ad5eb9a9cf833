"""The explorer, over HTTP and in a browser."""

import re

import pytest
from playwright.sync_api import expect

from outflank.othello import Board, formats
from tests.othello.games import BLACK_MUST_PASS
from tests.web.harness import square, upload

NAME = "<img src=x onerror=alert(1)>"
GAMES = f'[Black "{NAME}"]\nd3c3c4 40-24\n[Black "b"]\nf5f6e6 20-44\n'
GAMES += '[Black "c"]\nf5d6\n[Black "d"]\nf5a1'


def test_a_forced_pass_is_made_and_bad_input_is_named(api):
    api.post("import", content="f5f6d3g5h5h4f7h6c5")

    found = api.ok("othello/explorer", {"position": "f5f6d3g5h5h4f7h6"})
    assert (found["line"][-1], found["board"]["turn"]) == ("pass", "white")
    assert [tally["moves"] for tally in found["moves"]] == [["c5"]]
    assert "is empty" in api.post("othello/explorer", json={"position": "-" * 64}).json()["error"]


def test_tournaments_stand_in_until_the_library_has_games(api):
    def look_up(source):
        found = api.ok("othello/explorer", {"position": "f5", "source": source})
        assert all(it["book"] is not None for it in found["moves"])
        return found["source"], found["total"]["games"] > 100_000

    assert look_up(None) == ("tournaments", True)
    api.post("import", content="f5f6")
    assert (look_up(None), look_up("tournaments")) == (("library", False), ("tournaments", True))


@pytest.mark.browser
def test_a_fresh_install_has_tournaments_a_book_and_lines_to_practise(phone, api):
    phone.goto("/#/explorer?position=f5d6c3d3")
    row = phone.get_by_role("row").filter(has=phone.get_by_role("button", name="c4"))
    expect(row.get_by_role("cell").last).to_have_text(re.compile(r"\d"))
    assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone.get_by_role("radio", name="Book").check()
    expect(row).to_contain_text("Tiger")
    expect(square(phone, "c4")).to_have_accessible_name(re.compile(r"legal move, .?\d"))
    phone.goto(f"/#/analysis?tool=book&position={BLACK_MUST_PASS}")
    phone.get_by_role("button", name="Back to the book").click()
    expect(phone.get_by_role("columnheader", name="Depth")).to_be_visible()

    phone.get_by_role("link", name="Practise this line as White").click()
    expect(phone.get_by_role("button", name="Move 1, black f5")).to_be_visible()
    expect(square(phone, "d6")).to_have_accessible_name(re.compile("legal move"))
    square(phone, "d6").tap()
    expect(phone.get_by_text("left at move 2, where it goes on with f6")).to_be_visible()

    api.post("import", content=f"{BLACK_MUST_PASS}c5")
    phone.goto(f"/#/explorer?position={BLACK_MUST_PASS}")  # out of the book, the engine searches
    expect(phone.get_by_role("row", name="c5").get_by_role("cell").last).to_have_text(
        re.compile(r"\d")
    )


@pytest.mark.browser
def test_import_and_walk_by_keyboard(page):
    page.goto("/#/explorer")
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_label("Files of games").set_input_files(upload("club.pgn", GAMES))
    expect(page.get_by_text("Imported 3 games.")).to_be_visible()
    expect(page.get_by_text("skipped 1 of 4 games")).to_be_visible()

    page.get_by_role("button", name="f5", exact=True).press("Enter")
    expect(page.get_by_role("img", name="1 won, 0 drawn, 1 lost")).to_be_visible()
    expect(square(page, "f6")).to_have_accessible_name("f6, empty, legal move, 67%")
    expect(page.get_by_role("link", name=NAME)).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(".moves [aria-current]")).to_contain_text("f6")

    page.reload()
    page.get_by_role("button", name="Back", exact=True).click()
    expect(page.get_by_role("heading", name="3 games came here")).to_be_visible()
    page.get_by_text("Filters").click()
    page.get_by_label("Player").fill("b")
    expect(page.get_by_role("heading", name="1 game came here")).to_be_visible()


@pytest.mark.browser
def test_wthor_with_its_name_files_on_a_phone(phone, tmp_path):
    game = formats.Record.from_board(Board("f5d6"), black="Zoë", event="Paris", score=4)
    formats.write([game], tmp_path / "games.wtb")

    phone.goto("/#/explorer")
    phone.get_by_role("button", name="Import", exact=True).click()
    phone.get_by_label("Files of games").set_input_files(list(tmp_path.iterdir()))
    expect(phone.get_by_role("link", name="Zoë v ? Paris Black wins 34–30")).to_be_visible()
    square(phone, "d3").tap()
    expect(phone.get_by_role("button", name="c5", exact=True)).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
