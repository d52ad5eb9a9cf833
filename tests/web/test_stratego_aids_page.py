"""The setup coach, notes and the first lesson, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from outflank.store import Store
from outflank.stratego import Setup
from outflank.stratego.study import setup_check
from outflank.stratego.study.lesson import STEPS
from outflank.web.games.session import GameSession
from tests.web.armies import quiet_game, save
from tests.web.harness import button, hurry, pieces_of, square

pytestmark = pytest.mark.browser

OPEN_ROW = "...F...... ...B...... .3S9M..... 2........2"


def drag(page, source, target):
    square(page, source).drag_to(square(page, target))


def swipe(phone, source, target):
    """Drag with a finger, as the browser would hear it."""
    boxes = (square(phone, name).bounding_box() for name in (source, target))
    start, end = ({"x": it["x"] + it["width"] / 2, "y": it["y"] + it["height"] / 2} for it in boxes)
    middle = {axis: (start[axis] + end[axis]) / 2 for axis in "xy"}
    screen = phone.context.new_cdp_session(phone)
    for kind, points in ("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", []):
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_the_coach_follows_an_army_as_it_is_dragged_mirrored_and_undone(page, api):
    api.ok("stratego/setups", {"name": "Open row", "line": OPEN_ROW})
    page.goto("/#/stratego/new?army=barrage")
    button(page, "Open row").click()
    coach = page.get_by_role("region", name="Setup coach")
    expect(coach).to_contain_text("down the f file to f1, and next reach the Flag on d1")
    expect(page.locator(".threat")).to_have_count(2)
    loaded = pieces_of(page)

    button(page, "Mirror").click()
    expect(coach).to_contain_text("down the e file to e1, and next reach the Flag on g1")
    page.keyboard.press("Control+z")
    drag(page, "e3", "e1")
    expect(square(page, "e1")).to_have_accessible_name("e1, red Marshal")
    drag(page, "d3", "d8")  # not one of my squares
    drag(page, "b3", "c1")
    expect(page.get_by_text("ready to play")).to_be_visible()

    page.get_by_role("switch", name="Show Master's read").check()
    chance = setup_check.read(Setup.parse("..3FM..... ...B...... ..S9...... 2........2")).chances[3]
    expect(square(page, "d1")).to_have_accessible_name(f"d1, red Flag, {chance:.0%}")
    button(page, "Score it over quick games").click()
    expect(coach).to_contain_text(re.compile(r"in \d+ quick games .* interval"))
    for _ in range(2):
        button(page, "Undo").click()
    expect(coach).not_to_contain_text("interval")
    assert pieces_of(page) == loaded


def test_a_note_follows_its_piece_outlasts_a_reload_and_is_judged(phone, server):
    game = save(server, quiet_game(1), None, "random")
    phone.route("**/reply", lambda route: None)  # the bot takes its time
    phone.goto(f"/#/stratego/{game}")
    for name, rank in ("b7", "Bomb"), ("a7", "Marshal"), ("a7", "Scout"), ("j10", "Flag"):
        square(phone, name).tap()
        expect(phone.get_by_role("dialog")).to_be_in_viewport(ratio=1)
        with phone.expect_response("**/guesses"):
            button(phone, rank).tap()
    square(phone, "b7").tap()
    with phone.expect_response("**/guesses"):
        button(phone, "Remove note").tap()

    store = Store(server.home / "games.sqlite")
    GameSession.open(store, game).play("a7-a6")
    phone.reload()
    expect(square(phone, "a6")).to_have_accessible_name("a6, blue piece, has moved, marked Scout")
    expect(phone.locator(".guess")).to_have_count(2)

    button(phone, "Resign").tap()
    phone.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    notes = phone.get_by_role("region", name="Your notes")
    expect(notes).to_contain_text("You named 1 of 2.")
    expect(notes.get_by_role("row", name="j10")).to_contain_text(re.compile("Flag.*Bomb"))
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_newcomer_goes_through_the_lesson_on_a_phone_and_into_a_game(phone):
    hurry(phone)
    phone.goto("/#/lesson")
    expect(square(phone, "d4")).to_be_visible()
    with phone.expect_response("**/lesson") as refused:
        swipe(phone, "d4", "d5")
    assert "lake" in refused.value.json()["error"]
    for number, step in enumerate(STEPS, 1):
        expect(phone.get_by_role("heading", level=1)).to_have_text(f"{number}. {step.title}")
        if step.title == "A battle":
            swipe(phone, "e5", "e6")
            expect(phone.get_by_text(step.missed)).to_be_visible()
            button(phone, "Show me").tap()
            expect(phone.locator(".arrow")).to_have_count(1)
        for move in step.solution.split():
            source, target = move.split("-")
            expect(square(phone, source)).to_have_class(re.compile("movable"))
            square(phone, source).tap()
            square(phone, target).tap()
        expect(phone.get_by_text(step.done)).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == 390
        expect(phone.get_by_role("link", name="Next")).to_be_in_viewport()
        phone.get_by_role("link", name="Next").tap()

    button(phone, "Play Barrage against Easy").tap()
    expect(phone.locator(".status")).to_have_text("Your move")
    expect(phone.locator(".player")).to_have_text([re.compile("You.*8"), re.compile("Easy.*8")])
