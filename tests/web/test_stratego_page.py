"""Stratego in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from outflank import stratego
from outflank.stratego import BLUE, Game, Rules, Setup
from tests.web.armies import quiet_game, save
from tests.web.harness import button, hurry, square

pytestmark = pytest.mark.browser

# Blue attacks whenever it can, and otherwise advances.
CHARGE = """async () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const click = (square) => square.dispatchEvent(new MouseEvent("click"));
    const worth = (square) =>
        square.classList.contains("occupied") ? 99 : -Number(square.dataset.square.slice(1));
    for (const deadline = Date.now() + 120000; !all(".result").length && Date.now() < deadline; ) {
        await new Promise((resume) => setTimeout(resume));
        if (all(".status")[0].textContent !== "Your move") continue;
        const moves = all(".square:has(.holder .blue)").flatMap((source) => {
            click(source);
            const targets = all(".target");
            click(source);
            return targets.map((target) => [source, target]);
        });
        moves.sort((a, b) => worth(b[1]) - worth(a[1]))[0]?.forEach(click);
    }
}"""


def open_game(page, server, game, red=None, blue="hard"):
    page.goto(f"/#/stratego/{save(server, game, red, blue)}")
    expect(page.locator(".status")).to_have_text("Your move")


def move(page, text):
    for name in text.split("-"):
        square(page, name).click()


def label(page, name):
    return square(page, name).get_attribute("aria-label")


def test_a_setup_is_swapped_saved_reloaded_and_played(page):
    page.goto("/#/stratego/new")
    flag = page.get_by_role("gridcell", name=re.compile("red Flag")).get_attribute("data-square")
    other = "e4" if flag != "e4" else "f4"
    displaced = label(page, other).split(", ")[1]
    move(page, f"{flag}-{other}")
    expect(square(page, flag)).to_have_accessible_name(f"{flag}, {displaced}")
    expect(square(page, other)).to_have_accessible_name(f"{other}, red Flag")

    button(page, "Save setup").click()
    page.get_by_label("Name").fill("<b>Bold</b> flag")
    page.keyboard.press("Enter")
    saved = button(page, "<b>Bold</b> flag")
    expect(saved).to_have_attribute("aria-pressed", "true")
    button(page, "Reshuffle").click()
    expect(saved).to_have_attribute("aria-pressed", "false")
    page.reload()
    saved.click()
    button(page, "Start the game").click()

    expect(page.locator(".status")).to_have_text("Your move")
    expect(square(page, other)).to_have_accessible_name(f"{other}, red Flag")
    expect(page.get_by_role("gridcell", name=re.compile("blue piece"))).to_have_count(40)


def test_a_whole_game_of_barrage_as_blue_ends_with_both_armies_shown(page, api, server):
    hurry(page)
    armies = Setup.generate(1, "barrage"), Setup.generate(2, "barrage")
    game = save(server, Game(*armies, Rules(max_moves=120)), "easy", None)
    page.goto(f"/#/stratego/{game}")
    expect(page.get_by_role("gridcell", name=re.compile("red piece")).first).to_be_visible()
    page.evaluate(CHARGE)

    state = api.ok(f"games/{game}")
    expect(page.locator(".result p")).to_have_text(re.compile(state["result"]["reason"], re.I))
    expect(page.get_by_role("gridcell", name=re.compile("red piece"))).to_have_count(0)
    assert state["board"]["captured"] != {"red": {}, "blue": {}}


def test_a_battle_is_shown_and_counted_and_a_refusal_is_explained(phone, server):
    open_game(phone, server, quiet_game(0), blue="random")
    phone.route("**/reply", lambda route: None)  # the bot takes its time
    for name in ("c4", "c5"):
        square(phone, name).tap()
    expect(phone.get_by_role("alert")).to_have_text(
        "c4-c5 cannot be played: nothing enters or crosses a lake."
    )
    for name in ("j4", "j7"):
        square(phone, name).tap()

    expect(phone.locator(".battle .name")).to_have_text(["Scout", "Captain"])
    expect(phone.get_by_role("log")).to_contain_text("Scout falls to Captain")
    expect(square(phone, "j7")).to_have_accessible_name("j7, blue Captain, known")
    expect(phone.get_by_label("Scout: 1 of 8 captured")).to_have_count(1)
    expect(phone.locator(".count")).to_have_text(["39 pieces", "40 pieces"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_the_bots_read_follows_a_piece_and_clears_when_it_dies(page, server):
    game = quiet_game(0)
    open_game(page, server, game)
    page.get_by_role("switch", name="Bot's read").check()
    square(page, "b4").click()
    chances = stratego.player("hard").read(game.view(BLUE))[stratego.Square.parse("b4")]
    names = page.locator(".chances li > span:first-of-type")
    expect(names).to_have_text([rank.title for rank in chances][:5])
    expect(page.locator(".chances .number").first).to_have_text(f"{max(chances.values()):.0%}")

    page.route("**/reply", lambda route: None)
    square(page, "b6").click()
    expect(page.locator(".read")).to_contain_text("What Hard thinks the Scout on b6 is:")
    expect(names).to_have_text(["Scout"])

    open_game(page, server, quiet_game(0))
    square(page, "j4").click()
    expect(names).to_have_count(5)
    square(page, "j7").click()
    expect(names).to_have_count(0)


def test_the_heat_map_covers_the_army_and_clears_a_piece_that_has_moved(page, server):
    open_game(page, server, quiet_game(4))
    page.get_by_role("switch", name="Bot's read").check()
    page.get_by_label("Heat map").select_option(label="Where is the Flag?")

    expect(page.locator(".heat")).to_have_count(40)
    assert label(page, "a5").endswith(", 0%")
    assert not label(page, "b1").endswith(", 0%")


def test_keyboard_play_a_hint_and_the_old_numbering(page, server):
    open_game(page, server, quiet_game(0), blue="easy")
    button(page, "Settings").click()
    page.get_by_label("Marshal is 1", exact=True).check()
    page.get_by_label("Hints come from").select_option(label="Medium")
    page.keyboard.press("Escape")
    expect(square(page, "c4").locator(".rank")).to_have_text("1")
    button(page, "Hint").click()
    expect(page.locator(".arrow")).to_have_count(1)

    square(page, "a4").focus()
    for key in ("Enter", "ArrowUp", "Space"):
        page.keyboard.press(key)
    expect(page.locator(".log li")).to_have_count(2)
    expect(page.locator(".log li").last).to_contain_text("a4-a5")
    expect(page.locator(".analysis-info")).to_be_hidden()


def test_a_resigned_game_is_replayed_with_reads_and_bluffs(page, server):
    # Red's Bomb stands where a Scout is expected, and Blue's Marshal walks into it.
    red = Setup.parse("BFB3B3B342 4545B67683 2537S84756 62M222922B")
    blue = Setup.parse("BFB3B3B34B 4545B67683 2537S84756 M262229222")
    game = Game(red, blue)
    game.extend(["a4-a5", "j7-j6", "b4-b5", "j6-j5", "a5-a4", "j5-j4"])
    open_game(page, server, game, blue="master")
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".result")).to_have_text("Master winsBlue wins: Red resigned.")
    expect(page.locator(".bluffs")).to_contain_text("Bomb")

    page.get_by_role("switch", name="Bot's read").check()
    square(page, "j4").click()
    expect(page.locator(".chances li")).to_have_count(1)
    button(page, "Previous move").click()
    expect(square(page, "j5")).to_have_accessible_name("j5, blue Marshal, has moved")
    expect(page.locator(".chances li")).to_have_count(5)


def test_master_rolls_out_and_replies(page, server):
    open_game(page, server, Game(Setup.generate(1), Setup.generate(2)), blue="master")
    square(page, "e4").click()
    square(page, "e5").click()
    expect(page.locator(".log li")).to_have_count(2)


def test_two_bots_play_with_both_armies_on_show(page):
    page.goto("/#/stratego/new?army=duel&vs=easy")
    page.get_by_label("Watch two bots").check()
    button(page, "Start the game").click()

    expect(page.locator(".log li").nth(1)).to_be_visible()
    button(page, "Pause").click()
    expect(page.get_by_role("gridcell", name=re.compile("Flag"))).to_have_count(2)
