"""Everything fits and can be read, on a laptop and on a phone held either way."""

import pytest
from playwright.sync_api import expect

from tests.othello.games import random_board
from tests.web.armies import quiet_game, save
from tests.web.conftest import DESKTOP, PHONE
from tests.web.harness import button, square

pytestmark = pytest.mark.browser

SIDEWAYS = PHONE | {"viewport": {"width": 780, "height": 360}}
SCREENS = {"desktop": DESKTOP, "phone": PHONE, "sideways": SIDEWAYS}

CUT_TEXT = """() => [...document.querySelectorAll("main *")]
    .filter((it) => it instanceof HTMLElement && it.innerText && !it.closest(".unseen"))
    .filter((it) => getComputedStyle(it).overflowX === "hidden" || it.matches("button"))
    .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2)
    .map((it) => it.innerText)"""


def finished_stratego(server):
    game = quiet_game(8)
    game.resign("red")
    return f"stratego/{save(server, game, 'medium', 'medium')}"


@pytest.mark.parametrize("screen", SCREENS)
def test_each_board_is_wholly_in_sight_and_no_text_is_cut(open_page, server, screen):
    page, game = open_page(**SCREENS[screen]), random_board(1, 18).transcript()
    ready = {
        "othello/new?vs=alphabeta": "Your move",
        "stratego/new": "ready to play",
        finished_stratego(server): "Blue Medium wins",
        f"analysis?position={random_board(1, 16).transcript()}": "Exact",
        f"review?position={game}&move=42": "Best line",
        "puzzles": "to play and win",
        "explorer": "to move",
    }
    for address, text in ready.items():
        page.goto(f"/#/{address}")
        expect(page.get_by_role("main")).to_contain_text(text)

        expect(page.get_by_role("grid")).to_be_in_viewport(ratio=0.999, timeout=2000)
        assert page.evaluate(CUT_TEXT) == [], address
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address
        assert page.evaluate("innerWidth") == page.viewport_size["width"], address


def test_new_game_stays_in_sight_under_a_long_panel(page, server):
    page.goto("/#/othello/new?position=f5d6c3d3&vs=alphabeta")
    button(page, "Hint").click()
    button(page, "Compare the algorithms here").click()
    expect(page.get_by_role("cell", name="Greedy")).to_be_visible()
    expect(button(page, "New game")).to_be_in_viewport(ratio=1, timeout=2000)

    page.goto(f"/#/{finished_stratego(server)}")
    page.get_by_role("switch", name="Bot's read").check()
    square(page, "a1").click()
    expect(page.get_by_text("thinks the Bomb on a1")).to_be_visible()
    expect(button(page, "New game")).to_be_in_viewport(ratio=1, timeout=2000)


def test_the_rules_are_labelled_where_nothing_can_be_hovered(phone, server):
    for address in ("stratego/new", finished_stratego(server), "othello/new"):
        phone.goto("about:blank")
        phone.goto(f"/#/{address}")
        phone.get_by_role("button").filter(has_text="Rules").tap()
        expect(phone.get_by_role("dialog")).to_contain_text("moves first")


def test_a_toast_is_in_front_of_a_dialog_and_outlasts_it(open_page):
    page = open_page(permissions=["clipboard-write"])
    page.goto("/#/othello/new?position=f5d6&vs=greedy")
    button(page, "Export this game").click()
    button(page, "Copy").click()
    toast = page.get_by_text("Copied.")
    in_front = """(toast) => {
        toast.style.pointerEvents = "auto";
        const { x, y, width, height } = toast.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === toast;
    }"""

    assert toast.evaluate(in_front)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(toast).to_be_visible()


def test_the_hint_has_a_colour_that_no_algorithm_has(page):
    page.goto("/#/othello/new?position=f5d6c3d3&vs=greedy")
    button(page, "Hint").click()
    hinted = page.get_by_role("gridcell", name="hint")
    expect(hinted).to_have_count(1)
    ring = hinted.locator(".ring").evaluate("it => getComputedStyle(it).stroke")
    button(page, "Compare the algorithms here").click()
    keys = page.locator(".key")
    expect(keys).to_have_count(5)

    assert ring not in keys.evaluate_all(
        "all => all.map(it => getComputedStyle(it).backgroundColor)"
    )
