import json
import re

from outflank import othello
from outflank.othello import Board


def test_players_lists_both_games_with_their_options(outflank):
    listed = [json.loads(line) for line in outflank("players", "--json").stdout.splitlines()]
    by_name = {(each["game"], each["name"]): each for each in listed}
    assert ("stratego", "random") in by_name
    options = {each["name"]: each["default"] for each in by_name["othello", "minimax"]["options"]}
    assert options["depth"] == 4
    assert "playouts=10000" in outflank("players", "othello").stdout


def test_a_whole_game_of_othello(outflank):
    board, greedy, typed = Board(), othello.player("greedy"), []
    while board.legal_moves:
        move = greedy.choose(board).move if board.turn else board.legal_moves[0]
        typed += [move] if not board.turn and move != "pass" else []
        board.push(move)
    script = ["undo", "a1", "moves", "hint", "c4", "undo", *typed]
    output = outflank("play", "othello", "--vs", "greedy", input="\n".join(script)).stdout
    assert "no move to take back" in output
    assert "a1 outflanks nothing" in output
    assert "d3 c4 f5 e6" in output
    assert "suggests" in output
    assert output.endswith(f"{board}\n")


def test_a_forced_pass_comes_first_and_undo_steps_over_passes(outflank):
    start = Board("f5f6d3g5h5h4f7h6").position()
    result = outflank("play", "othello", "--start", start, input="")
    assert result.stdout.splitlines()[1] == "Black has no move, and passes."

    result = outflank(
        "play", "othello", "--side", "white", "--start", "f5f6d3g5h5h4f7", input="h6\nundo"
    )
    before, after = (result.stdout.split("Your move: ")[turn] for turn in (0, 2))
    assert "Black has no move, and passes." in result.stdout
    assert before.endswith(after)


def test_stratego_shows_only_the_persons_view(outflank):
    result = outflank(
        "play", "stratego", "--vs", "random", "--side", "blue", "--seed", 1, input="a1-a2\nundo\n"
    )
    assert result.returncode == 0
    assert "Red plays" in result.stdout
    assert "cannot be played" in result.stdout
    assert "No move can be taken back" in result.stdout
    assert len(re.findall(r"\br[?*]", result.stdout)) == 40


def test_bad_input_gets_one_line(outflank):
    for arguments in (["chess"], ["othello", "--side", "red"], ["othello", "--vs", "nobody"]):
        result = outflank("play", *arguments, input="")
        assert (result.returncode, result.stdout) == (2, "")
        assert len(result.stderr.splitlines()) == 1
