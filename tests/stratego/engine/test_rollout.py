"""The rollout policy, rollouts, and the successive halving that chooses by them."""

import random
from itertools import islice

import numpy as np
import pytest

from outflank import Limit, stratego
from outflank.core.concurrency.workers import NEVER_STOP
from outflank.core.search import Control
from outflank.stratego import RED, Move, View
from outflank.stratego.engine.agent import SearchContext
from outflank.stratego.engine.decision import Decision
from outflank.stratego.engine.rollout.policy import rollout_move
from outflank.stratego.engine.rollout.successive_halving import SuccessiveHalving
from outflank.stratego.engine.weights import shipped
from tests.stratego.games import played, random_game, study, with_secrets_exchanged


def context_for(view):
    context = SearchContext(shipped().agent(determinizes=False))
    context.update_belief(view)
    return context


def decision_on(view, limit):
    return Decision(shipped().agent(determinizes=False), view, limit, None, seed=0)


def halving_of(view, scores, rounds):
    codes = {Move.parse(it).code: scores[it] for it in scores}
    halving = SuccessiveHalving(context_for(view), view, codes, budget=5000, seed=0)
    for _ in islice(halving.rounds_on(0, NEVER_STOP), rounds):
        halving.narrow(0)
    return halving


@pytest.mark.parametrize("moves", [0, 40, 160, 300])
def test_a_quick_move_in_a_whole_game_owes_nothing_to_hidden_ranks(moves):
    game = random_game(moves, moves)
    game = game.at(game.ply // 2 * 2)
    answers = []
    for each in (game, with_secrets_exchanged(game, random.Random(moves))):
        context = SearchContext(shipped().agent(determinizes=False))
        code = rollout_move(context.scratch, context.agent.parameters, each.state, each.log, 2, 7)
        answers.append((code, context.scratch.world.tobytes(), context.tree.scores.tobytes()))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("seed", range(3))
def test_a_belief_that_follows_a_game_keeps_to_its_counts_and_its_moves(seed):
    game = random_game(seed, 0)
    context = context_for(game.view(RED))
    while not game.outcome() and game.ply < 400:
        code = rollout_move(
            context.scratch, context.agent.parameters, game.state, game.log, 1, game.ply
        )
        odds, state = context.belief.odds, game.state
        assert odds.reshape(2, 40, 12).sum(axis=1) == pytest.approx(state.left, abs=0.11)
        assert not odds[state.moved > 0][:, [0, 11]].any()
        assert odds[np.arange(80), state.rank][state.square >= 0].all()
        game.push(stratego.pieces.decode(code))


def test_a_move_fares_the_same_whichever_others_are_rolled_out_before_it():
    game = random_game(5, 120)
    first, second, third = map(str, game.legal_moves[:3])
    one, other = (halving_of(game.view(RED), {it: 1, third: 0}, rounds=3) for it in (first, second))
    assert one.totals[1] == other.totals[1]
    assert one.totals[0] != other.totals[0]


def test_rollouts_overrule_a_score_that_would_lose_the_race_for_the_flags():
    # Red's Miner gets there first if it sets off now. Nothing can stop Blue's either.
    game = study("Fa1 Bb1 Ba2 3j4 4j1", "Fj10 Bi10 Bj9 3a7")
    game.state.shown[:] = 1
    halving = halving_of(game.view(RED), {"j1-i1": 50, "j4-j5": 0}, rounds=10)
    assert halving.leader == Move.parse("j4-j5").code
    assert halving.totals[1] > 5 > -5 > halving.totals[0]


def test_a_node_limit_ends_successive_halving_in_which_every_move_ends_the_game():
    game = played(
        study("Fa1 7e4 8f4", "Fj10 4e7"), "e4-e5 e7-e6 f4-f5 e6-f6 e5-e6 f6-f7 f5-f6 f7-e7"
    )
    game = played(game, "f6-f7 e7-e8 e6-e7 e8-f8 e7-e8 f8-g8 f7-f8 g8-g7 e8-e7 g7-f7")
    game.state.shown[:] = 1
    decision = decision_on(game.view(RED), Limit(nodes=50_000))
    assert str(decision.make().move) in ("e7-f7", "f8-f7")
    assert decision.rollout_moves > 100


@pytest.mark.parametrize(("army", "moves"), [("classic", 64), ("barrage", 20), ("duel", 20)])
def test_a_view_that_was_fed_its_moves_rolls_out_as_the_games_own_does(army, moves):
    game = random_game(1, moves, army)
    enemy = [at for at, piece in game.at(0).pieces.items() if piece.side is not RED]
    fed = View(RED, game.red, enemy=enemy)
    for turn in game.history:
        fed.push(turn.move, turn.battle)
    views = fed, game.view(RED)
    first, second = (decision_on(view, Limit(nodes=60_000)).make() for view in views)
    assert (first.move, first.nodes, first.win) == (second.move, second.nodes, second.win)

    # A decision plays no rollouts where one move is clearly best, so some are asked for.
    scores = dict.fromkeys(map(str, fed.legal_moves[:3]), 0)
    first, second = (halving_of(view, scores, rounds=4) for view in views)
    assert first.totals.all()
    assert (first.totals.tolist(), first.nodes) == (second.totals.tolist(), second.nodes)


def test_the_search_hands_on_a_better_move_from_an_iteration_that_was_cut_short():
    for seed in range(40):
        game = random_game(seed, 100)
        decision = decision_on(game.view(game.turn), Limit(nodes=700))
        choice, scores = decision._search(SearchContext(decision.agent), share=1, margin=20)
        assert max(scores, key=scores.get) == choice.move.code


def test_successive_halving_on_threads_reports_and_stops_when_cancelled():
    view, heard = random_game(0, 0).view(RED), []

    def listen(choice):
        heard.append(choice)
        if len(heard) > 1 and choice.depth == heard[-2].depth:
            control.cancel()

    control = Control(listen)
    choice = stratego.player("master:threads=2").choose(view, Limit(nodes=10**8), control)
    assert control.cancelled
    assert choice.nodes >= heard[-1].nodes > heard[-2].nodes
    assert choice.pv[0] == choice.move in view.legal_moves
