"""Looking back over a game of Stratego: the replay, the bluffs, the read and the heat map."""

import re

import pytest
from playwright.sync_api import expect

from outflank.stratego import BLUE, Game, Rules, Setup
from tests.processes import wait_until
from tests.web.armies import LINE, quiet_game, random_game, save
from tests.web.harness import button, cut_off, pieces_of, square

pytestmark = pytest.mark.browser


def expect_position(page, game, ply):
    pieces = game.at(ply).pieces.items()
    wanted = {str(at): f"{piece.side} {piece.rank.title}" for at, piece in pieces}
    wait_until(lambda: pieces_of(page) == wanted, 30)
    expect(page.get_by_text(f"Move {ply} of {game.ply}")).to_be_visible()


def bluffed_game():
    """Red's Bomb stands where a Scout is expected, and Blue's Marshal walks into it."""
    red = Setup.parse("BFB3B3B342 4545B67683 2537S84756 62M222922B")
    game = Game(red, "BFB3B3B34B 4545B67683 2537S84756 M262229222")
    game.extend(["a4-a5", "j7-j6", "b4-b5", "j6-j5", "a5-a4", "j5-j4"])
    game.resign(BLUE)
    return game


def test_a_long_game_reopens_at_its_end_and_steps_back_one_move(page, server):
    game = random_game(1, 133)
    game.resign(BLUE)
    page.goto(f"/#/stratego/{save(server, game, None, 'easy')}")
    button(page, "Previous move").click()
    expect_position(page, game, 132)

    button(page, "Previous move").evaluate("it => [it.click(), it.click(), it.click()]")
    expect_position(page, game, 129)
    button(page, "Next move").click()
    expect_position(page, game, 130)


def test_a_game_that_has_just_ended_steps_back_without_its_last_search(page, server, api):
    game_id = save(server, Game(LINE, LINE, Rules(max_moves=3)), "easy", "medium")
    page.goto(f"/#/stratego/{game_id}")
    expect(page.get_by_role("heading", name="A draw")).to_be_visible()
    search = page.get_by_role("region", name="Analysis information")
    expect(search).to_be_visible()
    game = Game(LINE, LINE)
    turns = api.ok(f"games/{game_id}")["board"]["recent"]
    game.extend(f"{turn['source']}-{turn['target']}" for turn in turns)

    button(page, "Previous move").click()
    expect_position(page, game, game.ply - 1)
    expect(search).to_be_hidden()
    button(page, "Next move").click()
    expect(search).to_be_visible()


def test_a_bluff_between_two_bots_names_the_side_and_opens_its_read(page, server):
    page.goto(f"/#/stratego/{save(server, bluffed_game(), 'hard', 'hard')}")
    page.get_by_role("switch", name="Bot's read").check()
    page.get_by_role("button", name="Blue's Marshal attacked the Bomb on j4").click()

    expect(page.get_by_text("What Hard, as Blue, thinks the Bomb on j4 is:")).to_be_visible()


def test_a_failed_read_takes_the_old_odds_away(page, server):
    page.goto(f"/#/stratego/{save(server, bluffed_game(), None, 'hard')}")
    read = page.get_by_role("region", name="Bot's read")
    read.get_by_role("switch").check()
    read.get_by_label("Heat map").select_option(label="Where is the Flag?")
    square(page, "b1").click()
    expect(read).to_contain_text("%")

    cut_off(page, "**/read?*")
    button(page, "Previous move").click()
    expect(read.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(read).not_to_contain_text("%")
    expect(page.get_by_role("gridcell", name="%")).to_have_count(0)
    page.unroute_all()
    button(page, "Try again").click()
    expect(read).to_contain_text("%")
    expect(read.get_by_role("alert")).to_have_count(0)


def test_the_heat_map_leaves_each_piece_its_sides_colour(page, server):
    def colours():
        return page.locator("[data-square] .top").evaluate_all(
            "all => all.map(it => getComputedStyle(it).fill)"
        )

    game = quiet_game(4)
    game.resign(BLUE)
    page.goto(f"/#/stratego/{save(server, game, 'hard', 'hard')}")
    page.get_by_role("switch", name="Bot's read").check()
    plain = colours()
    page.get_by_label("Heat map").select_option(label="Where is the Bomb?")

    expect(page.get_by_role("gridcell", name=re.compile("%$"))).to_have_count(80)
    assert colours() == plain
    assert len(set(plain)) == 2
