"""One game or one army, whichever format it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from outflank.core.errors import BadInput
from outflank.stratego import rules as kernels
from outflank.stratego.game import Game
from outflank.stratego.pieces import Move, Side, decode
from outflank.stratego.rule_sets import RULE_SETS, Ending, Outcome, Rules
from outflank.stratego.setup import Setup


@dataclass(slots=True)
class Record:
    """A legal game, whole or not, with what its file said of it; or one army by itself.

    Readers make these, and so does `Record.from_game`.
    """

    setups: tuple[Setup, ...]
    """Red's and Blue's, or the only one."""
    codes: tuple[int, ...] = field(default=(), repr=False)
    """The `Move.code` of each move."""
    rules: Rules = field(default=RULE_SETS["isf"].without_limits())
    outcome: Outcome | None = None
    """A forfeit of any kind counts as a resignation."""
    red: str = ""
    blue: str = ""

    @classmethod
    def from_game(cls, game: Game, *, red: str = "", blue: str = "") -> Self:
        """Record a game, with its players' names."""
        codes = tuple(move.code for move in game.moves)
        return cls(game.setups, codes, game.rules.without_limits(), game.outcome(), red, blue)

    @classmethod
    def replayed(cls, setups: tuple[Setup, ...], codes: Sequence[int], rules: str) -> Self:
        """Check and record moves under a rule set, with no draw by length."""
        record = cls(setups, tuple(codes), Rules.named(rules).without_limits())
        record.outcome = record.game().outcome()
        return record

    def settle(self, winner: Side | None, draw: Ending = Ending.AGREED) -> None:
        """Take the result that a file states, unless the game ended on the board."""
        if self.outcome is None:
            self.outcome = Outcome(winner, draw if winner is None else Ending.RESIGNED)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(decode, self.codes))

    def game(self) -> Game:
        """Return the game, standing after its last move, and over if the record says so."""
        game = self._played(self.rules)
        if self.outcome and not game.outcome():
            if self.outcome.winner is None:
                game.agree_draw()
            else:
                game.resign(self.outcome.winner.opponent)
        return game

    def rules_beyond(self, implied: str) -> str | None:
        """Return a rule set that allows this game, for a file to name; None if `implied` does."""
        as_played = self._played(self.rules).outcome()
        for name in (implied, *RULE_SETS):
            try:
                if self._played(RULE_SETS[name].without_limits()).outcome() in (None, as_played):
                    return None if name == implied else name
            except BadInput:
                continue
        raise AssertionError("every game is legal with the repetition rules off")

    def _played(self, rules: Rules) -> Game:
        if len(self.setups) != 2:
            raise BadInput("a setup by itself is not a game: a game starts with two on one line")
        game = Game(self.setups[0], self.setups[1], rules)
        game.log = np.zeros(len(self.codes) + len(game.log), np.int32)
        played = kernels.replay(game.state, game.log, np.array(self.codes, np.int32))
        if played < len(self.codes):
            game.extend([decode(self.codes[played])])  # says why not
        return game


def parse_setups(red: str, blue: str) -> tuple[Setup, ...]:
    """Read both armies of a game, and say whose is wrong."""
    setups = []
    for side, text in (("Red", red), ("Blue", blue)):
        try:
            setups.append(Setup.parse(text))
        except BadInput as error:
            raise BadInput(f"{side}'s army: {error}") from None
    return tuple(setups)
