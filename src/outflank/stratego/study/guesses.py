"""A player's guesses at hidden ranks, set beside Master's read and the truth."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from outflank.core.errors import BadInput
from outflank.stratego.game import Game
from outflank.stratego.pieces import Rank, Side, Square
from outflank.stratego.roster import StrategoPlayer
from outflank.stratego.view import View


class Guess(NamedTuple):
    """What a player took an enemy piece for."""

    origin: Square
    """Where the piece was set up."""
    rank: Rank
    ply: int
    """How many moves had been played."""


class Comparison(NamedTuple):
    """A guess, with what a bot believed at that moment from the same view."""

    guess: Guess
    square: Square
    """Where the piece stood then."""
    truth: Rank
    read: dict[Rank, float]
    """Likeliest first."""


def locate(view: View, origin: Square) -> Square:
    """Return where the enemy piece that was set up on a square stands, if it is still hidden."""
    for square, piece in view.pieces.items():
        if piece.origin == origin and piece.rank is None:
            return square
    raise BadInput("only an enemy piece that is still hidden can be marked")


def compare(
    game: Game, side: Side, guesses: Iterable[Guess], bot: StrategoPlayer
) -> list[Comparison]:
    """Judge the guesses that a side made in a finished game, the earliest first."""
    if not game.outcome():
        raise BadInput("notes are compared with the truth once the game is over")
    found = []
    for guess in sorted(guesses, key=lambda it: it.ply):
        then = game.at(guess.ply)
        square = locate(view := then.view(side), guess.origin)
        truth: Any = then.pieces[square].rank
        found.append(Comparison(guess, square, truth, bot.read(view)[square]))
    return found
