"""The search's tactics, in positions small enough to reason about."""

import pytest

from outflank import Limit
from outflank.core.concurrency.workers import NEVER_STOP
from outflank.stratego import Move, Rank
from outflank.stratego.engine.agent import SearchContext
from outflank.stratego.engine.decision import Decision
from outflank.stratego.engine.handcrafted import counting_weights
from outflank.stratego.engine.search.world import OUR_MOVE, THEIR_REPLY, ChanceNode, expected_gain
from outflank.stratego.engine.weights import Weights
from tests.stratego.games import played, random_game, study


def agent(determinizes=False):
    return Weights.untrained().agent(counting_weights(), determinizes=determinizes)


def root_of(game, determinizes=False):
    return SearchContext(agent(determinizes)).prepare_root(game.view(game.turn), seed=0)


def best(game, depth, determinizes=False):
    return Decision(
        agent(determinizes), game.view(game.turn), Limit(depth=depth), None, seed=0
    ).make()


def with_blue_shown(game):
    game.state.shown[40:] = 1
    return game


@pytest.mark.parametrize("determinizes", [True, False])
@pytest.mark.parametrize(("spy", "takes"), [("Se8", False), ("Sa10", True)])
def test_the_marshal_leaves_a_piece_that_the_spy_protects(determinizes, spy, takes):
    game = played(study("Fa1 Me4 3b1", f"Fj10 Bj9 Bi10 4e7 2a7 {spy}"), "e4-e5 a7-a8 e5-e6 a8-b8")
    game.state.shown[34] = 1
    assert (str(best(with_blue_shown(game), 2, determinizes).move) == "e6-e7") == takes


def test_the_two_square_rule_traps_a_piece_only_where_it_holds():
    scores = {}
    for rules in ("isf", "ucc"):
        game = study("Fa1 Bb1 Ba2 Ma4", "Fj10 Bj9 Bi10 Ba8 Bb8 Bc7 9b7", rules)
        scores[rules] = best(with_blue_shown(played(game, "a4-a5 b7-a7")), 12).score
    assert scores["isf"] > 200 > scores["ucc"]


def test_the_modelled_enemy_is_as_ready_to_attack_whatever_our_hidden_rank():
    def chance_of_attack(first, second, determinizes):
        game = played(study(f"Fa1 {first}e4 {second}j4", "Fj10 7e7"), "e4-e5 e7-e6")
        world, node = root_of(game, determinizes).world, ChanceNode.new()
        expected_gain(world, node, int(world.board[54]), int(world.board[44]), False, THEIR_REPLY)
        return node.chance[:3].sum()

    assert 0 < chance_of_attack("M", "3", False) == chance_of_attack("3", "M", False) < 1
    assert (chance_of_attack("M", "3", True), chance_of_attack("3", "M", True)) == (0, 1)


def test_the_modelled_enemy_plans_the_same_hunt_whatever_our_hidden_rank():
    def gain(first, second, ply):
        world = root_of(played(study(f"Fa1 {first}e4 {second}j4", "Fj10 7e7"), "e4-e5 e7-e6")).world
        return expected_gain(
            world, ChanceNode.new(), int(world.board[54]), int(world.board[44]), False, ply
        )

    assert gain("M", "3", THEIR_REPLY) < 0 < gain("3", "M", THEIR_REPLY)
    assert gain("M", "3", THEIR_REPLY + 2) == gain("3", "M", THEIR_REPLY + 2) != 0


def test_a_battles_chances_are_the_beliefs():
    game = played(study("Fa1 7e4", "Fj10 3e7 4a7 7b7 Mc7"), "e4-e5 e7-e6")
    world, node = root_of(game).world, ChanceNode.new()
    expected_gain(world, node, int(world.board[44]), int(world.board[54]), False, OUR_MOVE)
    assert node.chance == pytest.approx([0.5, 0.25, 0.25, 0], abs=1e-3)
    assert node.ranks[2] == 1 << Rank.MARSHAL


@pytest.mark.parametrize("seed", range(6))
def test_a_search_leaves_its_world_as_it_found_it(seed):
    game = random_game(seed, 60 * seed)
    root = root_of(game, determinizes=seed % 2 == 0)
    before = root.world.tobytes()
    list(root.deepen(1, 40, 5000, NEVER_STOP))
    assert root.tree.stopped
    assert root.world.tobytes() == before


def test_a_scout_is_seen_lining_up_on_an_open_flag():
    game = with_blue_shown(study("Fa1 Bb1 Mj1", "Fj10 Bj9 Bi10 2e7"))
    game.state.shown[:40] = 1
    assert best(game, 2).score > -100
    assert best(game, 3).score < -500


def test_an_enemy_that_declines_an_attack_is_not_asked_again():
    # Our Major is cornered by a piece that is the Marshal one time in four.
    game = played(study("Fa1 Bb1 Ba2 7j4 Bj3 Bi4 4e1", "Fj10 3j7 4a10 5b10 Mc10"), "e1-e2 j7-j6")
    game = played(game, "e2-e3 j6-j5")
    game.state.shown[39] = 1
    root = root_of(game)
    moves = root.tree.frames[0]
    moves.codes[0], moves.count = Move.parse("e3-e4").code, 1
    scores = []
    for depth in (2, 8):
        root.search(depth)
        scores.append(root.tree.score)
    assert scores[1] >= scores[0] - 1


@pytest.mark.parametrize("seed", range(6))
def test_moves_within_the_margin_get_the_scores_that_they_would_alone(seed):
    game = random_game(seed, 40 + 50 * seed)
    root = root_of(game)
    root.tree.margin = 20
    root.search(2)
    for slot in range(root.tree.frames[0].count):
        alone = root_of(game)
        moves = alone.tree.frames[0]
        moves.codes[0], moves.count = moves.codes[slot], 1
        alone.tree.bonuses[0] = alone.tree.bonuses[slot]
        alone.search(2)
        least = root.tree.score - 20
        expected = max(alone.tree.score, least)
        assert max(root.tree.scores[slot], least) == pytest.approx(expected, abs=0.01)
