"""Studies: what is tried on the board, what is saved, and that no edit is lost."""

import re

import pytest
from playwright.sync_api import expect

from outflank.othello import Board
from tests.web.harness import button, cut_off, expect_discs, square

ANNOTATED = (
    '[Black "<b>Ada</b>"]\n[White "Studious"]\n1. f5 {The usual} d6 (1... f6 $1 2. e6) 2. c3 1-0'
)


def imported(api, text):
    return int(api.post("import", content=text).json()["first"].partition("/")[2])


def written(api, game_id):
    """The moves of a game's PGN."""
    return " ".join(api.get(f"games/{game_id}/export/pgn").text.split("\n\n")[1].split())


def edit(api, study, **fields):
    return api.post(f"studies/{study['id']}/edits", json={"edits": [fields]})


def test_edits_from_two_tabs_add_up_and_may_be_sent_twice(api):
    study = api.ok("studies", {"name": "Tabs", "position": "f5d6"})
    for _ in range(2):
        edit(api, study, do="comment", moves=["f5", "d6"], text="one")
        edit(api, study, do="delete", moves=["f5", "f4"])
        edit(api, study, do="add", moves=["f5", "f6", "e6"])
    edit(api, study, do="comment", moves=["f5", "d6"], text="two", was="")
    edit(api, study, do="comment", moves=["f5", "d6"], text="2", was="two")
    edit(api, study, do="promote", moves=["f5", "f6"])

    assert written(api, study["id"]) == "1. f5 f6 (1... d6 {one 2}) 2. e6 *"


def test_a_bad_edit_is_named_and_only_a_study_takes_edits(api):
    study = api.ok("studies", {"name": "Refusals", "position": "f5"})
    both = [{"do": "add", "moves": ["f5", "d6"]}, {"do": "add", "moves": ["f5", "a1"]}]
    refused = api.post(f"studies/{study['id']}/edits", json={"edits": both})
    assert "move 2: " in refused.json()["error"]
    assert "not a study" in edit(api, api.new_game("othello"), do="add", moves=["f5"]).text

    played = api.post(f"games/{study['id']}/moves", json={"revision": 0, "move": "d6"})
    assert "this is a study" in played.text
    assert written(api, study["id"]) == "1. f5 *"


@pytest.mark.browser
def test_a_game_becomes_a_study_whose_edits_survive_everything(api, page, open_page):
    game = imported(api, ANNOTATED)
    original = written(api, game)
    moves, comment = page.get_by_role("group", name="Moves"), page.get_by_label("Comment")

    # Tried moves are in the address, and leave the game alone.
    page.goto(f"/#/analysis?game={game}&at=1&tool=metrics")
    expect(page.get_by_role("region", name="Position")).to_contain_text("<b>Ada</b> v Studious")
    expect(comment).to_have_value("The usual")
    expect(page.locator(".variation")).to_contain_text("f6!")
    square(page, "f4").click()
    expect(page).to_have_url(re.compile("at=1f4"))
    page.keyboard.press("ArrowLeft")  # a click on the board does not take the keys
    expect(page).to_have_url(re.compile("at=1&lines=1f4"))
    page.reload()
    moves.get_by_role("button", name="f4").click()
    expect_discs(page, Board("f5f4").position())

    # A comment makes a study, even though the server is away at first.
    cut_off(page)
    comment.press_sequentially("Parallel <i>")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    page.unroute_all()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    study = int(re.search(r"game=(\d+)", page.url)[1])

    other = open_page()
    other.goto(page.url)
    other.get_by_label("The study's name").fill("Replies to f5")
    square(other, "e3").click()
    expect(other.get_by_text("Saved", exact=True)).to_be_visible()
    button(page, "Promote this variation").click()
    expect(moves).to_contain_text("e3")
    expect(page.get_by_label("The study's name")).to_have_value("Replies to f5")
    whole = "1. f5 {The usual} 1... f4 {Parallel <i>} (1... d6 2. c3) (1... f6 $1 2. e6) 2. e3 *"
    assert written(api, study) == whole

    page.keyboard.press("ArrowUp")
    button(page, "Delete this move and what follows").click()
    expect(moves).not_to_contain_text("f6")
    button(page, "Undo").click()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert (written(api, study), written(api, game)) == (whole, original)

    page.get_by_role("link", name="Games").click()
    page.get_by_role("link", name="Replies to f5").click()
    button(page, "Export").click()
    page.get_by_role("combobox", name="Format").select_option(label="sgf (.sgf)")
    expect(page.get_by_label("The exported game")).to_have_value(re.compile(r"C\[Parallel <i>\]"))

    # Deleted elsewhere while it is open here, it is saved afresh by the next edit.
    page.keyboard.press("Escape")
    api.delete(f"games/{study}")
    comment.fill("Back again")
    expect(page).not_to_have_url(re.compile(f"game={study}&"))
    assert written(api, re.search(r"game=(\d+)", page.url)[1]) == "{Back again} " + whole
