"""Whole games between the owner at a desk and a friend with a phone."""

import re

import pytest
from playwright.sync_api import expect

from outflank.othello import Board
from tests.web.conftest import PHONE
from tests.web.harness import button, expect_discs, pieces_of, square
from tests.web.positions import WIPE_OUT

pytestmark = pytest.mark.browser


@pytest.fixture
def host(open_page, shared):
    page = open_page(base_url=shared.url)
    page.goto(f"/#/?key={shared.secret}")
    expect(page).to_have_url(f"{shared.url}/#/")
    return page


def invite(host, game, side):
    host.goto(f"/#/friend/{game}")
    host.get_by_label("Your name").fill("Ada")
    host.get_by_text(f"Play {side}", exact=True).click()
    host.get_by_label("Clock").select_option("30 min each")
    button(host, "Make the invitation").dblclick()
    expect(host.get_by_alt_text("The link's QR code")).to_be_visible()
    return host.get_by_label("Link", exact=True).input_value()


def accept(guest, link):
    guest.goto(link)
    guest.get_by_label("Your name").fill("<b>Bo</b>")
    button(guest, "Accept").click()


def test_othello_from_the_invitation_to_a_rematch_and_a_read_only_link(host, open_page, shared):
    link, guest, other = invite(host, "othello", "Black"), open_page(**PHONE), open_page()
    assert link.startswith(f"http://127.0.0.2:{shared.port}/#/")
    accept(guest, link)
    expect(host.get_by_text("Your move")).to_be_visible()
    other.goto(link)
    expect(other.get_by_role("alert")).to_contain_text("used already")
    other.goto(shared.url)
    expect(other.get_by_role("heading", name="You need a link")).to_be_visible()

    board = Board()
    for ply, move in enumerate(Board(WIPE_OUT).moves):
        if ply == 2:  # this move is made while the guest is cut off
            guest.context.set_offline(True)
        if ply == 5:  # the guest has closed the tab, and comes back by the link
            guest = guest.context.new_page()
            guest.goto(link)
        mover = (host, guest)[ply % 2]
        expect(mover.get_by_text("Your move")).to_be_visible()
        expect(button(mover, "Hint")).to_be_hidden()
        square(mover, move).click()
        board.push(move)
        expect_discs(mover, board.position())
        guest.context.set_offline(False)
    expect(host.get_by_role("heading", name="You win")).to_be_visible()
    expect(guest.get_by_role("heading", name="Ada wins")).to_be_visible()
    expect(guest.get_by_role("timer").first).to_have_text(re.compile(r"2\d:\d\d"))

    host.get_by_role("button", name="Share a read-only link").click()
    other.goto(host.get_by_label("Link", exact=True).input_value())
    expect_discs(other, board.position())
    expect(other.get_by_role("navigation")).to_have_count(0)
    button(host, "Revoke the link").click()
    expect(host.get_by_text("The link is revoked.")).to_be_visible()
    other.reload()
    expect(other.get_by_role("alert")).to_contain_text("revoked")

    button(guest, "Rematch").click()
    expect(host.get_by_text("<b>Bo</b> offers a rematch.")).to_be_visible()
    button(host, "Accept").click()
    expect(guest.get_by_text("Your move")).to_be_visible()
    button(guest, "Offer a draw").click()
    button(host, "Accept").click()
    expect(guest.get_by_role("heading", name="A draw")).to_be_visible()


def test_stratego_with_both_armies_arranged_unseen(host, open_page):
    link, guest = invite(host, "stratego", "Blue"), open_page(**PHONE)
    button(host, "Ready").click()
    expect(button(host, "Change my army")).to_be_visible()
    accept(guest, link)
    expect(guest.get_by_text("Ada is ready.")).to_be_visible()
    arranged = pieces_of(guest)
    button(guest, "Ready").click()
    expect(guest.get_by_text("Your move")).to_be_visible()
    expect(host.get_by_text("<b>Bo</b> to move")).to_be_visible()

    assert pieces_of(guest) == arranged
    assert {it for it in pieces_of(host).values() if it.startswith("red")} == {"red piece"}
    file = next(it for it in "abefij" if arranged[f"{it}4"] not in ("red Bomb", "red Flag"))
    for row in "45":
        square(guest, file + row).click()
    expect(host.get_by_text("Your move")).to_be_visible()
    assert pieces_of(host)[f"{file}5"] == "red piece"

    expect(button(guest, "Review this game")).to_be_hidden()
    button(guest, "Resign").click()
    guest.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(host.get_by_role("heading", name="You win")).to_be_visible()
    assert pieces_of(host)[f"{file}5"] == arranged[f"{file}4"]
    button(guest, "Review this game").click()
    expect(guest.get_by_text(re.compile("a move, luck")).first).to_be_visible()
    guest.go_back()

    host.goto("/#/sharing")
    host.get_by_role("button", name="Revoke: <b>Bo</b>").first.click()
    button(host, "Revoke").click()
    expect(guest.get_by_text("This link has been revoked")).to_be_visible()
