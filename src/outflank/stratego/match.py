"""Stratego in the arena: each pair of games is played with the same two armies."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.stratego import formats
from outflank.stratego.formats import Record
from outflank.stratego.game import Game
from outflank.stratego.pieces import Move, Side
from outflank.stratego.protocols.ucc_player import UccPlayer
from outflank.stratego.roster import StrategoPlayer
from outflank.stratego.rule_sets import Rules
from outflank.stratego.setup import Setup, army_counts

GAMES_FILE = "games.xml"


@dataclass(frozen=True, slots=True)
class Start:
    """The rules, and either Red's and Blue's armies or the kind that the players are to bring."""

    rules: Rules
    armies: tuple[Setup, Setup] | str

    def ask(self, player: StrategoPlayer, side: Side) -> Setup:
        return (
            player.setup(side, self.armies) if isinstance(self.armies, str) else self.armies[side]
        )

    def new_game(self, red: Setup, blue: Setup) -> Game:
        return Game(red, blue, self.rules)

    def record(self, text: str) -> Record:
        red, blue, *moves = text.split()
        game = self.new_game(Setup(red), Setup(blue))
        game.replay([Move.parse(move).code for move in moves])
        return Record.of(game)


@checked
@dataclass(frozen=True, kw_only=True)
class Conditions:
    """The options of a Stratego match."""

    rules: str | Rules = "isf"
    army: str | None = None
    """`classic`, `barrage` or `duel`. By default that of `setups`, or else classic."""
    setups: str | PathLike[str] | None = None
    """A file of setups or games to draw the armies from, instead of asking the players."""
    max_moves: int | None = None
    max_quiet: int | None = None
    """These two replace the draw limits of the rule set."""

    def starts(self, seed: int, players: Sequence[type[StrategoPlayer]]) -> list[Start]:
        """Return one start for each army of the file, which meets the next after a shuffle."""
        limits = {"max_moves": self.max_moves, "max_quiet": self.max_quiet}
        given: dict[str, Any] = {name: it for name, it in limits.items() if it is not None}
        rules, army = replace(Rules.named(self.rules), **given), (self.army or "classic").lower()
        army_counts(army)
        if UccPlayer in players and (self.setups or army != "classic"):
            raise BadInput("a ucc: bot brings its own classic army, so it takes no setups or army")
        if self.setups is None:
            return [Start(rules, army)]
        armies = _read(self.setups, self.army and army)
        random.Random(seed).shuffle(armies)
        return [Start(rules, pair) for pair in zip(armies, armies[1:] + armies[:1], strict=True)]


def record(game: Game) -> str:
    return " ".join(map(str, (*game.setups, *game.moves)))


def _read(path: str | PathLike[str], army: str | None) -> list[Setup]:
    """Return the distinct armies of a file, which must all be of one kind unless `army` picks."""
    found = dict.fromkeys(setup for each in formats.read(path) for setup in each.setups)
    armies = [setup for setup in found if army in (None, setup.army)]
    if not armies:
        raise BadInput(f"{path}: holds no {army or 'playable'} army")
    if len(kinds := sorted({setup.army for setup in armies})) > 1:
        raise BadInput(f"{path}: holds {' and '.join(kinds)} armies, so name the army to play")
    return armies
