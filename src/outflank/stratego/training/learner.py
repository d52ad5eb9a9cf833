"""A player that tries moves other than its favourite, and keeps the notes to learn from them."""

from math import exp, log
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from outflank.native.kernels import kernel
from outflank.native.random import new_generator, random_fraction
from outflank.native.types import F32s, I32s, Struct, U64s
from outflank.stratego.engine.critic import Census, Standing, observe
from outflank.stratego.engine.network import OUTPUTS
from outflank.stratego.engine.reflex import Workings, react
from outflank.stratego.engine.thought import SLIGHT_WHIM, Mind, Thought
from outflank.stratego.engine.traits import Traits
from outflank.stratego.engine.weights import Numbers
from outflank.stratego.game import Game
from outflank.stratego.pieces import SIDES
from outflank.stratego.training.log_loss import hidden_pieces

LONGEST = 1500
"""The moves in a league game."""
TEMPERATURE = 6.0
"""The points by which a move is e times as likely as another."""

_MARGIN = 5 * TEMPERATURE
_WORTH_NOTING = 0.01
_OPTIONS = 8 * LONGEST
_REFLECT_EVERY = 24  # the turns after which a belief is worked out afresh


class Options(Struct):
    """The moves that were seriously considered in a game."""

    count: int
    traits: Annotated[list[Traits], _OPTIONS]
    turn: Annotated[I32s, _OPTIONS]
    preference: Annotated[F32s, _OPTIONS]  # 1 for the one played, less each one's chance of that
    variety: Annotated[F32s, _OPTIONS]  # what favouring it would add to the choice's entropy


class Entrant:
    """One side of a league game, which plays the best move of a search to a fixed depth."""

    def __init__(self, mind: Mind, depth: int, seed: int, whim: float = 0.0) -> None:
        self.thought, self.depth, self.seed, self.turns = (
            Thought(mind, whim=SLIGHT_WHIM + whim),
            depth,
            seed,
            0,
        )

    def choose(self, game: Game) -> int:
        """Return its move's code. It sees none of the enemy's hidden ranks."""
        if self.turns == 0 or (self.turns + self.seed) % _REFLECT_EVERY == 0:
            self.reflect(game)
        self.turns += 1
        thought, seed = self.thought, self.seed + (self.turns << 32)
        return react(
            thought.workings, thought.mind.faculties, game.state, game.log, self.depth, seed
        )

    def reflect(self, game: Game) -> None:
        self.thought.believe(game.view(game.turn))


class Learner(Entrant):
    """An entrant that picks by a softmax over the scores."""

    def __init__(self, mind: Mind, depth: int, seed: int) -> None:
        super().__init__(mind, depth, seed)
        self.thought.tree.margin = _MARGIN
        self.generator, self.options = new_generator(seed), Options.new()
        self.standings, self.census = Standing.array(LONGEST // 2 + 1), Census.new()
        self.reads: list[tuple[Numbers, Numbers, NDArray[np.intp]]] = []
        """Now and then, for the hidden pieces: the clues, the belief's errors and the sides."""

    def choose(self, game: Game) -> int:
        turn, workings = self.turns, self.thought.workings
        super().choose(game)
        observe(self.standings[turn], self.census, game.state, workings)
        return _explore(self.options, turn, workings, self.generator)

    def reflect(self, game: Game) -> None:
        super().reflect(game)
        if (self.turns + self.seed) % _REFLECT_EVERY == 0:
            hidden, rows = hidden_pieces(game), self.thought.clues.rows
            errors, sides = np.zeros((len(hidden), OUTPUTS), np.float32), hidden // 40
            errors[:, :12] = self.thought.belief.odds[hidden]
            errors[np.arange(len(hidden)), game.state["rank"][hidden]] -= 1
            self.reads.append((rows[hidden] + rows[-len(SIDES) :][sides], errors, sides))


@kernel
def _explore(options: Options, turn: int, workings: Workings, generator: U64s) -> int:
    """Pick one of the root's moves and return its code, noting those that stood a chance."""
    tree, order, traits = workings.tree, workings.order, workings.traits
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
