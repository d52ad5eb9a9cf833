import pytest

from outflank import BadInput, Control, Limit, othello
from outflank.othello import PASS, Board
from outflank.othello.champion import weights
from outflank.othello.champion.levels import FULL_STRENGTH
from tests.othello.games import BLACK_MUST_PASS, WIPEOUT, random_board


@pytest.mark.parametrize("limit", [Limit(depth=8), Limit(nodes=20_000), Limit(nodes=1)])
def test_a_new_player_repeats_its_game(limit):
    def game():
        board, player = Board(), othello.player("champion:threads=1", seed=4)
        while board.legal_moves:
            choice = player.choose(board, limit)
            board.copy().extend(choice.pv)
            board.push(choice.move)
        return board.moves

    assert game() == game()


def test_each_iteration_is_reported_and_every_move_ranked():
    board, reports = random_board(2, 40), []
    player = othello.player("champion:book=false")
    choice = player.choose(board, Limit(depth=6), Control(reports.append))
    assert [each.depth for each in reports] == [1, 2, 4, 6]
    assert (choice.move, choice.depth, choice.exact) == (reports[-1].move, 6, False)
    ranked = player.rank(board, Limit(depth=4))
    assert sorted(each.move for each in ranked) == sorted(board.legal_moves)
    assert [each.score for each in ranked] == sorted((each.score for each in ranked), reverse=True)


@pytest.mark.parametrize("empties", [30, 31])
def test_a_search_ends_on_the_depth_asked_for_and_otherwise_on_an_even_one(empties):
    board, player = random_board(2, empties), othello.player("champion:threads=1,memory=1")
    assert [player.choose(board, Limit(depth=it)).depth for it in range(1, 8)] == [*range(1, 8)]
    for nodes in (1000, 2000, 4000, 8000):
        assert player.choose(board, Limit(nodes=nodes)).depth % 2 == 0


@pytest.mark.parametrize("level", [1, FULL_STRENGTH])
def test_a_forced_pass_has_the_opposite_score_of_what_follows(level):
    board, spec = Board(BLACK_MUST_PASS), f"champion:level={level},threads=1"
    before = othello.player(spec).choose(board, Limit(depth=1))
    board.push(PASS)
    after = othello.player(spec).rank(board, Limit(depth=1))[0]
    assert (before.pv, before.score) == ((PASS, *after.pv), -after.score)


def test_a_finished_game_is_refused():
    with pytest.raises(BadInput, match="the game is over"):
        othello.player("champion").choose(Board(WIPEOUT))


def test_the_champion_beats_alpha_beta_with_both_colours():
    for side in (0, 1):
        board = Board("f5d6c3d3c4")
        players = othello.player("champion:threads=1,book=false"), othello.player("alphabeta")
        while board.legal_moves:
            board.push(players[board.turn != side].choose(board, Limit(depth=5)).move)
        assert board.outcome().winner == side


@pytest.mark.parametrize(
    ("name", "message"),
    [("network.npz", "the champion's weights"), ("book.npz", "an opening book")],
)
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"text", lambda raw: raw[:999], lambda raw: raw[:70] + b"\xff" * 99 + raw[169:]],
)
def test_a_damaged_training_run_is_refused(name, message, damage, tmp_path):
    for each in ("network.npz", "book.npz"):
        raw = weights.SHIPPED.with_name(each).read_bytes()
        (tmp_path / each).write_bytes(damage(raw) if each == name else raw)
    with pytest.raises(BadInput, match=f"{name} does not hold {message}"):
        othello.player(f"trained:dir={tmp_path}").warm_up()
