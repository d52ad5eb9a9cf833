"""The coach, over HTTP and in a browser."""

import random
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from outflank import coach
from outflank.store import Library
from outflank.stratego import formats as stratego_formats
from outflank.web.jobs import searches
from outflank.web.jobs.reviews import ReviewQueue
from tests.coach.games import pgn, played_here
from tests.processes import wait_until
from tests.stratego.games import random_game, with_secrets_exchanged
from tests.web.conftest import PHONE
from tests.web.harness import Api, Server, button, square

MARKUP = "<b>Bob</b>"


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """A report is on the whole library, so no other module may share it."""
    with Server(tmp_path_factory.mktemp("coach")) as server:
        yield server


@pytest.mark.browser
def test_from_a_report_to_its_drills_on_a_phone(open_page, own_server):
    def expect_to_fit():
        assert phone.evaluate("document.documentElement.scrollWidth") == 390

    phone = open_page(base_url=own_server.url, **PHONE)
    card = phone.get_by_role("region", name="Drill", exact=True)
    phone.goto("/#/coach")
    expect(phone.get_by_role("main")).to_contain_text("No finished game of yours")
    with Api(own_server) as api:
        api.post("import", content=pgn(MARKUP, "Ada") + b"\n" + pgn("Cy", "Ada"))
        api.post("my-names", json={"names": ["Ada"]})

    phone.reload()
    expect(phone.get_by_role("region", name="Mistakes that recur")).to_contain_text("e6, not")
    expect(phone.get_by_role("img", name="discs lost in each of 2 games")).to_be_visible()
    expect_to_fit()
    phone.get_by_role("link", name="Drill my mistakes").tap()
    expect(card).to_contain_text("against Cy")
    square(phone, "e6").tap()
    expect(card).to_contain_text("No: e6 loses")
    phone.reload()
    expect(card).to_contain_text("In the game you played e6")

    phone.get_by_role("link", name="All drills").tap()
    button(phone, "Add a repertoire").tap()
    button(phone, "Add").tap()
    expect(phone.get_by_role("alert")).to_be_visible()
    phone.get_by_label("A file").set_input_files(
        Path(__file__).parents[1] / "inputs/repertoire.pgn"
    )
    expect(phone.get_by_label("PGN")).not_to_have_value("")
    button(phone, "Add").tap()
    phone.get_by_role("link", name="Drill my repertoire").press("Enter")
    expect(card).to_contain_text("after f5 d6?")
    square(phone, "c3").tap()
    expect(card).to_contain_text("It comes back")
    expect(phone.get_by_role("definition")).to_have_text(["0", "3", "1"])
    expect_to_fit()

    phone.goto("/#/coach/prepare")
    phone.get_by_role("combobox", name="Player").fill("bob")
    phone.keyboard.press("Enter")
    expect(phone.get_by_role("heading", name=f"{MARKUP} as Black")).to_be_visible()
    phone.get_by_role("radio", name="White").tap()
    expect(phone.get_by_role("main")).to_contain_text("No finished game has")
    phone.get_by_role("combobox", name="Player").fill("Ada")
    expect(phone.get_by_role("region", name="Their lines")).to_contain_text("1. f5 d6 c5")
    expect_to_fit()

    phone.goto("/#/stratego/new")
    button(phone, "Choose Easy").tap()
    expect(phone.get_by_role("combobox", name="Opponent")).to_have_value("Easy")


def test_nothing_of_the_coachs_depends_on_a_hidden_rank_of_a_live_game(own_server, outflank):
    def everything(game):
        record = stratego_formats.Record.from_game(game)
        game_id = played_here(library, record, None, "easy")
        assert api.post(
            "stratego/drills/repertoires", json={"study": game_id, "side": "blue"}
        ).is_error
        found = [api.ok("stratego/coach/opponent"), api.ok("stratego/drills", {})]
        for who in ({}, {"player": "easy"}, {"player": "easy", "side": "blue"}):
            found.append(api.ok("stratego/coach/report", who)["total"]["games"])
        found.append(api.ok("stratego/coach/preparation", {"player": "easy"})["openings"])
        found += [api.search("stratego/puzzles/next", {"deck": deck}) for deck in coach.DECKS]
        found += [list(coach.Drills(library, "stratego").exercises(deck)) for deck in coach.DECKS]
        library.delete(game_id)
        return found

    library, game = Library(own_server.home / "games.sqlite"), random_game(1, 60)
    with Api(own_server) as api:
        found = everything(game)
        assert found == everything(with_secrets_exchanged(game, random.Random(1)))
    assert not any(found[2:])
    assert found[1]["pending"] == []

    played_here(Library(), stratego_formats.Record.from_game(game), None, "easy")
    refused = outflank("stratego", "report", "--player", "easy", "--json")
    assert (refused.stdout, refused.returncode) == ("", 2)


def test_reviews_wait_for_a_bots_move_and_say_why_they_fail(tmp_path, monkeypatch):
    library, queue, moved = Library(tmp_path / "games.sqlite"), ReviewQueue(), threading.Event()
    (tmp_path / "two.pgn").write_bytes(pgn("Bob", "Ada") + b"\n" + pgn("Cy", "Ada"))
    library.import_file(tmp_path / "two.pgn")
    waits, is_busy = [], searches.is_busy
    monkeypatch.setattr(searches, "is_busy", lambda lane: waits.append(lane) or is_busy(lane))

    searches.detach(lambda search: moved.wait(), searches.MOVES)
    try:
        assert queue.replace(library, "othello", [99, 1]) is None
        wait_until(lambda: len(waits) > 3)
        assert library.reviews([1]) == {}
    finally:
        moved.set()
    wait_until(lambda: library.reviews([1]))

    monkeypatch.setattr("outflank.store.reviews.keep", lambda *review: None)
    failures = []
    wait_until(lambda: failures.append(queue.replace(library, "othello", [2])) or failures[-1])
    assert "is full or read-only" in failures[-1]
