import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from outflank import Limit, stratego
from outflank.core.errors import BadInput
from outflank.core.search import Control
from outflank.stratego import BLUE, RED, Game, Rank
from outflank.stratego.engine.decision import Decision
from tests.stratego.games import played, random_game, study, with_secrets_exchanged

DETERMINIZERS = ["easy", "medium", "hard"]
SEARCHERS = [*DETERMINIZERS, "master:threads=1"]
BRIEF = Limit(nodes=20_000)  # enough for Master to play rollouts


@pytest.mark.parametrize("spec", SEARCHERS)
@pytest.mark.parametrize("moves", [0, 40, 160, 300])
def test_hidden_ranks_change_neither_the_move_nor_the_read(spec, moves):
    game = random_game(moves, moves)
    game = game.at(game.ply // 2 * 2)
    twin = with_secrets_exchanged(game, random.Random(moves))
    assert twin.blue != game.blue
    answers = []
    for each in (game, twin):
        bot, view = stratego.player(spec, seed=5), each.view(RED)
        choice = bot.choose(view, BRIEF)
        answers.append((replace(choice, seconds=0), bot.read(view)))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("spec", SEARCHERS)
@pytest.mark.parametrize("army", ["classic", "barrage", "duel"])
def test_each_level_beats_random_with_each_army(spec, army):
    wins = 0
    for seed in range(3):
        bots = stratego.player(spec, seed=seed), stratego.player("random", seed=seed)
        game = Game(bots[RED].setup(RED, army), bots[BLUE].setup(BLUE, army))
        while not game.outcome():
            game.push(bots[game.turn].choose(game.view(game.turn), Limit(nodes=300)).move)
        wins += game.outcome().winner is RED
    assert wins >= 2


@pytest.mark.parametrize("spec", SEARCHERS)
@pytest.mark.parametrize("moves", [0, 150, 450])
def test_a_read_fits_the_counts_and_the_moves(spec, moves):
    game = random_game(7, moves)
    read = stratego.player(spec).read(game.view(RED))
    assert set(read) == {at for at, piece in game.pieces.items() if piece.side is BLUE}
    for square, odds in read.items():
        assert sum(odds.values()) == pytest.approx(1)
        assert list(odds.values()) == sorted(odds.values(), reverse=True)
        assert game[square].rank in odds
        assert not game[square].moved or all(rank.movable for rank in odds)
    for rank, count in game.remaining(BLUE).items():
        assert sum(odds.get(rank, 0) for odds in read.values()) == pytest.approx(count, abs=0.01)


@pytest.mark.parametrize("spec", DETERMINIZERS)
@pytest.mark.parametrize("moves", [0, 150, 450])
def test_the_suspects_are_a_legal_army(spec, moves):
    game = random_game(8, moves)
    suspects = stratego.player(spec).suspects(game.view(RED))
    assert Counter(suspects.values()) == +Counter(game.remaining(BLUE))
    assert all(rank.movable for square, rank in suspects.items() if game[square].moved)


def test_only_easy_forgets_a_battle():
    view = played(study("Fa1 2e4 3a4", "Fj10 9e7 5j7"), "e4-e7").view(RED)
    reads = [stratego.player(spec).read(view)[view["e7"].origin] for spec in SEARCHERS]
    assert [read == {Rank.GENERAL: 1} for read in reads] == [False, True, True, True]


def test_a_still_piece_drifts_toward_bomb_until_it_moves():
    game, hard = random_game(4, 121), stratego.player("hard")
    move = next(m for m in game.legal_moves if not game[m.source].moved and not game[m.target])
    early, late = (hard.read(it.view(RED))[move.source][Rank.BOMB] for it in (game.at(0), game))
    game.push(move)
    assert late > early
    assert Rank.BOMB not in hard.read(game.view(RED))[move.target]


def test_the_placement_prior_is_hards_alone_and_mild():
    view = random_game(0, 0).view(RED)

    def front_to_back(spec):
        read = stratego.player(spec).read(view)
        return read[64][Rank.SCOUT] / read[84][Rank.SCOUT]

    assert 1.1 < front_to_back("hard") < 1.6
    assert front_to_back("medium") == pytest.approx(1)
    assert front_to_back("hard:prior=false") == pytest.approx(1, abs=0.07)


@pytest.mark.parametrize("spec", SEARCHERS[1:])
def test_a_miner_goes_through_the_bombs_to_the_flag(spec):
    game = study("Fa1 Bb1 Ba2 3j4 7e4", "Fj10 Bi10 Bj9 2a10")
    bot = stratego.player(spec, seed=1)
    while not game.outcome() and game.ply < 80:
        game.push(bot.choose(game.view(RED), BRIEF).move)
        if not game.outcome():
            game.push(next(move for move in game.legal_moves if move.target // 10 >= 8))
    assert game.outcome().winner is RED


@pytest.mark.parametrize(
    ("reserves", "turns", "flees"),
    [("9a4 8b4 8c4 7d4 7e4", 5, True), ("9a4 8b4 8c4 7d4 7e4", 40, False), ("2a4", 40, True)],
)
def test_master_ends_an_endless_chase_unless_it_is_losing(reserves, turns, flees):
    # Bombs leave the Captain two squares, and the Marshal can never catch it there.
    red = f"Fa1 Bb1 Ba2 6j4 Bh4 Bi3 Bj3 {reserves}"
    game = study(red, "Fa10 Ba9 Bb10 Mj7 4e10 4f10", "ucc")
    game.state.shown[:] = 1
    played(game, "j4-i4 j7-j6 i4-j4 j6-j5" + " j4-i4 j5-i5 i4-j4 i5-j5" * turns)
    choice = stratego.player("master:threads=1", seed=1).choose(game.view(RED), Limit(depth=4))
    assert (str(choice.move) == "j4-i4") == flees


@pytest.mark.parametrize("spec", SEARCHERS)
def test_a_used_player_searches_as_a_new_one_would(spec):
    view = random_game(5, 120).view(RED)
    new, used = stratego.player(spec, seed=3), stratego.player(spec, seed=3)
    Decision(used.agent, random_game(6, 120).view(RED), BRIEF, None, seed=0).make()
    first, second = new.choose(view, BRIEF), used.choose(view, BRIEF)
    assert (first.pv, first.score, first.nodes) == (second.pv, second.score, second.nodes)


@pytest.mark.parametrize("spec", SEARCHERS)
def test_a_choice_can_be_sent_as_json(spec):
    choice = stratego.player(spec, seed=1).choose(random_game(5, 120).view(RED), BRIEF)
    assert json.loads(json.dumps(choice.as_json()))["nodes"] == choice.nodes > 0


@pytest.mark.parametrize("spec", SEARCHERS[1:])
def test_a_score_is_nothing_where_there_is_nothing_to_gain(spec):
    view = study("Fa1 Bb1 Ba2 7c1", "Fj10 Bi10 Bj9 7h10").view(RED)
    assert stratego.player(spec).choose(view, Limit(depth=2)).score == pytest.approx(0, abs=0.5)


def test_a_limit_deepens_hard_but_only_shortens_medium():
    view = random_game(5, 120).view(RED)
    hard, medium = stratego.player("hard"), stratego.player("medium")
    assert hard.choose(view, Limit(depth=6)).depth == 6
    assert [medium.choose(view, Limit(depth=depth)).depth for depth in (2, 6)] == [2, 3]


def test_threads_report_each_depth_and_stop_when_cancelled():
    view, depths = random_game(5, 120).view(RED), []

    def listen(choice):
        depths.append(choice.depth)
        if choice.depth == 4:
            control.cancel()

    control = Control(listen)
    choice = stratego.player("master:threads=2").choose(view, Limit(time=600), control)
    assert depths == [1, 2, 3, 4]
    assert choice.move in view.legal_moves


@pytest.mark.parametrize("spec", ["random", *SEARCHERS])
def test_a_player_refuses_a_view_in_which_it_cannot_move(spec):
    with pytest.raises(BadInput, match="it is Red's turn"):
        stratego.player(spec).choose(random_game(0, 0).view(BLUE))


@pytest.mark.parametrize("spec", ["random", *SEARCHERS])
def test_a_player_refuses_the_whole_game(spec):
    with pytest.raises(BadInput, match=r"game\.view"):
        stratego.player(spec).choose(random_game(0, 0))


def test_a_folder_without_masters_weights_is_refused(tmp_path):
    (tmp_path / "weights.npz").write_text("not weights")
    with pytest.raises(BadInput, match="does not hold Master's weights"):
        stratego.player("trained", dir=tmp_path).setup(RED)


@pytest.mark.parametrize("spec", SEARCHERS[1:])
def test_a_flag_that_is_certain_is_taken_at_once(spec):
    view = played(study("Fa1 2a4 Mj4", "Fb10 4e7"), "a4-a10 e7-e8").view(RED)
    assert str(stratego.player(spec, seed=1).choose(view, BRIEF).move) == "a10-b10"


@pytest.mark.parametrize("limit", [BRIEF, Limit(depth=2)])
def test_master_knows_who_is_winning(limit):
    game, master = (
        study("Fa1 Bb1 Ba2 Me4 9f4 3a4 3b4", "Fj10 4j7"),
        stratego.player("master", seed=1),
    )
    ahead = master.choose(game.view(RED), limit)
    game.push(ahead.move)
    even = master.choose(random_game(0, 0).view(RED), limit)
    assert master.choose(game.view(BLUE), limit).win < 0.15 < even.win < 0.85 < ahead.win


@pytest.mark.parametrize(("max_moves", "win"), [(None, 1), (2, 0.5)])
def test_a_sure_win_is_one_and_a_sure_draw_a_half(max_moves, win):
    rules = replace(stratego.Rules(), max_moves=max_moves)
    game = played(
        study("Fa1 2a4 Mj4", "Fb10 4e7", rules), "j4-j5 e7-e8" if max_moves else "a4-a10 e7-e8"
    )
    assert stratego.player("master", seed=1).choose(game.view(RED), BRIEF).win == win


def test_a_traced_tree_backs_up_to_the_chosen_score():
    trace = stratego.player("hard", seed=1).trace(random_game(5, 120).view(RED), depth=2)
    best = min(trace.tree.children, key=lambda child: child.score)
    assert (best.move, -best.score) == (
        trace.choice.move,
        pytest.approx(trace.choice.score, abs=0.01),
    )
    assert any(child.children for child in trace.tree.children)


@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("spec", DETERMINIZERS)
def test_every_traced_position_backs_up_the_best_of_its_listed_moves(spec, depth):
    def check(branch):
        moves = [child.move for child in branch.children]
        assert len(set(moves)) == len(moves)
        if moves:
            assert branch.score == pytest.approx(max(-child.score for child in branch.children))
        for child in branch.children:
            assert child.alpha == pytest.approx(-branch.beta)
            check(child)

    game = random_game(5, 300)
    for ply in range(0, game.ply, 7):
        position = game.at(ply)
        check(stratego.player(spec, seed=1).trace(position.view(position.turn), depth).tree)
