"""A player that tries moves other than its favourite, and keeps the notes to learn from them."""

from math import exp, log
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from outflank.native.kernels import kernel
from outflank.native.random import new_generator, random_fraction
from outflank.native.types import F32s, I32s, Struct, U64s
from outflank.stratego.engine.mind import Mind, Thought
from outflank.stratego.engine.network import OUTPUTS
from outflank.stratego.engine.traits import Traits
from outflank.stratego.engine.tree import Tree
from outflank.stratego.engine.weights import Numbers
from outflank.stratego.game import Game
from outflank.stratego.training.critic import Standing, observe
from outflank.stratego.training.log_loss import hidden_pieces

LONGEST = 2000
"""The moves in a league game."""
TEMPERATURE = 3.0
"""The points by which a move is e times as likely as another."""

_MARGIN = 6 * TEMPERATURE
_WORTH_NOTING = 0.004
_OPTIONS = 8 * LONGEST
_READ_EVERY = 32


class Options(Struct):
    """The moves that were seriously considered in a game."""

    count: int
    traits: Annotated[list[Traits], _OPTIONS]
    turn: Annotated[I32s, _OPTIONS]
    preference: Annotated[F32s, _OPTIONS]  # 1 for the one played, less each one's chance of that
    variety: Annotated[F32s, _OPTIONS]  # what favouring it would add to the choice's entropy


class Entrant:
    """One side of a league game, which plays the best move of a search to a fixed depth."""

    def __init__(self, mind: Mind, depth: int, seed: int) -> None:
        self.thought, self.depth, self.seed = Thought(mind), depth, seed
        self.line = self.thought.tree.frames[0].line

    def choose(self, game: Game) -> int:
        """Return its move's code. The decision is made from its view alone."""
        view = game.view(game.turn)
        self.thought.consider(view, self.seed + view.ply).search(self.depth)
        return int(self.line[0])


class Learner(Entrant):
    """An entrant that picks by a softmax over the scores."""

    def __init__(self, mind: Mind, depth: int, seed: int) -> None:
        super().__init__(mind, depth, seed)
        self.thought.tree.margin = _MARGIN
        self.generator, self.options = new_generator(seed), Options.new()
        self.standings, self.turns = Standing.array(LONGEST // 2 + 1), 0
        self.reads: list[tuple[Numbers, Numbers, NDArray[np.intp]]] = []
        """Now and then, for the hidden pieces: the clues, the belief's errors and the sides."""
        self._situation = self.thought.plan["of_game"]["situation"]

    def choose(self, game: Game) -> int:
        super().choose(game)
        thought, tree = self.thought, self.thought.tree
        code = _explore(
            self.options, self.turns, tree, thought.order, thought.traits, self.generator
        )
        seen = self._situation, tree.score, game.state, thought.world, thought.belief
        observe(self.standings, *seen)
        if (self.turns + self.seed) % _READ_EVERY == 0:
            self._check_belief(game)
        self.turns += 1
        return code

    def _check_belief(self, game: Game) -> None:
        hidden = hidden_pieces(game)
        errors = np.zeros((len(hidden), OUTPUTS), np.float32)
        errors[:, :12] = self.thought.belief["odds"][hidden]
        errors[np.arange(len(hidden)), game.state["rank"][hidden]] -= 1
        self.reads.append((self.thought.clues.rows[hidden], errors, hidden // 40))


@kernel
def _explore(
    options: Options, turn: int, tree: Tree, order: I32s, traits: list[Traits], generator: U64s
) -> int:
    """Pick one of the root's moves and return its code, noting those that stood a chance."""
    count, total, weighed, picked = tree.frames[0].count, 0.0, 0.0, 0
    for slot in range(count):
        log_odds = (tree.scores[slot] - tree.score) / TEMPERATURE
        tree.scores[slot] = odds = exp(log_odds)
        total, weighed = total + odds, weighed + odds * log_odds
        if random_fraction(generator) * total < odds:
            picked = slot
    for slot in range(count):
        chance, free = tree.scores[slot] / total, options.count
        if abs((slot == picked) - chance) > _WORTH_NOTING and free < _OPTIONS:
            options.traits[free], options.turn[free] = traits[order[slot]], turn
            options.preference[free] = (slot == picked) - chance
            options.variety[free] = chance * (weighed / total - log(tree.scores[slot]))
            options.count += 1
    return tree.frames[0].codes[picked]
