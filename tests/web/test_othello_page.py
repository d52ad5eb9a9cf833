"""Othello in a real browser."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from outflank import othello
from tests.web.harness import Server, button, hurry, square, wait_until_busy, wait_until_idle
from tests.web.positions import BLACK_MUST_PASS, WHITE_NEVER_MOVES

pytestmark = pytest.mark.browser


def start(page, **query):
    page.goto("/#/othello/new?" + "&".join(f"{key}={quote(it)}" for key, it in query.items()))
    page.wait_for_url(re.compile(r"othello/\d+"))
    return int(page.url.rpartition("/")[2])


def on_screen(page):
    discs = page.locator(".square").evaluate_all("all => all.map(it => it.dataset.disc)")
    return "".join({"black": "X", "white": "O", "empty": "-"}[disc] for disc in discs)


def expect_moves(page, count):
    expect(page.locator(".moves button:not(.undone)")).to_have_count(count)


def status(page):
    return page.locator(".status")


def test_a_whole_game_against_a_bot(page, api):
    hurry(page)
    page.goto("/")
    page.get_by_role("link", name="Play Othello").click()
    button(page, "New game").click()
    page.get_by_role("dialog").get_by_label("Opponent").select_option(label="Greedy")
    page.get_by_label("Play White").check()
    button(page, "Start the game").click()
    expect(page.locator(".player").first).to_contain_text("Greedy")

    while page.wait_for_selector(".legal, .result").get_attribute("data-square"):
        page.locator(".legal").first.click(force=True)

    saved = api.ok(f"games/{page.url.rpartition('/')[2]}")["board"]
    board = othello.Board("".join(entry["move"] for entry in saved["moves"]))
    verdict = {othello.BLACK: "Greedy wins", othello.WHITE: "You win", None: "A draw"}
    assert on_screen(page) == board.position()[:64]
    expect(page.locator(".result h2")).to_have_text(verdict[board.outcome().winner])
    expect(page.locator(".count")).to_have_text([f"{discs} discs" for discs in board.discs])
    button(page, "Review this game").click()
    expect(page).to_have_title("Review · Outflank")


def test_keyboard_play_is_announced_and_undone(page):
    start(page, vs="greedy")
    square(page, "d4").focus()
    page.keyboard.press("ArrowUp")
    expect(square(page, "d3")).to_have_accessible_name("d3, empty, legal move")
    page.keyboard.press("Enter")

    expect_moves(page, 2)
    expect(page.get_by_role("log")).to_contain_text("Black plays d3. Black 4, White 1.")
    expect(page.get_by_label("Analysis information")).to_contain_text("Positions")
    played = on_screen(page)
    page.keyboard.press("Control+z")
    expect_moves(page, 0)
    assert on_screen(page) == othello.Board().position()[:64]
    button(page, "Redo").click()
    expect_moves(page, 2)
    assert on_screen(page) == played


def test_a_tap_shows_the_move_before_the_server_answers(phone):
    start(phone, vs="greedy")
    phone.route("**/moves", lambda route: None)  # never answered
    square(phone, "f5").tap()

    expect(square(phone, "e5")).to_have_attribute("data-disc", "black")
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_move_that_was_not_saved_is_taken_off_the_board(page):
    start(page, vs="greedy")
    page.route(
        "**/moves", lambda route: route.fulfill(status=503, json={"error": "the disk is full"})
    )
    square(page, "f5").click()

    expect(page.get_by_role("alert")).to_have_text("The disk is full.")
    assert on_screen(page) == othello.Board().position()[:64]


def test_a_forced_pass_opens_a_game_and_is_still_shown_after_a_reload(page):
    start(page, position=othello.Board(BLACK_MUST_PASS).position(), vs="greedy", side="black")
    expect(page.locator(".scoreboard .notice")).to_contain_text("You had no legal move and passed")
    expect(status(page)).to_have_text("Your move")
    page.reload()

    expect(page.locator(".scoreboard .notice")).to_contain_text("You had no legal move and passed")


def test_the_bot_passes_twice_and_undo_steps_over_the_pass(page):
    start(page, position=WHITE_NEVER_MOVES, vs="greedy")
    notice = page.locator(".scoreboard .notice")
    for move, count in (("c1", 2), ("c8", 4)):
        square(page, move).click()
        expect_moves(page, count)
        expect(notice).to_have_text("White had no legal move and passed.")
    button(page, "Undo").click()

    expect_moves(page, 2)
    expect(square(page, "c8")).to_have_accessible_name("c8, empty, legal move")


def test_compare_marks_each_algorithms_move(page):
    start(page, position="f5d6c3d3c4f4", vs="greedy")
    button(page, "Compare the algorithms here").click()
    rows = page.locator(".comparison tbody tr")
    expect(rows.nth(3)).to_be_visible()

    for title in ("Minimax", "Alpha-beta", "Tree search", "Greedy"):
        _, move, positions, time = rows.filter(has_text=title).locator("td").all_inner_texts()
        expect(square(page, move)).to_have_accessible_name(re.compile(f"chosen by.*{title}"))
        assert int(positions.replace(",", "")) > 0
        assert time.endswith("s")
    page.get_by_label("Depth of the comparison").select_option(label="Depth 1")
    moves = page.locator(".legal").count()
    expect(rows.first.locator("td").nth(2)).to_have_text(str(1 + moves))
    page.get_by_text("Positions against depth").click()
    expect(page.locator(".comparison figure svg")).to_be_visible()
    page.locator(".legal").first.click()
    expect(page.locator(".comparison")).to_be_hidden()


def test_a_hint_comes_from_the_chosen_player(page):
    start(page, position="f5d6c3d3c4f4", vs="random")
    button(page, "Settings").click()
    page.get_by_label("Hints come from").select_option(label="Minimax")
    page.keyboard.press("Escape")
    button(page, "Hint").click()

    best = othello.player("minimax").choose(othello.Board("f5d6c3d3c4f4")).move
    expect(square(page, best)).to_have_accessible_name(re.compile("hint"))


def test_undo_a_new_opponent_and_a_closed_tab_each_stop_the_search(page, server):
    start(page, vs="mcts:playouts=1000000000")
    square(page, "f5").click()
    expect(page.get_by_label("Analysis information")).to_contain_text("Tree search")
    button(page, "Undo").click()
    expect(status(page)).to_have_text("Your move")
    wait_until_idle(server)

    button(page, "Redo").click()
    expect(status(page)).to_contain_text("is thinking")
    page.get_by_role("combobox", name="Opponent").select_option(label="Diana 1.0")
    expect_moves(page, 2)
    expect(page.get_by_label("Opponents")).to_contain_text(re.compile("reconstruct", re.IGNORECASE))

    start(page, vs="mcts:playouts=1000000000", side="white")
    wait_until_busy(server)
    page.close()
    wait_until_idle(server)


def test_two_tabs_cannot_corrupt_a_game(open_page, api):
    game = api.new_game("othello")["id"]
    first, second = open_page(), open_page()
    for tab in (first, second):
        tab.goto(f"/#/othello/{game}")
        expect(tab.locator(".legal")).to_have_count(4)
    square(first, "f5").click()
    expect_moves(first, 1)
    square(second, "c4").dispatch_event(
        "click"
    )  # a real click would focus, and so refresh, the tab

    expect(second.locator(".toast")).to_contain_text("another tab")
    expect_moves(second, 1)
    assert on_screen(second) == on_screen(first) == othello.Board("f5").position()[:64]


def test_a_game_resumes_when_a_killed_server_comes_back(open_page, tmp_path):
    with Server(tmp_path / "home") as server:
        page = open_page(base_url=server.url)
        start(page, vs="mcts:playouts=300000")
        square(page, "f5").click()
        expect(status(page)).to_contain_text("is thinking")
        server.process.kill()
        expect(status(page)).to_contain_text("cannot be reached")
    with Server(tmp_path / "home", server.port):
        expect_moves(page, 2)
        expect(page.locator(".moves button").first).to_contain_text("f5")


def test_a_demo_pauses_steps_and_runs_to_its_end(page, api):
    page.goto(
        f"/#/othello/{api.new_game('othello', 'greedy', 'random', random_opening=True)['id']}"
    )
    button(page, "Pause").click()
    expect(status(page)).to_contain_text("to move")
    shown = page.locator(".moves button").count()
    button(page, "Step").click()
    expect_moves(page, shown + 1)
    expect(status(page)).to_contain_text("to move")
    page.get_by_label("Flat out").check()
    button(page, "Resume").click()

    expect(page.locator(".result")).to_contain_text("–")


def test_two_people_start_from_a_position_once_it_is_sound(page):
    start(page, vs="greedy")
    button(page, "New game").click()
    page.get_by_label("Two people").check()
    page.get_by_role("radio", name="Position").check()
    page.get_by_role("textbox").fill("f5 a1")
    button(page, "Start the game").click()
    expect(page.get_by_role("alert")).to_have_text("Move 2: a1 outflanks nothing for White.")
    page.get_by_role("textbox").fill("f5")
    button(page, "Start the game").click()

    expect(status(page)).to_have_text("Player 2 to move")
    square(page, "d6").click()
    expect(status(page)).to_have_text("Player 1 to move")
    page.get_by_role("combobox", name="Black").select_option(label="Greedy")
    expect_moves(page, 3)


def test_the_sheet_alone_is_printed(page):
    start(page, position="f5d6c3d3", vs="greedy")
    button(page, "Print this game").click()
    with page.expect_download() as download:
        button(page, "Download as SVG").click()
    page.emulate_media(media="print")

    assert "f5 d6 c3 d3" in download.value.path().read_text(encoding="utf-8")
    expect(page.locator(".sheet")).to_be_visible()
    expect(page.locator(".board")).to_be_hidden()


def test_analyse_takes_the_moves_along(page):
    start(page, position="f5d6c3", vs="greedy")
    page.get_by_role("link", name="Analyse").click()

    expect(
        page.locator('[data-view="analysis"]').get_by_role("button", name="d6")
    ).not_to_have_count(0)
    assert "at=3" in page.url
