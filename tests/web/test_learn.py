import re

import pytest
from playwright.sync_api import expect

from outflank import Limit, othello
from outflank.othello import Board
from tests.othello.games import random_board
from tests.web.harness import square

POSITION = "f5d6c3d3c4"
BLACK_MUST_PASS = "f5f6d3g5h5h4f7h6"


def nodes(tree):
    yield tree
    for child in tree["children"]:
        yield from nodes(child)


@pytest.mark.parametrize("position", [POSITION, BLACK_MUST_PASS])
def test_a_tree_accounts_for_every_legal_move_as_searched_or_cut(api, position):
    def check(tree, board):
        assert tree["cells"] == board.position()[:64]
        if tree["children"]:
            moves = [child["move"] for child in tree["children"]] + tree["cut"]
            assert sorted(moves) == sorted(board.legal_moves)
        for child in tree["children"]:
            board.push(child["move"])
            check(child, board)
            board.pop()

    full, pruned = (
        api.search("learn/tree", {"position": position, "player": name, "depth": 3})
        for name in ("minimax", "alphabeta")
    )
    for trace in (full, pruned):
        check(trace["tree"], Board(position))
    assert full["tree"]["score"] == pruned["tree"]["score"]
    assert len(list(nodes(full["tree"]))) == full["choice"]["nodes"]
    assert not any(node["cut"] for node in nodes(full["tree"]))
    assert any(node["cut"] for node in nodes(pruned["tree"]))


def test_a_tree_search_sends_the_board_at_each_node_and_at_each_end(api):
    shown = api.search("learn/playouts", {"position": POSITION, "playouts": 1200})
    rounds = othello.player("mcts:playouts=1200", seed=0).trace(Board(POSITION))
    choice = othello.player("mcts:playouts=1200", seed=0).choose(Board(POSITION))

    assert shown["choice"] | {"seconds": 0} == choice.as_json() | {"seconds": 0}
    assert shown["cells"][""] == Board(POSITION).position()[:64]
    for sent, traced in zip(shown["iterations"], rounds, strict=True):
        line, (black, white) = " ".join(sent["path"]), traced.end.discs
        assert shown["cells"][line] == Board(f"{POSITION} {line}").position()[:64]
        assert sent["end"] == {"cells": traced.end.position()[:64], "black": black, "white": white}


def test_the_chart_counts_what_each_player_needs(api):
    *reports, _ = api.events("learn/growth", {"position": POSITION})
    counts = {
        (it["report"]["player"], it["report"]["depth"]): it["report"]["nodes"] for it in reports
    }
    assert {player for player, _ in counts} == {"minimax", "alphabeta", "champion"}
    for name in ("minimax", "alphabeta"):
        assert counts[name, 4] == othello.player(name).choose(Board(POSITION), Limit(depth=4)).nodes


def test_a_belief_search_is_refused_on_a_live_game_and_shown_once_it_is_over(api):
    game = api.new_game("stratego", None, "easy")
    refusal = api.post("learn/belief", json={"game": game["id"]})
    assert refusal.status_code == 400
    assert "still being played" in refusal.json()["error"]

    api.command(game, "resign")
    shown = api.search("learn/belief", {"game": game["id"]})
    assert len(shown["read"]) == 40
    guessed, true = (
        sorted(shown[army][square]["rank"] for square in shown["read"])
        for army in ("imagined", "truth")
    )
    assert guessed == true  # a legal army


def step(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.browser
def test_minimax_backs_values_up_by_keyboard(page):
    choice = othello.player("minimax").choose(Board(POSITION), Limit(depth=2))
    page.goto(f"/#/learn/minimax?position={POSITION}")
    story = page.locator(".story")
    expect(story).to_contain_text(f"White has {len(Board(POSITION).legal_moves)} moves")
    page.get_by_role("button", name="Next step").press("Enter")
    expect(story).to_contain_text("White tries b3")
    expect(square(page, "b3")).to_have_attribute("data-disc", "white")
    page.get_by_role("slider", name="Step").press("End")
    score = f"{choice.score:+g}".replace("-", "−")
    expect(story).to_contain_text(f"White plays {choice.move}, for a score of {score}")
    expect(page.get_by_text(f"{choice.nodes} of {choice.nodes} positions")).to_be_visible()
    expect(page.locator("polyline")).to_have_count(3)

    page.get_by_role("textbox").fill("f5 f5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("f5 is already taken")


@pytest.mark.browser
def test_alphabeta_tightens_bounds_and_cuts_on_a_phone(phone):
    phone.goto(f"/#/learn/alphabeta?position={POSITION}")
    bounds = phone.locator(".bounds").first
    expect(bounds).to_have_text(re.compile("α −∞ +β \\+∞"))
    phone.locator(".twig").first.tap()
    expect(phone.locator(".story")).to_contain_text("α rises to")
    expect(bounds).not_to_contain_text("−∞")
    while "Cut off" not in phone.locator(".story").text_content():
        assert "is over" not in phone.locator(".story").text_content()
        phone.get_by_role("button", name="Next step").evaluate("button => button.click()")
    expect(phone.locator(".twig.cut").first).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.browser
def test_tree_search_grows_its_visits_on_the_users_own_game(page, api):
    api.new_game("othello", position=POSITION)
    choice = othello.player("mcts:playouts=200", seed=0).choose(Board(POSITION))
    page.goto("/#/learn/mcts")
    for phase in ("Expand", "Simulate", "Back up"):
        step(page, "Next step")
        expect(page.locator(".phases [aria-current]")).to_have_text(phase)
    expect(page.locator(".twig")).to_contain_text("/1")
    page.get_by_label("Steps a second").select_option("200/s")
    page.get_by_role("slider", name="Step").fill("760")
    step(page, "Run")
    expect(page.locator(".story")).to_contain_text(f"White plays {choice.move}, the most visited")
    assert sum(map(int, page.locator(".labelled .label").all_text_contents())) == 200


@pytest.mark.browser
def test_the_baselines_follow_a_forced_pass(page):
    page.goto(f"/#/learn?position={BLACK_MUST_PASS}")
    page.get_by_role("link", name="Greedy and random").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Greedy and random")
    step(page, "Next step")
    expect(page.locator(".story")).to_contain_text("Black must pass")
    page.get_by_role("combobox", name="Player").select_option("Random")
    expect(page.locator(".story")).to_contain_text("it passes. It has no other choice.")


@pytest.mark.browser
def test_the_belief_search_goes_from_odds_to_an_army_to_a_move(page, api):
    shown = api.search("learn/belief", {"ply": 20})
    page.goto("/#/learn/belief?ply=20")
    square(page, "a10").press("Enter")
    expect(page.get_by_role("heading", name="The piece on a10")).to_be_visible()
    expect(page.locator(".chances li")).to_have_count(5)
    expect(square(page, "a10")).to_have_attribute("aria-label", re.compile("blue piece"))
    page.get_by_role("radio", name="Guess").check()
    expect(square(page, "a10")).not_to_have_attribute("aria-label", re.compile("blue piece"))
    page.get_by_role("radio", name="Search").check()
    step(page, "Last step")
    expect(page.locator(".story")).to_contain_text(f"Red plays {shown['choice']['move']}")


@pytest.mark.parametrize("depth", [2, 3])
def test_every_node_of_a_belief_search_backs_up_the_best_of_its_moves(api, depth):
    for ply in range(40, api.search("learn/belief", {})["last"], 20):
        for node in nodes(api.search("learn/belief", {"ply": ply, "depth": depth})["tree"]):
            best = max((-child["score"] for child in node["children"]), default=node["score"])
            assert node["score"] == pytest.approx(best), ply


def stories(page, address):
    """What is said at each step of a lesson."""
    page.goto("about:blank")
    page.goto(f"/#/learn/{address}")
    return page.get_by_role("slider", name="Step").evaluate(
        """(slider) => Array.from({ length: Number(slider.max) + 1 }, (_, step) => {
            slider.value = step;
            slider.dispatchEvent(new Event("input"));
            return slider.closest(".card").innerText.match(/.*[.].*/g).join("\\n");
        })"""
    )


@pytest.mark.browser
@pytest.mark.parametrize("lesson", ["baselines", "minimax", "alphabeta"])
@pytest.mark.parametrize("position", ["", "f5"])
def test_the_move_played_is_the_last_that_was_called_best(page, lesson, position):
    board = Board(position)  # the first move's choices all tie
    told = "\n".join(stories(page, f"{lesson}?position={board.position()}"))

    side = str(board.turn).title()
    *_, last_best = re.findall(
        rf"^(?:{side} tries )?(\w\d)\b.*{side}’s best so far", told, re.MULTILINE
    )
    assert f"{side} plays {last_best}," in told


@pytest.mark.browser
def test_passes_wins_and_single_things_are_put_in_english(page):
    endings = (random_board(seed, 3) for seed in range(100))
    board = next(it for it in endings if it.legal_moves == (othello.PASS,))
    told = stories(page, f"alphabeta?position={board.position()}")
    assert re.search(r"(Black|White) passes, for a (win|loss) by \d+\.", told[-1])

    told += stories(page, f"alphabeta?position={Board().position()}")
    told += stories(page, f"alphabeta?position={random_board(0, 4).position()}")
    assert "1 branch cut off" in "".join(told)
    assert not re.search(r"\b1 (branches|moves)|plays pass|score of (win|loss)", "".join(told))


@pytest.mark.browser
def test_the_tree_search_lesson_gives_the_constant_that_the_player_uses(page):
    page.goto("/#/learn/mcts")

    expect(page.get_by_text(f"c = {othello.player('mcts').exploration};")).to_be_visible()
