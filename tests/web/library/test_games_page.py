"""The list of games, imports, and looking at a record, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from outflank import othello
from outflank.othello import formats
from tests.store.games import pgn
from tests.web.harness import button, cut_off, square, upload
from tests.web.positions import WIPE_OUT

pytestmark = pytest.mark.browser

CLUB = pgn("Ada", "Bob", WIPE_OUT, Event="Paris Open", Date="1999") + pgn("Cy", "Ada", Date="2005")


def rows(page):
    return page.locator("main .listing a")


def test_several_files_are_imported_found_edited_exported_and_removed(page):
    page.goto("/#/games")
    button(page, "Import").click()
    files = (
        upload("club.pgn", CLUB),
        upload("bad.txt", "f5a1"),
        upload("more.pgn", pgn("Di", "Eve") + CLUB),
    )
    page.get_by_label("Files of games").set_input_files(files)
    expect(page.get_by_text("Imported 3 games. 2 were in the library already.")).to_be_visible()
    expect(page.get_by_text("bad.txt: skipped game 1")).to_be_visible()
    expect(rows(page)).to_have_count(3)

    button(page, "Ada").click()
    expect(page.get_by_text("now count as yours")).to_be_visible()
    page.get_by_role("link", name="Games", exact=True).click()
    expect(rows(page)).to_have_count(2)
    page.get_by_text("Filters").click()
    page.get_by_label("Result").select_option("Won")
    expect(rows(page)).to_have_text([re.compile("Ada v Bob.*9 moves.*Black wins 64–0")])
    page.reload()
    expect(rows(page)).to_have_count(1)

    button(page, "Edit Ada against Bob").click()
    page.get_by_role("textbox", name="White").fill("<b>Robert</b>")
    button(page, "Add a tag").click()
    page.get_by_label("Tag", exact=True).fill("Round")
    page.get_by_label("Value of the tag").fill("3")
    page.keyboard.press("Enter")
    expect(rows(page)).to_contain_text("Ada v <b>Robert</b>")

    button(page, "Export").click()
    with page.expect_download() as saved:
        button(page, "Download 1 game of Othello").click()
    [record] = formats.read(saved.value.path())
    assert (saved.value.suggested_filename, record.tags) == ("othello.pgn", {"Round": "3"})

    page.goto("/#/games?all=1")
    page.get_by_label("Search").fill("eve")
    expect(rows(page)).to_have_count(1)
    button(page, "Past imports").click()
    button(page, "Remove more.pgn").click()
    button(page, "Remove").click()
    expect(page.get_by_text("No game matches.")).to_be_visible()


def test_a_phone_shows_the_whole_winner_and_the_date(phone, api):
    api.post(
        "import",
        content=pgn(
            "Bernard-Guelle Thierry",
            "Genthon Philippe",
            Event="Championnat de France",
            Date="1985",
            Result="20-44",
        ),
    )
    phone.goto("/#/games?all=1")

    for text in ("White wins 44–20", "1985"):
        shown = phone.get_by_text(text)
        expect(shown).to_be_in_viewport(ratio=1)
        assert shown.evaluate("node => node.scrollWidth <= node.clientWidth")


def test_the_cursor_lives_in_the_address_and_a_move_there_starts_a_copy(page, api):
    address = api.post("import", content=pgn("Ada", "Bob", WIPE_OUT)).json()["first"]
    before = api.ok("games")
    page.goto(f"/#/{address}")
    button(page, "Move 3, black c5").click()
    expect(page).to_have_url(re.compile(r"\?ply=3$"))
    page.reload()
    button(page, "Undo").click()
    expect(page).to_have_url(re.compile(r"\?ply=2$"))
    assert api.ok("games") == before

    square(page, "c3").click()
    expect(page.get_by_text("The finished one stays as it was")).to_be_visible()
    assert [game["moves"] for game in api.ok("games")["games"]] == [3, 9]


@pytest.mark.parametrize("delay", [0, 150])
@pytest.mark.parametrize("game", ["othello", "stratego"])
def test_a_double_click_on_start_makes_one_game(page, api, game, delay):
    page.goto(f"/#/{game}")
    if game == "othello":
        button(page, "New game").click()
    before = api.ok("games")["total"]
    button(page, "Start the game").dblclick(delay=delay)
    expect(button(page, "Start the game")).to_be_hidden()
    expect(page.get_by_text("Your move")).to_be_visible()

    assert [it["moves"] for it in api.ok("games")["games"]] == [0] * (before + 1)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_play_resumes_my_game_and_not_a_later_import(page, api):
    mine = api.command(api.new_game("othello"), "moves", move="f5")
    api.post("import", content="f5d6c3")
    page.goto("/#/othello")

    expect(page).to_have_url(re.compile(f"othello/{mine['id']}$"))
    assert api.ok("games")["total"] == 2


def moves_shown(page):
    return page.locator(".moves button")


def test_compare_holds_the_game_until_it_is_closed(page, api):
    state = api.ok("othello/games", {"seats": [{}, {"player": "mcts", "time": 1}]})
    page.goto(f"/#/othello/{state['id']}")
    square(page, "f5").click()
    page.get_by_role("button", name="Compare the algorithms here").click()
    expect(page.get_by_text("Positions against depth")).to_be_visible()
    page.wait_for_timeout(1500)  # longer than the bot would have thought

    replies = page.get_by_role("region", name="Comparison").locator("td.mono").all_inner_texts()
    assert set(replies) <= set(othello.Board("f5").legal_moves) != set()
    expect(moves_shown(page)).to_have_count(1)
    button(page, "Close the comparison").click()
    expect(moves_shown(page)).to_have_count(2)


def test_pause_stops_the_move_in_progress_and_survives_a_reload(page, api):
    state = api.ok(
        "othello/games", {"seats": [{"player": "mcts", "time": 1}, {"player": "greedy"}]}
    )
    page.goto(f"/#/othello/{state['id']}")
    button(page, "Pause").click()
    expect(button(page, "Resume")).to_be_visible()
    page.wait_for_timeout(1500)
    page.reload()
    expect(button(page, "Resume")).to_be_visible()
    assert api.ok(f"games/{state['id']}")["ply"] == 0

    page.get_by_role("combobox", name="White").select_option(index=0)
    expect(moves_shown(page)).to_have_count(1)
    expect(page.get_by_text("Your move")).to_be_visible()


def test_the_list_shows_what_a_stopped_import_had_read(page):
    page.route("**/api/import?*name=slow.pgn*", lambda route: None)
    page.goto("/#/games?all=1")
    button(page, "Import").click()
    page.get_by_label("Files of games").set_input_files(
        [upload("club.pgn", CLUB), upload("slow.pgn", CLUB)]
    )
    expect(page.get_by_text("Reading slow.pgn")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_text("The import was stopped")).to_be_visible()
    expect(rows(page)).to_have_count(2)


def import_text(page, text):
    page.goto("/#/games")
    button(page, "Import").click()
    page.get_by_label("Files of games").set_input_files(upload("club.pgn", text))


def test_my_games_appear_as_soon_as_i_say_who_i_am(page):
    import_text(page, CLUB)
    expect(rows(page)).to_have_count(2)
    page.get_by_role("link", name="Games", exact=True).click()
    expect(page.get_by_text("No games of yours yet")).to_be_visible()
    button(page, "Bob").click()
    expect(rows(page)).to_have_count(1)


def test_past_imports_opens_once_and_closes_on_the_import_that_is_on_show(page):
    import_text(page, CLUB)
    expect(rows(page)).to_have_count(2)
    button(page, "Past imports").evaluate("it => { it.click(); it.click(); }")
    page.get_by_role("link", name="club.pgn").click()
    expect(page.locator("dialog")).to_have_count(0)


def test_a_refused_change_of_player_is_not_left_on_show(page):
    import_text(page, '[Black "Ada"]\n[White "Bob"]\n\n1. f5 d6 *')
    black = page.get_by_role("region", name="Opponents").get_by_role("combobox").first
    person = black.input_value()
    cut_off(page, "**/seats")
    black.select_option(label="Greedy")
    expect(black).to_have_value(person)


def test_a_game_with_unknown_ranks_offers_only_its_replay(page):
    board = "b?b?......../" + "........../" * 8 + "rFr2........"
    import_text(page, f'[Game "Stratego"]\n[Position "{board} red unknown=bF3"]\n\n1. b1-b2 *')
    expect(page.get_by_text("it can only be replayed")).to_be_visible()
    expect(page.get_by_role("region", name="Replay")).to_be_visible()
    expect(page.get_by_role("region", name="Opponents")).to_be_hidden()
    expect(button(page, "Resign")).to_be_hidden()
