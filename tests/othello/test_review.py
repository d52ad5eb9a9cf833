"""Reviews against exhaustive search, and on moves that are plainly bad."""

import json

import pytest

from outflank import Control, Limit
from outflank.othello import PASS, Board, player
from outflank.othello.review import discs_lost, review, worst
from tests.othello import oracle
from tests.othello.games import WIPEOUT, random_board
from tests.trees import INPUTS


@pytest.fixture(scope="module")
def analyst():
    return player("champion:book=false,threads=1,memory=16")


def ending(seed, empties):
    """The last moves of a random game, as a game from a set-up position."""
    whole = random_board(seed, 0)
    cut = next(ply for ply in range(99) if whole.at(ply).empties == empties)
    return Board(f"{whole.at(cut).position()};{' '.join(whole.moves[cut:])}")


def test_verdicts_match_exhaustive_search_across_passes(analyst):
    games = [ending(seed, 6) for seed in range(16)]
    assert sum(PASS in game.moves for game in games) > 2

    for game in games:
        verdicts = list(review(game, analyst))
        placed = [move for move in game.moves if move is not PASS]
        assert [(each.number, each.move) for each in verdicts] == list(enumerate(placed, 1))[::-1]
        for each in verdicts:
            cells, side = game.at(each.ply).position().split()
            scores = {
                oracle.name(at): -oracle.solve(oracle.play(cells, side, at), oracle.opponent(side))
                for at in oracle.moves(cells, side)
            }
            assert (each.score, each.best_score) == (scores[each.move], max(scores.values()))
            assert (scores[each.best], each.line[0], each.exact) == (
                each.best_score,
                each.best,
                True,
            )
            assert (each.best == each.move) == (each.loss == 0)


def test_from_twenty_empties_the_losses_account_for_the_result(analyst):
    game = ending(3, 20)
    verdicts = list(review(game, analyst, Limit(depth=1), exact_from=20))

    first, (black, white) = verdicts[-1], discs_lost(verdicts)
    perfect = -first.best_score if first.side else first.best_score
    assert all(each.exact for each in verdicts)
    assert perfect - black + white == game.outcome().score


def test_the_lead_moves_only_by_the_losses(analyst):
    games = [random_board(seed, 0) for seed in range(4)]
    assert any(PASS in game.moves for game in games)

    for game in games:
        lead = game.outcome().score
        for each in review(game, analyst, Limit(depth=2), exact_from=8):
            sign = -1 if each.side else 1
            assert sign * each.score == lead
            assert each.exact == (game.at(each.ply).empties <= 8) or each.best == each.move
            lead = sign * each.best_score
        assert (each.number, each.loss) == (1, 0)  # the four first moves are one


@pytest.mark.slow
def test_the_best_move_at_22_empties_is_no_mistake():
    game = Board((INPUTS / "review-move-39.txt").read_text())
    verdict = list(review(game, given=38))[-1]

    assert (verdict.number, verdict.loss, verdict.exact) == (39, 0, True)


def test_walking_into_a_wipeout_is_the_worst_mistake(analyst):
    verdicts = list(review(Board(WIPEOUT), analyst, Limit(depth=4)))

    assert (verdicts[0].score, verdicts[0].loss, verdicts[-1].exact) == (64, 0, False)
    assert (worst(verdicts)[0].move, worst(verdicts)[0].score) == ("e6", -64)
    assert all(each.loss >= 0 for each in verdicts)


def test_a_cancelled_review_gives_no_half_searched_verdict(analyst):
    control = Control()
    verdicts = review(Board(WIPEOUT), analyst, Limit(depth=2), control)
    next(verdicts)
    control.cancel()

    assert list(verdicts) == []


def test_the_command(outflank):
    game = f'[Black "\x1b[2JAda"]\n{WIPEOUT}'
    text = outflank("othello", "review", "-", "--depth", 4, input=game).stdout
    lines = outflank("othello", "review", WIPEOUT, "--depth", 4, "--json").stdout.splitlines()

    assert r"\x1b[2JAda v White" in text
    assert "Move 8: White's e6 lost" in text
    assert [json.loads(line)["number"] for line in lines] == list(range(9, 0, -1))


def test_nobody_is_charged_for_a_given_opening(outflank, tmp_path):
    path = tmp_path / "xot.pgn"
    path.write_text((INPUTS / "xot.pgn").read_text().replace("g5 *", "g5 5. g2 *"))

    done = outflank("othello", "review", path, "--depth", "2", "--json")

    assert [json.loads(line)["number"] for line in done.stdout.splitlines()] == [9]
