"""Look back over a finished game: what a bot believed at each move, and where it was fooled."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from outflank.core.arguments import checked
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
    """The likeliest of the ranks that would have justified the move."""
    text: str


class Replay(NamedTuple):
    """A bot's thoughts through a game."""

    reads: list[Read]
    """Its read after each number of moves, from none to all."""
    bluffs: list[Bluff]


@checked
def replay(game: Game, bot: StrategoPlayer, side: Side) -> Replay:
    """Return what `bot`, playing `side`, believed."""
    reads = [bot.read(position.view(side)) for position in _positions(game)]
    return Replay(reads, bluffs(game, bot, side))


@checked
def bluffs(game: Game, bot: StrategoPlayer, side: Side) -> list[Bluff]:
    """Return the bluffs that worked on `bot`, playing `side`. Each piece is named once."""
    side, found = Side.parse(side), dict[Square, Bluff]()
    for position, move in zip(_positions(game), game.moves, strict=False):
        if position.turn is side:
            for origin, bluff in _misread(position, move, bot):
                found.setdefault(origin, bluff)
    return list(found.values())


def _positions(game: Game) -> Iterator[Game]:
    """Yield one game again and again, as it stands after each number of moves."""
    if not game.outcome():
        raise BadInput("a replay shows both armies, so the game must be over")
    yield (position := game.at(0))
    for move in game.moves:
        position.push(move)
        yield position


def _misread(game: Game, move: Move, bot: StrategoPlayer) -> Iterator[tuple[Square, Bluff]]:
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
    if not (truth.defender_survives if attacks else truth.attacker_survives):
        return
    read = bot.read(game.view(game.turn))[square]
    guesses = {guess: odds for guess, odds in read.items() if explains(guess)}
    if (sureness := sum(guesses.values())) > FOOLED:
        guess = next(iter(guesses))
        deed, fate = ("attacked", "winning") if attacks else ("ran from", "losing")
        # Many unlikely ranks may together outweigh the likeliest, and then none is named.
        belief = f"taking it for a {guess.title} and " if guess is next(iter(read)) else ""
        text = (
            f"{mover.side.name.title()}'s {own.title} {deed} the {rank.title} on {square}, "
            f"{belief}{sureness:.0%} sure of {fate}"
        )
        yield hidden.origin, Bluff(game.ply, square, rank, guess, text)
