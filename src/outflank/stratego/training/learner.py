"""A player that tries moves other than its favourite, and keeps the notes to learn from them."""

from math import exp, log
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from outflank.native.kernels import kernel
from outflank.native.random import new_generator, random_fraction
from outflank.native.types import F32s, I32s, Struct, U64s
from outflank.stratego.engine.agent import TIE_BREAK_NOISE, Agent, SearchContext
from outflank.stratego.engine.features.belief import BeliefFeatures
from outflank.stratego.engine.features.move import MoveFeatures
from outflank.stratego.engine.features.rows import as_rows
from outflank.stratego.engine.features.value import ValueFeatures
from outflank.stratego.engine.mlp import OUTPUTS
from outflank.stratego.engine.numbering import ARMY_SIZE, RANK_COUNT
from outflank.stratego.engine.pipeline import Scratch
from outflank.stratego.engine.rollout.policy import rollout_move
from outflank.stratego.engine.rollout.value_encoding import ValueScratch, encode_position
from outflank.stratego.game import Game
from outflank.stratego.training.log_loss import hidden_pieces

LONGEST = 1500
"""The moves in a league game."""
TEMPERATURE = 6.0
"""The points by which a move is e times as likely as another."""

_MARGIN = 5 * TEMPERATURE
_WORTH_NOTING = 0.01
_MOST_SAMPLES = 8 * LONGEST
_REFRESH_EVERY = 24  # the turns after which a belief is worked out afresh


class Trajectory(Struct):
    """The moves that were seriously considered in a game."""

    count: int
    features: Annotated[list[MoveFeatures], _MOST_SAMPLES]
    turn: Annotated[I32s, _MOST_SAMPLES]
    preference: Annotated[
        F32s, _MOST_SAMPLES
    ]  # 1 for the one played, less each one's chance of that
    entropy: Annotated[F32s, _MOST_SAMPLES]  # what favouring it would add to the choice's entropy


class Actor:
    """One side of a league game, which plays the best move of a search to a fixed depth."""

    def __init__(self, agent: Agent, depth: int, seed: int, noise: float = 0.0) -> None:
        self.context = SearchContext(agent, noise=TIE_BREAK_NOISE + noise)
        self.depth, self.seed, self.turns = depth, seed, 0

    def choose(self, game: Game) -> int:
        """Return its move's code. It sees none of the enemy's hidden ranks."""
        if self.turns == 0 or (self.turns + self.seed) % _REFRESH_EVERY == 0:
            self.refresh_belief(game)
        self.turns += 1
        context, seed = self.context, self.seed + (self.turns << 32)
        return rollout_move(
            context.scratch, context.agent.parameters, game.state, game.log, self.depth, seed
        )

    def refresh_belief(self, game: Game) -> None:
        self.context.update_belief(game.view(game.turn))


class Learner(Actor):
    """An actor that picks by a softmax over the scores."""

    def __init__(self, agent: Agent, depth: int, seed: int) -> None:
        super().__init__(agent, depth, seed)
        self.context.tree.margin = _MARGIN
        self.generator, self.trajectory = new_generator(seed), Trajectory.new()
        self.positions, self.value_scratch = (
            ValueFeatures.array(LONGEST // 2 + 1),
            ValueScratch.new(),
        )
        self.reads: list[tuple[F32s, F32s, NDArray[np.intp]]] = []
        """Now and then, for the hidden pieces: the features, the belief's errors and the sides."""

    def choose(self, game: Game) -> int:
        turn, scratch = self.turns, self.context.scratch
        super().choose(game)
        encode_position(self.positions[turn], self.value_scratch, game.state, scratch)
        return _explore(self.trajectory, turn, scratch, self.generator)

    def refresh_belief(self, game: Game) -> None:
        super().refresh_belief(game)
        if (self.turns + self.seed) % _REFRESH_EVERY == 0:
            hidden, history = hidden_pieces(game), self.context.history
            features, sides = BeliefFeatures.array(len(hidden)), hidden // ARMY_SIZE
            features["piece"], features["owner"] = history.pieces[hidden], history.owners[sides]
            errors = np.zeros((len(hidden), OUTPUTS), np.float32)
            errors[:, :RANK_COUNT] = self.context.belief.odds[hidden]
            errors[np.arange(len(hidden)), game.state["rank"][hidden]] -= 1
            self.reads.append((as_rows(features), errors, sides))


@kernel
def _explore(trajectory: Trajectory, turn: int, scratch: Scratch, generator: U64s) -> int:
    """Pick one of the root's moves and return its code, noting those that stood a chance."""
    tree, order, features = scratch.tree, scratch.order, scratch.features
    count, total, weighed, picked = tree.frames[0].count, 0.0, 0.0, 0
    for slot in range(count):
        log_odds = (tree.scores[slot] - tree.score) / TEMPERATURE
        tree.scores[slot] = odds = exp(log_odds)
        total, weighed = total + odds, weighed + odds * log_odds
        if random_fraction(generator) * total < odds:
            picked = slot
    for slot in range(count):
        chance, free = tree.scores[slot] / total, trajectory.count
        if abs((slot == picked) - chance) > _WORTH_NOTING and free < _MOST_SAMPLES:
            trajectory.features[free], trajectory.turn[free] = features[order[slot]], turn
            trajectory.preference[free] = (slot == picked) - chance
            trajectory.entropy[free] = chance * (weighed / total - log(tree.scores[slot]))
            trajectory.count += 1
    return tree.frames[0].codes[picked]
