"""Puzzles of both games, over HTTP and in a browser."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from outflank.othello import Board
from outflank.stratego import puzzles
from tests.coach.games import missed_win
from tests.web.harness import Api, Server, button, square


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    """The score is the store's, so no other module may share it."""
    with Server(tmp_path_factory.mktemp("puzzles")) as server:
        yield server


def test_a_puzzle_comes_with_nothing_of_its_answer(api):
    found = api.search("othello/puzzles/new", {"empties": 6})

    board = Board(found["position"])
    assert board.empties == 6
    assert found.keys() == {"which", "board", "task", "text", "position", "source", "path"}
    assert list(found["board"]["legal"]) == list(board.legal_moves)

    found = api.search("stratego/puzzles/new", {"theme": "hidden"})
    assert any(piece["rank"] is None for piece in found["board"]["pieces"].values())
    assert "b?" in found["position"] or "r?" in found["position"]


def test_an_opening_is_refused_rather_than_solved(api):
    [event] = api.events("othello/puzzles/answer", {"position": "f5", "moves": ["d6"]})

    assert "at most 20 empty squares" in event["error"]


@pytest.mark.browser
def test_othello_by_keyboard_with_a_score_from_the_browser_that_the_store_takes_over(
    open_page, own_server
):
    def expect_score(*figures):
        expect(page.get_by_role("definition")).to_have_text(list(map(str, figures)))

    (puzzle, game), page = missed_win(), open_page(base_url=own_server.url)
    card, position = page.get_by_role("region", name="Puzzle", exact=True), puzzle.board.position()
    with Api(own_server) as api:
        assert api.post("import", content=game).is_success
        api.post("my-names", json={"names": ["Ada"]})
    page.goto("/")
    kept = {"score": {"solved": 5, "tried": 7, "streak": 2}, "place": {"position": position}}
    for key, value in kept.items():
        page.evaluate(
            "it => localStorage.setItem(...it)", [f"outflank.puzzles.{key}", json.dumps(value)]
        )

    page.goto("/#/puzzles")
    expect(card).to_contain_text("6 squares empty")
    expect(page.locator(".labelled, .marked")).to_have_count(0)
    square(page, puzzle.answer).press("Enter")
    for again in (page.reload, lambda: None):
        expect(card).to_contain_text(f"Right: {puzzle.answer} wins by")
        expect(page.locator(".labelled")).to_have_count(len(puzzle.choices))
        expect_score(6, 8, 3)
        again()
    button(page, "Reset the score").click()
    expect_score(0, 0, 0)
    button(page, "Undo").click()
    expect_score(6, 8, 3)

    page.get_by_role("radio", name="My own mistakes").check()
    expect(card).to_contain_text("You missed this")
    square(page, puzzle.choices[-1].move).click()
    expect(card).to_contain_text("No: ")
    expect(page.get_by_role("link", name="Review that game")).to_be_visible()
    page.keyboard.press("Enter")
    expect(card).to_contain_text("You missed this")

    page.evaluate(
        "it => localStorage.setItem('outflank.puzzles.solved', it)", json.dumps([position])
    )
    page.reload()
    expect(card).to_contain_text("You missed this")
    button(page, "Next puzzle").click()
    expect(card).to_contain_text("No mistakes left")
    expect_score(6, 9, 0)


@pytest.mark.browser
def test_a_stratego_puzzle_is_played_out_on_a_phone(open_page, own_server):
    def play(move):
        square(phone, str(move.source)).tap()
        square(phone, str(move.target)).tap()

    puzzle = next(it for it in puzzles.shipped("hidden") if it.moves == 2 and it.view.side)
    phone = open_page(
        base_url=own_server.url, viewport={"width": 390, "height": 844}, has_touch=True
    )
    card = phone.get_by_role("region", name="Puzzle", exact=True)
    phone.goto(f"/#/puzzles/stratego?position={quote(puzzle.position)}")
    expect(card).to_contain_text("Blue to play and win in 2")
    play(puzzle.answer)
    expect(card).to_contain_text("Go on to win")
    play(puzzle.solution()[2].moves[-1])
    expect(card).to_contain_text(f"Right: {puzzle.answer} wins in 2")
    expect(phone.get_by_role("definition")).to_have_text(["1", "1", "1"])

    phone.get_by_role("combobox", name="Theme").select_option("Two-square traps")
    expect(card).to_contain_text("Only one move wins by force")
    button(phone, "Show the answer").tap()
    expect(card).to_contain_text("two-square trap")
    phone.get_by_role("group", name="The solution").get_by_role("button").last.tap()
    expect(phone.get_by_role("definition")).to_have_text(["1", "2", "0"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
