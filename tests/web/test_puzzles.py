"""Puzzles, over HTTP and in a browser."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from outflank.othello import Board
from outflank.othello.puzzles import generate
from outflank.web.games.othello import describe
from tests.web.harness import Api, Server, button, square


@pytest.fixture(scope="module")
def puzzle():
    return next(generate(6, seed=1))


def test_a_puzzle_comes_with_nothing_but_its_position(api):
    [event] = api.events("othello/puzzles/new", {"empties": 6})

    board = Board(event["result"]["board"]["text"])
    assert board.empties == 6
    assert event["result"].keys() == {"board"}
    assert event["result"]["board"].keys() == describe(board).keys()
    assert list(event["result"]["board"]["legal"]) == list(board.legal_moves)


def test_an_opening_is_refused_rather_than_solved(api):
    [event] = api.events("othello/puzzles/answer", {"position": "f5", "move": "d6"})

    assert "at most 20 empty squares" in event["error"]


@pytest.mark.browser
def test_solving_by_keyboard(page, puzzle):
    page.goto(f"/#/puzzles?position={quote(puzzle.board.position())}")
    expect(page.get_by_role("heading", name="to play and win")).to_be_visible()
    expect(page.locator(".labelled, .marked")).to_have_count(0)

    square(page, puzzle.answer).press("Enter")
    expect(page.locator(".notice").first).to_contain_text(f"Right: {puzzle.answer} wins by")
    expect(page.locator(".labelled")).to_have_count(len(puzzle.choices))

    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Puzzle", exact=True)).to_contain_text("8 squares empty")
    expect(page.locator(".labelled, .marked")).to_have_count(0)


@pytest.mark.browser
def test_a_missed_win_comes_back_on_a_phone(api, phone, puzzle):
    wrong = puzzle.choices[-1].move
    api.command(api.new_game("othello", position=puzzle.board.position()), "moves", move=wrong)

    phone.goto("/#/puzzles")
    phone.get_by_role("radio", name="My own mistakes").tap()
    expect(phone.locator(".message")).to_contain_text("You missed this in one of your games")
    square(phone, wrong).tap()
    expect(phone.locator(".notice.bad")).to_contain_text(f"No: {wrong}")
    expect(phone.get_by_role("link", name="Review that game")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.browser
def test_the_score_and_the_answer_survive_a_reload_and_back(page, puzzle):
    def expect_as_left():
        expect(page.get_by_text(f"Right: {puzzle.answer} wins").first).to_be_visible()
        expect(page.get_by_role("definition")).to_have_text(["1", "1", "1"])

    page.goto(f"/#/puzzles?position={quote(puzzle.board.position())}")
    expect(page.get_by_role("heading", name="to play and win")).to_be_visible()
    square(page, puzzle.answer).click()
    expect_as_left()
    page.reload()
    expect_as_left()
    page.get_by_role("link", name="Analyse").click()
    expect(page).to_have_title("Analysis · Outflank")
    page.go_back()
    expect_as_left()

    button(page, "Reset the score").click()
    expect(page.get_by_role("definition")).to_have_text(["0", "0", "0"])
    button(page, "Undo").click()
    expect_as_left()


@pytest.mark.browser
def test_a_mistake_comes_back_until_it_is_solved(open_page, tmp_path, puzzle):
    wrong = puzzle.choices[-1].move
    with Server(tmp_path / "home") as server, Api(server) as api:
        api.command(api.new_game("othello", position=puzzle.board.position()), "moves", move=wrong)
        page = open_page(base_url=server.url)
        card = page.get_by_role("region", name="Puzzle", exact=True)
        page.goto("/#/puzzles")
        page.get_by_role("radio", name="My own mistakes").check()
        expect(card).to_contain_text("You missed this")
        square(page, wrong).click()
        expect(card).to_contain_text(f"No: {wrong}")
        button(page, "Next puzzle").click()
        expect(card).to_contain_text("You missed this")

        page.reload()
        expect(card).to_contain_text("You missed this")
        square(page, puzzle.answer).click()
        expect(card).to_contain_text("Right:")
        button(page, "Next puzzle").click()
        expect(card).to_contain_text("No mistakes left")
