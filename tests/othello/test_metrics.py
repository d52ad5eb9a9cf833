import pytest

from outflank import othello
from outflank.othello import Board
from outflank.othello.metrics import measure
from outflank.othello.players.weighted import Weighted
from tests.othello import oracle
from tests.othello.games import BLACK_MUST_PASS, random_board

BOARDS = [random_board(seed, seed % 60) for seed in range(120)] + [Board(BLACK_MUST_PASS)]
NAMES = [option.name for option in Weighted.weights()]


def touching(at):
    x, y = at % 8, at // 8
    return [8 * (y + dy) + x + dx for dx, dy in oracle.STEPS if 0 <= x + dx < 8 and 0 <= y + dy < 8]


def expected_squares(cells, side, stable):
    enemy = oracle.opponent(side)
    discs = [at for at in range(64) if cells[at] == side]
    edges = range(8), range(56, 64), range(0, 64, 8), range(7, 64, 8)
    return {
        "discs": discs,
        "mobility": oracle.moves(cells, side),
        "wedges": [
            edge[n]
            for edge in edges
            for n in range(1, 7)
            if cells[edge[n - 1]] == cells[edge[n + 1]] == enemy != cells[edge[n]]
        ],
        "frontier": [
            at
            for at in discs
            if oracle.name(at) not in stable and any(cells[it] == "-" for it in touching(at))
        ],
        "exposure": {it for at in range(64) for it in oracle.trapped(cells, enemy, at)},
    }


def test_each_metric_marks_the_squares_that_a_walk_over_the_grid_finds():
    for board in BOARDS:
        measured = measure(board)
        for side, shares in zip("XO", measured.shares, strict=True):
            for name, found in expected_squares(
                board.position()[:64], side, measured.stable
            ).items():
                assert shares[name].squares == tuple(map(oracle.name, sorted(found)))
                assert shares[name].amount == len(found)


def test_every_metric_is_zero_on_a_symmetric_board_and_opposite_for_the_other_side():
    assert measure(Board()).scores == dict.fromkeys(NAMES, 0)
    for board in BOARDS:
        other_side = Board.from_discs(board.black, board.white, board.turn.opponent)
        assert measure(other_side).scores == {k: -v for k, v in measure(board).scores.items()}


@pytest.mark.parametrize("name", NAMES)
def test_a_player_that_weighs_one_metric_evaluates_to_that_metric(name):
    weights = ",".join(f"{each}={2.5 * (each == name)}" for each in NAMES)
    player = othello.player(f"greedy:{weights}")
    scores = [(player.evaluate(it), measure(it).scores[name]) for it in BOARDS if it.legal_moves]
    assert all(evaluated == 2.5 * measured for evaluated, measured in scores)
    assert any(measured for _, measured in scores)


def test_the_squares_around_a_corner_change_value_with_its_holder():
    empty, ours, theirs = (
        measure(Board(corner + oracle.START[1:])).square_values for corner in "-XO"
    )
    assert empty["a1"] == max(empty.values())
    assert empty["b2"] == min(empty.values())
    for square in ("b1", "a2", "b2"):
        assert empty[square] < theirs[square] < ours[square]
    assert empty["g2"] == ours["g2"]
