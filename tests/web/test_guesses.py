"""Notes on the enemy's pieces: what they keep, and whom they reach."""

import sqlite3
from contextlib import closing

import pytest

from outflank import stratego
from outflank.stratego import BLUE, RED, Square
from tests.web.armies import quiet_game, random_game, save
from tests.web.test_stratego import everything_sent


def mark(client, game_id, piece, rank):
    return client.post(f"stratego/games/{game_id}/guesses", json={"piece": piece, "rank": rank})


def test_each_guess_is_compared_with_masters_read_at_that_move_and_the_truth(api, server):
    game = quiet_game(4)
    game_id = save(server, game, None, "random")
    path = f"stratego/games/{game_id}/guesses"
    for piece, rank in ("j7", "M"), ("j7", "6"), ("i10", "F"), ("a7", "B"), ("a7", None):
        assert mark(api, game_id, piece, rank).is_success
    state = api.command(api.ok(f"games/{game_id}"), "moves", move="a5-a6")
    assert mark(api, game_id, "a10", "3").is_success  # on the bot's turn
    assert api.post(f"{path}/compare").status_code == 400
    api.command(state, "resign")

    assert api.ok(path) == {"j7": "6", "i10": "F", "a10": "3"}
    assert mark(api, game_id, "j7", "2").status_code == 400  # with hindsight
    compared = {it.pop("square"): it for it in api.search(f"{path}/compare", {})}
    game.push("a5-a6")
    for square, ply, guess, truth in (
        ("j6", 4, "6", "6"),
        ("i10", 4, "F", "F"),
        ("a10", 5, "3", "B"),
    ):
        read = stratego.player("master").read(game.at(ply).view(RED))[Square.parse(square)]
        chances = [[str(rank), chance] for rank, chance in read.items()]
        expected = {"ply": ply, "side": "blue", "guess": guess, "truth": truth, "read": chances}
        assert compared.pop(square) == expected
    assert not compared

    api.delete(f"games/{game_id}")
    with closing(sqlite3.connect(server.home / "games.sqlite")) as store:
        assert not store.execute("SELECT * FROM guesses WHERE game = ?", [game_id]).fetchall()


def test_a_right_guess_and_a_wrong_one_get_the_same_answer_and_change_nothing_else(api, server):
    game = random_game(seed=3, plies=80)
    game_id = save(server, game, None, "easy")
    *before, _ = everything_sent(api, game_id)

    for piece in list(game.pieces.values())[::3]:
        ranks = str(piece.rank), "B" if str(piece.rank) == "F" else "F"
        right, wrong = (mark(api, game_id, str(piece.origin), rank) for rank in ranks)
        assert (right.status_code, right.content) == (wrong.status_code, wrong.content)
        assert right.is_success == (piece.side is BLUE and not piece.revealed)

    *after, _ = everything_sent(api, game_id)  # the last is a hint, whose luck has moved on
    [(_, notes)] = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    assert notes == api.get(f"stratego/games/{game_id}/guesses").content


@pytest.mark.parametrize(("piece", "rank"), [("k1", "M"), ("e5", "M"), ("a7", "X"), ("a7", "MM")])
def test_a_bad_mark_is_refused(api, server, piece, rank):
    assert mark(api, save(server, quiet_game(0), None, "random"), piece, rank).status_code == 400


def test_only_a_person_in_a_game_of_stratego_can_mark(api, server):
    assert mark(api, save(server, quiet_game(0), "easy", "easy"), "a7", "M").status_code == 400
    assert mark(api, api.new_game("othello", None, "random")["id"], "a7", "M").status_code == 404
