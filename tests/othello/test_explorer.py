"""The explorer against a count made by walking through every game."""

import json
import random
from collections import Counter, defaultdict

import pytest

from outflank.core.errors import BadInput
from outflank.othello import BLACK, PASS, Board, formats
from outflank.othello.explorer import Collection, explore
from outflank.othello.formats import Record
from tests.othello.games import after, random_board


def images(board):
    """The eight ways to look at a position, as strings with the mover's discs as X."""
    cells = board.position()[:64]
    cells = cells if board.turn is BLACK else cells.translate(str.maketrans("XO", "OX"))
    grid = [cells[at : at + 8] for at in range(0, 64, 8)]
    for _ in range(4):
        grid = ["".join(column) for column in zip(*reversed(grid), strict=True)]
        yield from ("".join(grid), "".join(reversed(grid)))


def collection(text):
    return Collection.of(formats.parse(text))


def test_counts_and_results_match_a_walk_through_every_game():
    games = [random_board(seed, 0 if seed < 25 else 54) for seed in range(120)]
    games += [game.transformed(seed % 8) for seed, game in enumerate(games[:16])]
    games += [Board(f"{game.at(9).position()};{''.join(game.moves[9:])}") for game in games[:5]]
    rng, walked, asked = random.Random(1), defaultdict(list), []
    records = [Record.from_board(game, score=rng.choice([None, -4, 0, 10])) for game in games]
    for game, record in zip(games, records, strict=True):
        boards = [game.at(ply) for ply in range(len(game.moves) + 1)]
        keys = [min(images(board)) for board in boards]
        for board, key, following in zip(boards, keys, [*keys[1:], None], strict=True):
            margin = record.score and record.score * (1 if board.turn is BLACK else -1)
            walked[key].append((following, margin))
            if board.legal_moves == (PASS,) or rng.random() < 0.08:
                asked.append(board.transformed(rng.randrange(8)))
    halves = Collection.of(records[:50]), Collection.of(records[50:])

    assert any(board.legal_moves == (PASS,) for board in asked)
    for board in [*asked, *games[:25]]:
        found, seen = explore(board, halves), walked[min(images(board))]
        assert found.total.games == len(seen)
        assert sum(tally.games for tally in found.moves) == sum(key is not None for key, _ in seen)
        for tally in found.moves:
            [child] = {min(images(after(board, move))) for move in tally.moves}
            margins = [margin for key, margin in seen if key == child]
            decided = [margin for margin in margins if margin is not None]
            signs = Counter((margin > 0) - (margin < 0) for margin in decided)
            assert (tally.games, tally.wins, tally.draws, tally.losses) == (
                len(margins),
                *(signs[sign] for sign in (1, 0, -1)),
            )
            assert tally.margin == (pytest.approx(sum(decided) / len(decided)) if decided else None)


def test_transpositions_and_equal_moves_are_joined():
    games = [collection("d3c3c4e3 40-24\nc4c3d3c5 20-44\nf5d6")]

    [first] = explore(Board(), games).moves
    assert (set(first.moves), first.games, first.score) == ({"d3", "c4", "f5", "e6"}, 3, 0.5)
    [reply] = explore(Board("d3c3c4"), games).moves
    assert (set(reply.moves), reply.games, reply.margin) == ({"e3", "c5"}, 2, 4)


@pytest.mark.parametrize("moves", [bytes([37, 99]), bytes(61), bytes(62)])
def test_damaged_moves_never_reach_the_kernels(moves):
    with pytest.raises(BadInput, match="not squares"):
        Collection.packed([(1, "", moves, None)])


def test_the_command(outflank):
    done = outflank(
        "othello", "explore", "-", "--at", "f5", "--json", input="d3c3 40-24\nf5f6\nf5d6"
    )

    found = json.loads(done.stdout)
    assert [(each["moves"], each["games"], each["margin"]) for each in found["moves"]] == [
        (["f6"], 2, -16),
        (["d6"], 1, None),
    ]
