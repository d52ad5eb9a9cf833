"""Look back over a finished game: what a bot believed at each move, and where it was fooled."""

from collections.abc import Callable, Iterator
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


class Misreading(NamedTuple):
    """A hidden piece that was attacked though stronger, or fled though weaker, for good reason."""

    origin: Square
    square: Square
    rank: Rank
    guess: Rank
    """The likeliest of the ranks that would have justified the move."""
    is_likeliest: bool
    """Whether `guess` is the likeliest of all."""
    sureness: float
    deed: str
    """Such as "Blue's Major ran from the Miner on e6"."""
    fate: str
    """What the mover expected of a battle: "winning" or "losing"."""


class Replay(NamedTuple):
    """A bot's thoughts through a game."""

    reads: list[Read]
    """Its read after each number of moves, from none to all."""
    bluffs: list[Bluff]


@checked
def replay(game: Game, bot: StrategoPlayer, side: Side) -> Replay:
    """Return what `bot`, playing `side`, believed."""
    reads = [bot.read(position.view(side)) for position in positions(game)]
    return Replay(reads, bluffs(game, bot, side))


@checked
def bluffs(game: Game, bot: StrategoPlayer, side: Side) -> list[Bluff]:
    """Return the bluffs that worked on `bot`, playing `side`. Each piece is named once."""
    side, found = Side.parse(side), dict[Square, Bluff]()

    def odds(square: Square) -> dict[Rank, float]:
        return bot.read(position.view(side))[square]

    for position, move in zip(positions(game), game.moves, strict=False):
        if position.turn is side and (it := misreading(position, move, odds)):
            # Many unlikely ranks may together outweigh the likeliest, and then none is named.
            belief = f"taking it for a {it.guess.title} and " if it.is_likeliest else ""
            text = f"{it.deed}, {belief}{it.sureness:.0%} sure of {it.fate}"
            found.setdefault(it.origin, Bluff(position.ply, it.square, it.rank, it.guess, text))
    return list(found.values())


def positions(game: Game) -> Iterator[Game]:
    """Yield one game again and again, as it stands after each number of moves."""
    if not game.outcome():
        raise BadInput("a replay shows both armies, so the game must be over")
    yield (position := game.at(0))
    for move in game.moves:
        position.push(move)
        yield position


def misreading(
    game: Game, move: Move, odds: Callable[[Square], dict[Rank, float]]
) -> Misreading | None:
    """Return the hidden piece that a move wrongly attacks or flees, given the mover's belief."""
    mover, last, attacks = game[move.source], game.last_turn, game[move.target] is not None
    if attacks:
        square = move.target
    elif last and APART[last.move.target, move.source] == 1:
        square = last.move.target
    else:
        return None
    hidden = game[square]
    if not mover or not hidden or hidden.side == mover.side or hidden.revealed:
        return None
    own, rank = cast(Rank, mover.rank), cast(Rank, hidden.rank)  # a game knows every rank

    # An attack expects to win, and a flight to lose.
    def explains(guess: Rank) -> bool:
        battle = Battle(own, guess)
        return battle.attacker_survives if attacks else battle.defender_survives

    truth = Battle(own, rank)
    if not (truth.defender_survives if attacks else truth.attacker_survives):
        return None
    read = odds(square)
    guesses = sorted(filter(explains, read), key=read.__getitem__, reverse=True)
    if (sureness := sum(read[guess] for guess in guesses)) <= FOOLED:
        return None
    verb, fate = ("attacked", "winning") if attacks else ("ran from", "losing")
    deed = f"{mover.side.name.title()}'s {own.title} {verb} the {rank.title} on {square}"
    is_likeliest = guesses[0] is max(read, key=read.__getitem__)
    return Misreading(hidden.origin, square, rank, guesses[0], is_likeliest, sureness, deed, fate)
