"""Stratego's puzzles, against brute force on the oracle's rules."""

import json
import random

import pytest

from outflank import BadInput, IllegalMove
from outflank.stratego import BLUE, RED, Game, Square, puzzles
from outflank.stratego.puzzles.positions import view_of
from outflank.stratego.puzzles.solver import Solver, TooHard
from tests.stratego.games import random_game
from tests.stratego.puzzles import slow_solver


def position(pieces, rest="red", moves=""):
    """Write a position from pieces such as "rF:a1 b?*:c9"."""
    cells = ["."] * 100
    for piece, square in (it.split(":") for it in pieces.split()):
        cells[Square.parse(square)] = piece
    rows = "/".join("".join(cells[at : at + 10]) for at in range(90, -1, -10))
    return f"{rows} {rest};isf;{moves}"


def skirmish(rng):
    """A few pieces crowded into Blue's corner, of which some of Blue's are hidden."""
    squares = rng.sample([f"{file}{row}" for file in "abc" for row in (8, 9, 10)], 6)
    red = [f"r{rank}" for rank in rng.sample("S39M", rng.choice((1, 2)))]
    blue = ["F", "B", *rng.sample("S8M", rng.choice((1, 1, 2)))]
    hidden = rng.sample(blue, rng.choice((0, 2, 3)))
    pieces = red + ["b?" if rank in hidden else f"b{rank}" for rank in blue]
    placed = " ".join(map(":".join, zip(pieces, squares, strict=False)))
    return position(f"rF:j1 {placed}", f"red unknown=b{''.join(hidden)}")


@pytest.mark.slow
def test_the_solver_agrees_with_brute_force():
    rng, wins, uncertain_wins = random.Random(1), 0, 0
    for text in (skirmish(rng) for _ in range(90)):
        if not (alike := slow_solver.worlds(text)):
            continue
        for within in (1, 2, 3):
            found = sorted(map(str, Solver(10**7).winners(view_of(text), within)))
            assert found == slow_solver.winners(alike, within), (text, within)
        wins, uncertain_wins = wins + bool(found), uncertain_wins + bool(found and alike[1:])
    assert wins > 15
    assert uncertain_wins > 3


def test_a_win_that_needs_a_lucky_guess_is_not_forced():
    # Whichever is the Flag, Red's one step wins in two. But the second step is a guess.
    pieces = "rF:j1 r9:b8 {}:a9 {}:c9 b4:j10"
    for known in (("bF", "bB"), ("bB", "bF")):
        assert "b8-b9" in map(
            str, Solver(10**6).winners(view_of(position(pieces.format(*known))), 2)
        )

    unknown = position(pieces.format("b?", "b?"), "red unknown=bFB")
    assert not Solver(10**6).forces(view_of(unknown), 3)
    assert Solver(10**6).distance(view_of(unknown.replace("r9", "r3")), 8) == 4


@pytest.mark.slow
def test_shipped_puzzles_are_proved():
    everyone = puzzles.shipped()
    short = [it for it in everyone if it.moves == 2 and len(it.view.legal_moves) < 5]
    for theme in ("two-square", "spy", "flag", "trap", "hidden"):
        puzzle = next(it for it in short if theme in it.themes)
        alike = slow_solver.worlds(puzzle.position)
        found = [slow_solver.winners(alike, within) for within in (1, 2, 3)]
        assert found == [[], [str(puzzle.answer)], [str(puzzle.answer)]]

    for puzzle in everyone[::40]:
        assert puzzles.as_puzzle(puzzle.position).as_json() == puzzle.as_json()
        own = [view.moves[-1] for view in puzzle.solution()[::2]]
        assert len(own) <= puzzle.moves
        assert [puzzle.attempt(own[:made]).right for made in (1, len(own))] == [
            None if own[1:] else True,
            True,
        ]
    assert all(len(puzzles.shipped(theme)) >= 30 for theme in puzzles.THEMES)


def test_an_attempt_is_answered_until_it_wins_or_fails():
    pieces = "rF:a1 r3:d10 bB:b10 bF:a10 bB:a9 b9:d1"
    puzzle = puzzles.as_puzzle(position(pieces))

    assert (str(puzzle.answer), puzzle.moves, puzzle.themes) == ("d10-c10", 3, ("flag",))
    assert "d10" not in repr(puzzle)
    assert puzzle.attempt("d10-c10").right is None
    assert puzzle.attempt("d10-c10 c10-c9").right is False
    won = puzzle.attempt("d10-c10 c10-b10 b10-a10")
    assert (won.right, won.views[-1].outcome().winner) == (True, RED)
    with pytest.raises(IllegalMove, match="only a Scout"):
        puzzle.attempt("d10-d8")
    with pytest.raises(IllegalMove, match="the puzzle is over"):
        puzzle.attempt("d10-e10 e10-d10")


def test_the_last_moves_count_for_the_two_square_rule():
    puzzle = next(it for it in puzzles.shipped("two-square") if it.moves == 2)

    assert puzzle.view.ply > 0
    assert not Solver(10**6).forces(view_of(puzzle.position.replace(";isf", ";ucc")), 2)


def test_a_missed_win_holds_only_what_its_player_knew():
    start = position("rF:a1 r3:d10 bB:b10 bF:a10 bB:a9 bB:j10 b9:d1").partition(";")[0]
    game = Game.from_diagram(start.replace("bB", "bB!"))
    game.extend("d10-e10 d1-c1 e10-d10 c1-b1 d10-c10 b1-a1")

    [(puzzle, ply)] = puzzles.from_mistakes(game, [RED])
    assert (ply, str(puzzle.answer)) == (0, "d10-c10")
    assert puzzle.view["d1"].rank is None
    assert list(puzzles.from_mistakes(game, [BLUE])) == []


def test_what_cannot_be_proved_is_no_puzzle():
    view = random_game(1, 40).view(RED)

    assert puzzles.as_puzzle(view) is None
    assert puzzles.as_puzzle(puzzles.shipped()[0].position, nodes=1) is None
    with pytest.raises(TooHard, match="more than 16 ways"):
        Solver(10**6).forces(view, 1)
    with pytest.raises(BadInput, match="unknown theme 'bomb'"):
        puzzles.shipped("bomb")


def test_the_command_makes_a_puzzle_and_sets_one(outflank):
    made = json.loads(
        outflank("stratego", "puzzles", "--new", "--count=1", "--seed=2", "--json").stdout
    )
    assert str(puzzles.as_puzzle(made["position"]).answer) == made["move"]

    command = "stratego", "puzzles", "--count=1", "--seed=1", "--theme=spy"
    puzzle = puzzles.Puzzle.from_json(json.loads(outflank(*command, "--json").stdout))
    own = [str(view.moves[-1]) for view in puzzle.solution()[::2]]
    played = outflank(*command, input="\n".join(["a1-j10", *own, ""])).stdout
    assert "a1-j10 cannot be played" in played
    assert played.endswith("You solved 1 of 1.\n")
