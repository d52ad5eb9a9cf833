"""Othello through HTTP."""

from xml.etree import ElementTree

import pytest

from outflank import othello
from tests.web.positions import BLACK_MUST_PASS, WHITE_NEVER_MOVES, WIPE_OUT

PLAYERS = [name for name, kind in othello.roster.ROSTER.classes().items() if not kind.outside]


def moves(state):
    return [entry["move"] for entry in state["board"]["moves"][: state["ply"]]]


def refusal(api, state, action, **fields):
    answer = api.post(
        f"games/{state['id']}/{action}", json={"revision": state["revision"]} | fields
    )
    assert api.ok(f"games/{state['id']}") == state, "a refusal must change nothing"
    return answer.status_code, answer.json()["error"]


def test_a_position_names_each_move_with_its_flips(api):
    position = api.ok("othello/position", {"position": "f5", "moves": ["F6"]})

    assert position["legal"] == {"d3": ["d4"], "c4": ["d4"], "e6": ["e5"], "f7": ["f6"]}
    assert (position["turn"], position["discs"]) == ("black", {"black": 3, "white": 3})


def test_the_page_is_offered_the_roster(api):
    offered = api.ok("players/othello")

    assert [player["name"] for player in offered["players"]] == PLAYERS
    assert {offered["opponent"], offered["analyst"]} <= set(PLAYERS)


@pytest.mark.parametrize("player", PLAYERS)
def test_every_player_replies_and_gives_hints(api, player):
    seats = [{"player": player, "time": 0.02}, {}]
    state = api.reply(api.ok("othello/games", {"seats": seats}))
    hint = api.search(f"games/{state['id']}/hint", {"revision": 1, "player": player, "time": 0.02})

    assert moves(state)[0] in ("d3", "c4", "f5", "e6")
    assert hint["move"] in state["board"]["legal"]
    assert api.ok(f"games/{state['id']}") == state


def test_bad_commands_are_refused_and_change_nothing(api):
    state = api.new_game("othello", None, "greedy")

    assert refusal(api, state, "moves", move="a1") == (400, "a1 outflanks nothing for Black")
    assert refusal(api, state, "moves", move="pass")[0] == 400
    assert refusal(api, state, "reply") == (400, "it is a person's turn")
    assert refusal(api, state, "seek", ply=1) == (400, "the game has only 0 moves")
    assert "unknown option" in refusal(api, state, "seats", seats=[{}, {"player": "greedy:x=1"}])[1]
    assert "unknown Othello player" in refusal(api, state, "hint", player="nobody")[1]
    state = api.command(state, "moves", move="f5")
    assert refusal(api, state, "moves", move="d6") == (400, "it is Greedy's turn")


def test_a_second_tab_cannot_move_on_a_stale_board(api):
    stale = api.new_game("othello")
    state = api.command(stale, "moves", move="f5")

    assert refusal(api, state, "moves", move="d6", revision=stale["revision"])[0] == 409


def test_the_opponent_changes_in_the_middle_of_a_game(api):
    state = api.command(api.new_game("othello", None, "random"), "moves", move="f5")
    state = api.command(state, "seats", seats=[{}, {"player": "minimax:depth=3"}])
    reply = api.search(f"games/{state['id']}/reply", {"revision": state["revision"]})

    expected = othello.player("minimax:depth=3").choose(othello.Board("f5"))
    assert [seat["name"] for seat in state["seats"]] == ["You", "Minimax (depth 3)"]
    assert (reply["thought"]["move"], reply["thought"]["nodes"]) == (expected.move, expected.nodes)


def test_undo_returns_to_the_persons_last_choice_and_redo_comes_back(api):
    start = api.new_game("othello", None, "greedy")
    played = api.reply(api.command(start, "moves", move="f5"))
    undone = api.command(played, "seek", ply=played["board"]["undo"])
    redone = api.command(undone, "seek", ply=undone["board"]["redo"])

    assert (undone["board"]["cells"], undone["board"]["undo"]) == (start["board"]["cells"], None)
    assert redone["board"] == played["board"]


def test_a_forced_pass_is_the_first_move_of_a_given_position(api):
    position = othello.Board(BLACK_MUST_PASS).position()
    state = api.new_game("othello", "greedy", None, position=position)

    assert (moves(state), state["board"]["passes"]) == (["pass"], ["black"])
    assert set(state["board"]["legal"]) == {"c5", "e7"}
    assert state["board"]["undo"] is None
    assert api.command(state, "seek", ply=0)["ply"] == 1


def test_one_side_passes_twice_under_undo_and_after_a_reload(api):
    start = api.new_game("othello", None, "greedy", position=WHITE_NEVER_MOVES)
    once = api.command(start, "moves", move="c1")
    twice = api.command(once, "moves", move="c8")

    assert moves(twice) == ["c1", "pass", "c8", "pass"]
    assert (twice["turn"], twice["board"]["passes"]) == (0, ["white"])
    assert api.ok(f"games/{start['id']}") == twice
    undone = api.command(twice, "seek", ply=twice["board"]["undo"])
    assert (moves(undone), undone["board"]["cells"]) == (moves(once), once["board"]["cells"])


def test_a_bot_moves_on_while_the_person_has_to_pass(api):
    state = api.reply(
        api.reply(api.new_game("othello", "greedy", None, position=WHITE_NEVER_MOVES))
    )

    assert state["board"]["passes"] == ["white", "white"]
    assert api.reply(state)["result"]["text"] == "Black wins 64–0"


def test_another_line_in_a_finished_game_leaves_its_record_alone(api):
    finished = api.new_game("othello", position=WIPE_OUT)
    earlier = api.command(finished, "seek", ply=1)
    other = api.command(earlier, "moves", ply=1, move="f4")

    assert (earlier["result"], moves(other)) == (None, ["f5", "f4"])
    assert other["id"] != finished["id"]
    assert api.command(earlier, "seek", ply=9)["board"] == finished["board"]


def test_random_openings_vary(api):
    games = [api.new_game("othello", random_opening=True) for _ in range(4)]

    assert len({tuple(moves(game)) for game in games}) > 1
    assert all(game["ply"] >= 6 and game["board"]["legal"] for game in games)


def test_compare_reports_each_algorithm(api):
    events = api.events("othello/compare", {"position": "f5d6c3d3c4", "depth": 4})
    rows = {event["report"]["player"]: event["report"] for event in events[:-1]}

    assert {"minimax", "alphabeta", "mcts", "greedy"} <= set(rows)
    assert rows["minimax"]["move"] == rows["alphabeta"]["move"]
    assert rows["minimax"]["nodes"] > rows["alphabeta"]["nodes"] > rows["greedy"]["nodes"]


def test_the_sheet_numbers_each_move_in_its_players_colour(api):
    state = api.new_game("othello", position=BLACK_MUST_PASS + "c5")
    shapes = list(ElementTree.fromstring(api.get(f"othello/games/{state['id']}/sheet.svg").content))

    discs = [
        (shapes[i + 1].text, shape.get("fill")) for i, shape in enumerate(shapes) if shape.get("r")
    ]
    assert discs[4:] == [(str(n), "black" if n in (1, 3, 5, 7) else "white") for n in range(1, 10)]


def test_two_bots_of_one_name_are_told_apart(api):
    state = api.new_game("othello", "greedy", "greedy")

    assert [seat["name"] for seat in state["seats"]] == ["Black Greedy", "White Greedy"]
