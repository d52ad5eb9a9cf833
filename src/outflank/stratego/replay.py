"""Look back over a finished game: what a bot believed at each move, and where it was fooled."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from outflank.core.errors import BadInput
from outflank.stratego.game import Game
from outflank.stratego.pieces import Battle, Move, Rank, Side, Square
from outflank.stratego.roster import Read, StrategoPlayer
from outflank.stratego.rules import APART

FOOLED = 0.5
"""How sure the bot must have been of the wrong thing for a bluff to count."""


class Bluff(NamedTuple):
    """A move that the bot made because it misread a hidden piece."""

    ply: int
    """How many moves had been played before it."""
    square: Square
    """Where the hidden piece stood."""
    rank: Rank
    mistaken_for: Rank
    text: str


class Replay(NamedTuple):
    """A bot's thoughts through a game."""

    reads: list[Read]
    """Its read after each number of moves, from none to all."""
    bluffs: list[Bluff]


def replay(game: Game, bot: StrategoPlayer, side: Side) -> Replay:
    """Return what `bot`, playing `side`, believed. Each bluffing piece is named once."""
    if not game.outcome():
        raise BadInput("a replay shows both armies, so the game must be over")
    position, reads = game.at(0), []
    bluffs: dict[Square, Bluff] = {}
    for move in game.moves:
        reads.append(bot.read(position.view(side)))
        if position.turn == side:
            for origin, bluff in _bluffs(position, move, reads[-1]):
                bluffs.setdefault(origin, bluff)
        position.push(move)
    return Replay([*reads, bot.read(position.view(side))], list(bluffs.values()))


def _bluffs(game: Game, move: Move, read: Read) -> Iterator[tuple[Square, Bluff]]:
    """Yield a hidden piece that the move wrongly attacks or flees, by its origin."""
    mover, last, attacks = game[move.source], game.last_turn, game[move.target] is not None
    if attacks:
        square = move.target
    elif last and APART[last.move.target, move.source] == 1:
        square = last.move.target
    else:
        return
    hidden = game[square]
    if not mover or not hidden or hidden.side == mover.side or hidden.revealed:
        return
    own, rank = cast(Rank, mover.rank), cast(Rank, hidden.rank)  # a game knows every rank

    # An attack expects to win, and a flight to lose.
    def explains(guess: Rank) -> bool:
        battle = Battle(own, guess)
        return battle.attacker_survives if attacks else battle.defender_survives

    truth = Battle(own, rank)
    wrong = truth.defender_survives if attacks else truth.attacker_survives
    guesses = {guess: odds for guess, odds in read[square].items() if explains(guess)}
    if wrong and sum(guesses.values()) > FOOLED:
        guess = next(iter(guesses))
        deed = "attacked" if attacks else "ran from"
        text = f"Its {own.title} {deed} the {rank.title} on {square}, taking it for a {guess.title}"
        yield hidden.origin, Bluff(game.ply, square, rank, guess, text)
