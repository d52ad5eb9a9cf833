import random
from itertools import product

import pytest

from outflank.othello import Board
from outflank.othello.classic.stability import stable_discs
from outflank.othello.metrics import measure
from outflank.othello.notation import squares
from outflank.othello.rules import advance
from tests.othello import oracle
from tests.othello.games import random_board


def ever_flipped(own, other, legal):
    """The discs that change colour in some continuation, by playing out every one."""
    if not legal:
        passed = advance(own, other, 64)
        return ever_flipped(*passed) if passed[2] else 0
    flipped = 0
    for move in squares(legal):
        following = advance(own, other, move.square)
        flipped |= other & ~following[0] | ever_flipped(*following)
    return flipped


def truly_stable(board):
    own, other = board.bitboards
    return (own | other) & ~ever_flipped(*advance(other, own, 64))


def board_from(picture):
    """Rows from the top, padded with empty squares, around the usual four centre discs."""
    cells = "".join(row.ljust(8, "-") for row in picture.split()).ljust(64, "-")
    return Board(
        "".join(usual if it == "-" else it for it, usual in zip(cells, oracle.START, strict=True))
    )


@pytest.mark.parametrize(
    ("empties", "count", "least"), [(3, 300, 0.8), (6, 300, 0.7), (9, 20, 0.6)]
)
def test_no_flippable_disc_is_called_stable_and_most_others_are(empties, count, least):
    found = total = 0
    for seed in range(count):
        board = random_board(seed, empties)
        claimed, truth = stable_discs(*board.bitboards), truly_stable(board)
        assert claimed & ~truth == 0, board.position()
        found, total = found + claimed.bit_count(), total + truth.bit_count()
    print(f"\n{empties} empties, {count} positions: {found / total:.1%} of {total} stable discs")
    assert found / total > least


def test_it_is_sound_on_boards_that_no_game_reaches():
    rng = random.Random(0)
    outer = [at for at, cell in enumerate(oracle.START) if cell == "-"]
    for _ in range(600):
        gaps, lean = rng.sample(outer, 5), rng.choice(["XO", "XXXO", "XXXXXXXO"])
        board = Board("".join("-" if at in gaps else rng.choice(lean) for at in range(64)))
        assert stable_discs(*board.bitboards) & ~truly_stable(board) == 0, board.position()


def test_a_stable_disc_keeps_its_colour_for_the_rest_of_the_game():
    for seed in range(100):
        game, black, white = random_board(seed, 0), 0, 0
        for board in map(game.at, range(len(game.moves) + 1)):
            assert (black & ~board.black, white & ~board.white) == (0, 0)
            stable = stable_discs(*board.bitboards)
            black, white = black | stable & board.black, white | stable & board.white


def test_on_an_edge_it_is_sound_whichever_side_places_discs_wherever():
    """Off the edge anything may make a placement legal, so try them all, flipping or not."""
    for edge in map("".join, product("XO-", repeat=8)):
        stable = stable_discs(*board_from(edge).bitboards) & 0xFF
        for at, side in product(range(8), "XO"):
            if edge[at] == "-":
                later = oracle.play(edge + "-" * 56, side, at)[:8]
                assert all(later[it] == edge[it] for it in range(8) if stable >> it & 1), edge
                assert stable & ~stable_discs(*board_from(later).bitboards) == 0, edge


@pytest.mark.parametrize(
    ("picture", "expected"),
    [
        ("XXXO X", "a1 b1 c1 a2"),  # from a corner
        ("XOXOOXXO", "a1 b1 c1 d1 e1 f1 g1 h1"),  # the walls shelter both colours
        ("-OXO", ""),  # a wedge that is not proved
        ("OXO", "a1"),  # nor is this: X on d1, then O on e1, turns it
        ("OXOX-X", "a1 b1"),  # one that is, though the edge is open
        ("XXX XX X", "a1 b1 c1 a2 b2 a3"),  # b2 has four consecutive stable neighbours
        ("XX XX", "a1 b1 a2"),  # here it lacks one
    ],
)
def test_the_ways_to_be_stable(picture, expected):
    assert " ".join(measure(board_from(picture)).stable) == expected


def test_full_axes_make_a_disc_stable_alone_or_mixed_with_shelter():
    def lines_through_d4(*steps):
        places = {(3 + n * dx, 3 + n * dy) for dx, dy in steps for n in range(-7, 8)}
        cells = [
            "XO"[x % 3 == y % 2] if (x, y) in places else "-" for y in range(8) for x in range(8)
        ]
        return " ".join("".join(cells[at : at + 8]) for at in range(0, 64, 8))

    assert "d4" in measure(board_from(lines_through_d4((1, 0), (0, 1), (1, 1), (1, -1)))).stable
    assert "d4" not in measure(board_from(lines_through_d4((1, 0), (0, 1), (1, 1)))).stable
    # b2's row is full, and its other axes are sheltered from above.
    assert "b2" in measure(board_from("XXX OXOXOXOX")).stable
    assert "b2" not in measure(board_from("XXX OXOXOXO")).stable


def test_a_square_called_stable_if_placed_is_so_once_played():
    assert measure(board_from("X")).stable_if_placed == (
        ("b1", "h1", "a2", "a8", "h8"),
        ("h1", "a8", "h8"),
    )
    checked = 0
    for board in (random_board(seed, 6) for seed in range(100)):
        for move in set(measure(board).stable_if_placed[board.turn]) & set(board.legal_moves):
            board.push(move)
            assert truly_stable(board) >> move.square & 1
            board.pop()
            checked += 1
    assert checked > 100
