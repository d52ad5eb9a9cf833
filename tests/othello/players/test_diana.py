import pytest

from outflank import Limit, arena, othello
from outflank.othello import Board
from outflank.othello.classic import diana
from outflank.othello.classic.scale import WIN
from tests.othello import oracle
from tests.othello.games import random_board

MIDGAMES = [random_board(seed, 14 + seed % 40) for seed in range(120)]
MIDGAMES = [board for board in MIDGAMES if len(board.legal_moves) > 1]


def table(board, squares=diana.ZX81_SQUARES, sheltered=diana.ZX81_SHELTERED):
    return diana.square_table(squares, sheltered, board.black | board.white).tolist()


def best(board, merit):
    cells, side = board.position().split()
    return oracle.name(max(oracle.moves(cells, side), key=lambda at: merit(cells, side, at)))


def test_a_corner_is_32_and_its_neighbours_0_until_it_is_taken():
    free, taken = table(Board()), table(Board("O" + oracle.START[1:]))
    assert [free[at] for at in (0, 7, 56, 63, 1, 8, 9, 54)] == [32] * 4 + [0] * 4
    assert [at for at in range(64) if taken[at] > free[at]] == [1, 8, 9]


@pytest.mark.parametrize("spec", ["diana-1.0", "diana-1.1:level=1", "diana-1.5:level=1"])
def test_1_0_maximises_captures_plus_the_square(spec):
    player = othello.player(spec)
    for board in MIDGAMES:
        values = table(board)
        expected = best(board, lambda *move: len(oracle.trapped(*move)) + values[move[2]])  # noqa: B023
        assert player.choose(board, Limit(depth=6)).move == expected


def test_java_takes_the_best_square_and_among_equals_flips_fewest():
    player = othello.player("diana-java")
    for board in MIDGAMES:
        values = table(board, diana.JAVA_SQUARES, diana.JAVA_SHELTERED)
        expected = best(board, lambda *move: (values[move[2]], -len(oracle.trapped(*move))))  # noqa: B023
        assert player.choose(board).move == expected


@pytest.mark.parametrize("spec", ["diana-1.1", "diana-1.5"])
def test_1_1_maximises_the_whole_board_after_the_best_reply(spec):
    player = othello.player(spec)
    for board in MIDGAMES[:30]:
        values = table(board)

        def after_reply(cells, side, at, values=values):
            cells, enemy = oracle.play(cells, side, at), oracle.opponent(side)
            signs = {side: 1, enemy: -1, "-": 0}
            return min(
                sum(signs[cell] * (1 + values[n]) for n, cell in enumerate(reached))
                for reached in (oracle.play(cells, enemy, it) for it in oracle.moves(cells, enemy))
            )

        assert player.choose(board).move == best(board, after_reply)


def test_2_0_has_16_centre_positions_and_40_border_patterns():
    centre = sum(0b00111100 << 8 * row for row in range(2, 6))
    shapes = set(diana.centre_patterns().tolist())
    assert len(shapes) == 16
    assert all(shape & ~centre == 0 for shape in shapes)
    assert len({min(it, it[::-1]) for it in diana.BORDER_PATTERNS if len(it) == 8}) == 40


def test_2_0_judges_every_side_of_the_board_alike():
    player = othello.player("diana-2.0")
    assert player.evaluate(Board("X" + oracle.START[1:])) > 50
    for board in MIDGAMES:
        assert len({player.evaluate(board.transformed(way)) for way in range(8)}) == 1
        other_side = Board.from_discs(board.black, board.white, board.turn.opponent)
        assert player.evaluate(other_side) == -player.evaluate(board)


def test_2_0_prefers_fewer_discs_until_the_end_is_in_sight():
    one_more_disc = Board(oracle.START[:20] + "X" + oracle.START[21:])
    assert othello.player("diana-2.0").evaluate(one_more_disc) < 0


@pytest.mark.parametrize("level", range(1, 8))
def test_2_0_looks_its_level_ahead_and_then_to_the_end(level):
    player = othello.player(f"diana-2.0:level={level}")
    horizon = 64 - 55 + level - 3
    early, late = random_board(1, horizon + 1), random_board(1, horizon)
    assert player.choose(early, Limit(time=60)).depth == level
    assert player.choose(early, Limit(depth=1)).depth == 1
    choice = player.choose(late)
    assert choice.exact
    assert choice.score == othello.player("alphabeta:depth=60").choose(late).score
    assert abs(choice.score) > WIN


@pytest.mark.parametrize(
    ("stronger", "weaker", "games"),
    [
        ("diana-java", "diana-1.0", 300),
        ("diana-1.1", "diana-java", 300),
        ("diana-2.0:level=2", "diana-1.1", 20),
        ("diana-2.0:level=3", "diana-2.0:level=2", 30),
    ],
)
def test_the_arena_shows_the_authors_order(stronger, weaker, games):
    assert arena.match("othello", stronger, weaker, games=games, seed=1).score > 0.5
