"""The record, the session and the cursor stay apart, through HTTP."""

import pytest

from outflank.othello import formats
from outflank.store import Filter, Library
from tests.store.games import pgn
from tests.web.positions import BLACK_MUST_PASS, WIPE_OUT

GREEDY, RANDOM, PERSON = {"player": "greedy"}, {"player": "random"}, {}


def imported(api, text):
    return api.ok("games/" + api.post("import", content=text).json()["first"].split("/")[1])


def record(api, state):
    [found] = formats.parse(api.get(f"games/{state['id']}/export/pgn").content)
    return found


def listing(api, state):
    return next(game for game in api.ok("games")["games"] if game["id"] == state["id"])


def play(api, state, *moves):
    for move in moves:
        state = api.command(state, "moves", move=move)
    return state


def test_a_bot_in_a_finished_import_plays_a_copy(api):
    finished = imported(api, pgn("Ada", "Bob", WIPE_OUT, Event="Cup"))
    before = record(api, finished), listing(api, finished)
    copy = api.reply(api.command(finished, "seats", ply=4, seats=[GREEDY, PERSON]))

    assert (record(api, finished), listing(api, finished)) == before
    assert (copy["players"], copy["ply"]) == (["Greedy", "You"], 5)
    assert (record(api, copy).given, record(api, copy).event) == (4, "")


def test_a_bot_in_an_unfinished_import_leaves_its_names(api):
    state = imported(api, pgn("Ada", "Bob", "f5 d6"))
    before = record(api, state)
    state = api.command(state, "seats", seats=[GREEDY, PERSON])
    assert record(api, state) == before

    after = record(api, api.reply(state))
    assert (after.players, after.line.note(2).player) == (("Ada", "Bob"), "Greedy")


def test_a_bot_that_played_in_an_import_plays_on_in_its_copy(api):
    state = api.command(imported(api, pgn("Ada", "Bob")), "seats", seats=[PERSON, GREEDY])
    resigned = api.command(api.reply(state), "resign")
    copy = api.search(f"games/{state['id']}/reply", {"revision": resigned["revision"], "ply": 3})

    assert copy["state"]["players"] == ["You", "Greedy"]


def test_an_import_that_ends_before_a_forced_pass_can_be_played_on(api):
    state = imported(api, BLACK_MUST_PASS)

    assert api.command(state, "moves", ply=state["ply"], move="c5")["ply"] == 10


def test_the_record_keeps_who_made_which_moves(api):
    state = api.reply(api.new_game("othello", "greedy", None))
    state = api.command(state, "seats", seats=[RANDOM, PERSON])
    assert state["players"] == ["Greedy", "You"]

    state = api.reply(play(api, state, next(iter(state["board"]["legal"]))))
    kept = record(api, state)
    assert kept.players == ("Greedy, then Random", "You")
    assert [kept.line.note(ply).player for ply in range(3)] == ["Greedy", "", "Random"]


def test_another_opponent_after_a_loss_does_not_take_the_win(api):
    lost = api.command(api.reply(api.new_game("othello", "greedy", None)), "resign")
    earlier = api.command(lost, "seek", ply=0)
    other = api.command(earlier, "seats", ply=0, seats=[RANDOM, PERSON])

    assert api.ok(f"games/{lost['id']}") == lost
    assert (lost["players"], other["players"]) == (["Greedy", "You"], ["Random", "You"])


def test_a_move_in_an_import_keeps_its_tags_and_its_other_moves(api):
    state = imported(
        api, pgn("Ada", "Bob", "f5 d6 c3 {Tiger}", Event="Cup", Date="1999", Round="2")
    )
    kept = record(api, play(api, api.command(state, "seek", ply=1), "f6"))

    assert (kept.event, kept.date, kept.tags) == ("Cup", "1999", {"Round": "2"})
    assert [line.moves for line in kept.line.lines()] == [("f5", "f6"), ("d6", "c3")]
    assert kept.line.note(1).variations[0].note(1).comment == "Tiger"


def test_undone_moves_that_are_played_again_leave_no_variation(api):
    state = play(api, api.new_game("othello"), "f5", "d6", "c3")
    state = play(api, api.command(state, "seek", ply=0), "f5", "d6", "c3")

    assert [line.moves for line in record(api, state).line.lines()] == [("f5", "d6", "c3")]


def test_resigning_after_an_undo_keeps_the_undone_moves(api):
    state = api.command(play(api, api.new_game("othello"), "f5", "d6", "c3"), "seek", ply=1)
    kept = record(api, api.command(state, "resign"))

    assert [line.moves for line in kept.line.lines()] == [("f5",), ("f5", "d6", "c3")]
    assert kept.result.words(kept.SIDES) == "Black wins: White resigned"


@pytest.mark.parametrize("moves", [WIPE_OUT, BLACK_MUST_PASS + "c5"])
def test_looking_changes_nothing_and_passes_are_not_counted(api, moves):
    state = imported(api, moves)
    before = record(api, state), listing(api, state)

    assert api.command(state, "seek", ply=3)["ply"] == 3
    assert (record(api, state), listing(api, state)) == before
    assert before[1]["moves"] == 9


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (pgn("Ada", "Bob", Result="1-0"), "Black wins"),
        ("(;GM[2]RE[W+R];B[f5])", "White wins: Black resigned"),
        (
            "(;GM[2]RE[W+T];B[f5];W[d6];B[c5];W[f6];B[e7];W[f4];B[g5];W[e6];B[e3])",
            "White wins: Black ran out of time",
        ),
    ],
)
def test_the_screen_the_sheet_and_the_list_give_the_recorded_result(api, text, words):
    state = imported(api, text)

    assert state["result"]["text"] == listing(api, state)["result"]["text"] == words
    assert f">{words}<" in api.get(f"othello/games/{state['id']}/sheet.svg").text


def test_only_the_moves_that_i_made_in_another_try_are_mine(api, server):
    state = api.new_game("othello", None, "greedy", position="f5d6c3d3")
    state = api.reply(play(api, state, "c4"))

    assert Library(server.home / "games.sqlite").my_plies(state["id"]) == [4]


def test_a_review_charges_nobody_for_given_moves(api):
    state = imported(api, pgn("Ada", "Bob", "f5 d6 c3 f3 c5 e6 d3 g5 f6", Variant="xot"))
    review = api.events(f"games/{state['id']}/review", {})[-1]["result"]

    assert [it["number"] for it in review["verdicts"]] == [9]


def test_games_played_here_never_merge_and_their_export_is_known(api, server):
    games = [api.new_game("othello", position=WIPE_OUT) for _ in range(2)]
    live = play(api, api.new_game("othello"), "f5")
    export = api.get("export/pgn").content

    assert api.post("import", content=export).json()["known"] == 3
    assert imported(api, "f5")["id"] != live["id"]  # it may yet move on
    assert games[0]["id"] != games[1]["id"]
    assert Library(server.home / "games.sqlite").count(Filter(mine=True)) == 3


def test_play_resumes_my_game_whatever_came_after_it(api):
    assert api.ok("in-progress/othello") is None
    mine = play(api, api.new_game("othello", None, "greedy"), "f5")
    api.command(imported(api, "f5d6c3"), "seek", ply=1)
    api.new_game("othello", position=WIPE_OUT)
    api.new_game("othello", "greedy", "random")

    assert api.ok("in-progress/othello") == mine["id"]


def test_a_pause_is_kept_until_a_person_takes_a_side(api):
    state = api.command(api.new_game("othello", "greedy", "random"), "pause", paused=True)

    assert api.reply(api.ok(f"games/{state['id']}"))["paused"]
    assert not api.command(api.ok(f"games/{state['id']}"), "seats", seats=[PERSON, RANDOM])[
        "paused"
    ]


def test_bluffs_and_reads_belong_to_the_bot_that_was_playing(api):
    state = api.reply(api.new_game("stratego", "medium", None, army="barrage"))
    state = api.command(state, "seats", seats=[{"player": "hard", "time": 0.01}, PERSON])
    source, targets = next(iter(state["board"]["legal"].items()))
    state = api.command(api.reply(play(api, state, f"{source}-{targets[0]}")), "resign")

    readers = [api.ok(f"stratego/games/{state['id']}/read?ply={ply}")["readers"] for ply in (0, 2)]
    assert readers == [{"blue": "Medium"}, {"blue": "Hard"}]
    assert state["players"] == ["Medium, then Hard", "You"]


@pytest.mark.parametrize("kind", ["application/JSON", "application/octet-stream"])
def test_only_an_import_may_be_larger_than_a_megabyte(api, kind):
    body, headers = b'{"position": "%s"}' % (b" " * 2**20), {"Content-Type": kind}

    assert api.post("othello/position", content=body, headers=headers).status_code == 413
    assert api.post("import", content=b"f5d6\n" + b"\n" * 2**20, headers=headers).is_success
