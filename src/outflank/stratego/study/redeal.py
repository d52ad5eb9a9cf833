"""Dealing an enemy's hidden ranks afresh, so that a position whose secrets are out has new ones."""

import random
from collections import Counter
from dataclasses import replace

from outflank.stratego.diagram import Diagram
from outflank.stratego.formats.record import Start
from outflank.stratego.game import Game, starting
from outflank.stratego.pieces import Rank, Side, Square
from outflank.stratego.roster import StrategoPlayer

_LEAST_ODDS = 1e-9


def redeal(game: Game, side: Side, reader: StrategoPlayer, rng: random.Random) -> Game:
    """Return a game that looks the same to `side`, with hidden ranks drawn from `reader`'s belief.

    The game's own hidden ranks play no part in the draw, and may be unknown.
    """
    view = game.view(side)
    odds = reader.read(view)
    free = {square: piece for square, piece in view.pieces.items() if piece.rank is None}
    dealt: dict[Square, Rank] = {}
    # Bombs and the Flag go first, since they have the fewest places.
    for rank in sorted(Counter(view.unseen()).elements(), key=lambda it: (it.movable, it)):
        places = [square for square, piece in free.items() if rank.movable or not piece.moved]
        [square] = rng.choices(places, [odds[it].get(rank, _LEAST_ODDS) for it in places])
        dealt[free.pop(square).origin] = rank

    first = game.at(0)
    ranks = {square: dealt.get(it.origin, it.rank) for square, it in first.pieces.items()}
    diagram = Diagram.of(first)
    pieces = tuple(it._replace(rank=ranks[it.square]) for it in diagram.pieces)
    again = starting(*Start.of(replace(diagram, pieces=pieces, unknown=((), ())), game.rules))
    again.replay([move.code for move in game.moves])
    return again
