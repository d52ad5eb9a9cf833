"""Measure how well a belief reads the hidden ranks of finished games."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from outflank.stratego.engine.agent import Agent, SearchContext
from outflank.stratego.engine.numbering import ARMY_SIZE
from outflank.stratego.game import Game
from outflank.stratego.pieces import Side
from outflank.stratego.rules import NOBODY

Predictions = tuple[NDArray[np.float32], NDArray[np.int8]]
"""For each of many hidden pieces, the odds of every rank, and the true rank."""


def hidden_pieces(game: Game) -> NDArray[np.intp]:
    """Return the pieces on the board whose ranks have not been shown."""
    return np.flatnonzero((game.state["square"] != NOBODY) & (game.state["shown"] == 0))


def predictions(games: Iterable[tuple[Game, Side]], agent: Agent, every: int = 20) -> Predictions:
    """Return an agent's odds for one side's hidden pieces in each game, every so many moves."""
    odds, ranks = [], []
    for game, side in games:
        context = SearchContext(agent)
        for ply in range(0, game.ply + 1, every):
            position = game.at(ply)
            context.update_belief(position.view(side.opponent))
            hidden = hidden_pieces(position)
            hidden = hidden[hidden // ARMY_SIZE == side]
            odds.append(context.belief.odds[hidden])
            ranks.append(position.state["rank"][hidden])
    return np.concatenate(odds), np.concatenate(ranks)


def log_loss(odds: NDArray[np.float32], ranks: NDArray[np.int8]) -> float:
    """Return the mean of minus the natural logarithm of the odds given to the truth."""
    return float(-np.log(odds[np.arange(len(ranks)), ranks]).mean())
