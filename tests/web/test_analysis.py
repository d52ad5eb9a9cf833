import json
import re
import shlex

import pytest
from playwright.sync_api import expect

from outflank import othello
from outflank.othello import Board
from outflank.othello.metrics import measure
from tests.othello import oracle
from tests.othello.games import random_board
from tests.web.harness import discs_of, square

BLACK_MUST_PASS = "f5f6d3g5h5h4f7h6"
ENDGAME = random_board(3, 6)
DISCS_ONLY = {"weights": {"discs": 1, "position": 0, "mobility": 0, "forfeit": 0}, "depth": 1}


def exact_scores(board):
    cells, side = board.position().split()
    return {
        oracle.name(at): -oracle.solve(oracle.play(cells, side, at), oracle.opponent(side))
        for at in oracle.moves(cells, side)
    }


def test_the_analyst_reports_scores_as_it_goes_and_ends_exact(api):
    *reports, last = api.events("analysis/rank", {"position": ENDGAME.transcript()})
    assert {each["move"]: each["score"] for each in last["result"]} == exact_scores(ENDGAME)
    assert all(each["exact"] for each in last["result"])
    assert {each["report"]["move"] for each in reports} == set(ENDGAME.legal_moves)


def test_a_weighting_scores_the_moves_as_its_spec_does(api):
    ranked = api.search("analysis/rank", {"position": "f5d6c3", "weighting": DISCS_ONLY})
    player = othello.player("alphabeta:depth=1,discs=1,position=0,mobility=0,forfeit=0")
    assert [(each["move"], each["score"]) for each in ranked] == [
        (choice.move, choice.score) for choice in player.rank(Board("f5d6c3"))
    ]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("position", {"position": "-" * 64 + " X"}, "centre"),
        ("rank", {"position": "f5d6c5f6e7f4g5e6e3"}, "the game is over"),
        ("rank", {"weighting": {"weights": {"luck": 1}, "depth": 2}}, "unknown option 'luck'"),
        ("rank", {"weighting": {"weights": {"discs": 1e9}, "depth": 2}}, "at most 100"),
        ("rank", {"weighting": {"weights": {"depth": 50}, "depth": 2}}, "given twice"),
        ("match", {"weighting": DISCS_ONLY, "opponent": "gtp:cmd=x", "games": 2}, "opponent"),
        ("match", {"weighting": DISCS_ONLY, "opponent": "random", "games": 10**6}, "games"),
    ],
)
def test_bad_requests_name_the_cause(api, path, body, cause):
    answer = api.post(f"analysis/{path}", json=body)
    assert answer.status_code in (400, 422)
    assert cause in answer.json()["error"]


def test_a_match_with_no_losses_still_has_a_rating(api):
    trial = {"weighting": {"weights": {}, "depth": 5}, "opponent": "random", "games": 2}
    tally = api.search("analysis/match", trial)
    assert tally["games"] == 2
    assert tally["elo_low"] <= tally["elo"] <= tally["elo_high"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_move(page, move):
    expect(page.locator(".moves [aria-current]")).to_contain_text(move)


@pytest.mark.browser
def test_every_legal_move_gets_its_score_and_a_pass_is_a_move(page):
    page.goto(f"/#/analysis?position={ENDGAME.transcript()}")
    expect(page.locator(".figures")).to_contain_text("Exact")
    for move, score in exact_scores(ENDGAME).items():
        written = f"{score:+}".replace("-", "−") if score else "0"
        expect(square(page, move).locator(".label")).to_have_text(written)

    page.get_by_role("switch", name="Score every move").uncheck()
    expect(page.locator(".labelled")).to_have_count(0)
    page.goto(f"/#/analysis?position={BLACK_MUST_PASS}")
    expect(page.get_by_role("heading", name="Black must pass")).to_be_visible()
    press(page, "Pass")
    expect_move(page, "pass")
    page.reload()
    expect(page.get_by_role("heading", name="White to move")).to_be_visible()
    press(page, "Back")
    expect(page.get_by_role("heading", name="Black must pass")).to_be_visible()


@pytest.mark.browser
def test_variations_by_keyboard_survive_turning_the_board_and_the_link(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/#/analysis?position=f5d6&tool=metrics")
    press(page, "Back")
    expect_move(page, "f5")
    square(page, "d4").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".variation")).to_contain_text("f4")

    press(page, "Rotate")
    expect_move(page, "e6")
    press(page, "Mirror")
    expect_move(page, "d6")
    transposed = Board("f5f4").transformed(4).position()[:64]
    assert discs_of(page) == transposed

    press(page, "Copy a link")
    expect(page.get_by_text("is copied")).to_be_visible()
    reopened = open_page()
    reopened.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(reopened.locator(".variation")).to_contain_text("d6")
    assert discs_of(reopened) == transposed
    reopened.keyboard.press("Home")
    reopened.keyboard.press("End")
    expect_move(reopened, "f4")
    press(reopened, "Delete this move and what follows")
    expect(reopened.locator(".variation")).to_have_count(0)


@pytest.mark.browser
def test_each_metric_is_drawn_with_both_sides_numbers(page):
    board = random_board(5, 14)
    measured = measure(board)
    page.goto(f"/#/analysis?position={board.transcript()}&tool=metrics")
    for name, score in measured.scores.items():
        page.get_by_role("radio", name=name.title(), exact=True).check()
        row = page.locator("tr:has(:checked) td").all_text_contents()
        black, white = (side[name] for side in measured.shares)
        assert [int(it.replace("−", "-")) for it in row[1:]] == [black.amount, white.amount, score]
        marked = page.locator(".marked").evaluate_all("all => all.map(it => it.dataset.square)")
        if name == "position":
            expect(square(page, "a1").locator(".label")).to_have_text("+100")
        elif name not in ("forfeit", "endgame"):
            assert set(marked) == {*black.squares, *white.squares} != set()


@pytest.mark.browser
def test_sliders_make_a_player_to_send_to_a_match_and_to_play(page, outflank):
    page.goto("/#/analysis?position=f5d6c3&tool=weights")
    page.get_by_role("slider", name="Discs").press("ArrowRight")
    page.get_by_label("Depth of the scores").select_option("1")
    spec = "alphabeta:depth=1,discs=0.5"
    expect(page.locator("code")).to_have_text(spec)
    best = othello.player(spec).choose(Board("f5d6c3"))
    expect(square(page, best.move).locator(".label")).to_have_text(f"{best.score:+g}")

    press(page, "Send it to a match")
    page.get_by_role("dialog").get_by_role("combobox", name="Games").select_option("20")
    press(page, "Start the match")
    command = shlex.split(page.locator("dialog code").text_content())
    wins = page.locator("dialog dd").first.text_content()
    assert f'"wins": {wins},' in outflank(*command[1:], "--json").stdout.splitlines()[-1]

    page.keyboard.press("Escape")
    press(page, "Play it")
    expect(page).to_have_url(re.compile(r"#/othello/\d+"))
    game = page.request.get(f"/api/games/{page.url.rpartition('/')[2]}").json()
    assert spec in [seat["player"] for seat in game["seats"]]


@pytest.mark.browser
def test_a_position_is_set_up_on_a_phone_and_a_bad_one_is_explained(phone):
    phone.goto("/#/analysis?tool=setup")
    text = phone.get_by_label("Or paste moves")
    for bad, cause in [
        (Board().position()[3:], "64 cells"),
        (Board().position().replace("O", "?", 1), "character 28"),
        ("f5f5", "already taken"),
    ]:
        text.fill(bad)
        press(phone, "Use this position")
        expect(phone.get_by_role("alert")).to_contain_text(cause)

    square(phone, "e4").tap()
    press(phone, "Use this position")
    expect(phone.get_by_role("alert")).to_contain_text("e4 is empty")
    for name in ("e4", "a1"):
        square(phone, name).tap()
    phone.get_by_role("radiogroup", name="To move").get_by_label("White").check()
    press(phone, "Use this position")
    expect(phone.get_by_role("heading", name="White to move")).to_be_visible()
    assert discs_of(phone) == "X" + oracle.START[1:]
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.browser
@pytest.mark.parametrize(
    ("wins", "elo", "words"), [(20, "over +", "at least +"), (0, "under −", "at most −")]
)
def test_a_clean_sweep_is_given_a_bound_and_no_elo(page, wins, elo, words):
    bounds = {"elo": 2400, "elo_low": 283, "elo_high": 2400}
    if not wins:
        bounds = {"elo": -2400, "elo_low": -2400, "elo_high": -283}
    tally = {"games": 20, "wins": wins, "draws": 0, "losses": 20 - wins, "score": wins / 20}
    line = json.dumps({"result": tally | bounds | {"specs": ["a", "b"], "seed": 1}})
    page.route("**/analysis/match", lambda route: route.fulfill(body=line + "\n"))
    page.goto("/#/analysis?tool=weights")
    press(page, "Send it to a match")
    press(page, "Start the match")

    expect(page.get_by_role("dialog")).to_contain_text(f"{elo}283")
    expect(page.get_by_role("dialog")).to_contain_text(f"{words}283 Elo")
    expect(page.get_by_role("dialog")).not_to_contain_text("2,400")


@pytest.mark.browser
def test_the_algorithms_are_watched_on_the_start_position_and_not_on_a_game(page, api):
    api.new_game("othello", position="f5d6c3")
    page.goto("/#/analysis")
    page.get_by_role("link", name="Watch the algorithms here").click()
    expect(page.get_by_text("Black has 4 moves")).to_be_visible()

    page.get_by_role("textbox").fill("")
    press(page, "Search")
    page.get_by_role("link", name="Alpha-beta").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Alpha-beta")
    expect(page.get_by_text("Black has 4 moves")).to_be_visible()
