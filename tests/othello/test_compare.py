import pytest

from outflank import BadInput, Control
from outflank.othello import Board
from outflank.othello.compare import compare
from tests.othello.games import BLACK_MUST_PASS, WIPEOUT, random_board


def test_the_searches_agree_and_alphabeta_needs_less():
    entries = {entry.player: entry.choice for entry in compare(Board("f5d6c3d3c4"), 4)}
    assert list(entries) == ["minimax", "alphabeta", "mcts", "greedy", "champion"]
    slow, fast = entries["minimax"], entries["alphabeta"]
    assert (fast.move, fast.score, fast.depth) == (slow.move, slow.score, 4)
    assert entries["greedy"].nodes < fast.nodes < slow.nodes


def test_every_player_passes_when_it_must():
    assert {entry.choice.move for entry in compare(Board(BLACK_MUST_PASS), 2)} == {"pass"}


def test_a_cancelled_comparison_yields_no_half_result():
    control = Control()
    entries = compare(Board(), 6, control=control)
    assert next(entries).choice.depth == 6
    control.cancel()
    assert list(entries) == []


@pytest.mark.parametrize(
    ("text", "depth", "cause"),
    [("", 0, "between 1 and"), ("", 30, "between 1 and"), (WIPEOUT, 3, "is over")],
)
def test_bad_requests_are_refused_at_once(text, depth, cause):
    with pytest.raises(BadInput, match=cause):
        compare(Board(text), depth)


@pytest.mark.parametrize("empties", range(3, 9))
def test_alphabeta_never_counts_more_positions_than_minimax(empties):
    for seed in range(10):
        slow, fast = compare(random_board(seed, empties), players=["minimax", "alphabeta"])
        assert fast.choice.nodes <= slow.choice.nodes
