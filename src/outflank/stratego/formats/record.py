"""One game or one army, whichever format it came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from outflank.core.errors import BadInput
from outflank.core.record import GameRecord, Line, Player
from outflank.stratego import rules as kernels
from outflank.stratego.game import Game
from outflank.stratego.pieces import Move, decode
from outflank.stratego.rule_sets import RULE_SETS, TITLES, Outcome, Rules
from outflank.stratego.setup import Setup


class Start(NamedTuple):
    """What a game begins from."""

    setups: tuple[Setup, ...]
    """Red's and Blue's, or the only one."""
    rules: Rules = RULE_SETS["isf"].without_limits()


@dataclass(slots=True)
class Record(GameRecord[Start, Move]):
    """A game of Stratego, or one army. Readers make these, and so does `Record.from_game`."""

    GAME = "stratego"
    SIDES = TITLES

    red = Player(0)
    blue = Player(1)

    @classmethod
    def of(cls, game: Game, **fields: Any) -> Self:
        outcome = game.outcome()
        fields.setdefault("result", outcome and outcome.result)
        return cls(Start(game.setups, game.rules), Line(game.moves), **fields)

    @classmethod
    def from_game(cls, game: Game, *, red: str = "", blue: str = "") -> Self:
        """Record a game, with its players' names."""
        return cls.of(game, players=(red, blue))

    @classmethod
    def of_army(cls, army: Setup) -> Self:
        """Record one army by itself."""
        return cls(Start((army,)))

    @classmethod
    def replayed(cls, setups: tuple[Setup, ...], codes: Sequence[int], rules: str) -> Self:
        """Check and record moves under a rule set, with no draw by length."""
        start = Start(setups, Rules.named(rules).without_limits())
        record = cls(start, Line(tuple(map(decode, codes))))
        record.outcome = record.position().outcome()
        return record

    @property
    def setups(self) -> tuple[Setup, ...]:
        """Red's and Blue's, or the only one."""
        return self.start.setups

    @setups.setter
    def setups(self, setups: tuple[Setup, ...]) -> None:
        self.start = self.start._replace(setups=setups)

    @property
    def army(self) -> Setup | None:
        """The army, if the record is one by itself."""
        return self.setups[0] if len(self.setups) == 1 else None

    @property
    def playable(self) -> bool:
        """Whether it is a game in which every rank is known."""
        return len(self.setups) == 2

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.start = self.start._replace(rules=rules)

    @property
    def outcome(self) -> Outcome | None:
        """The result, as a `Game` gives it."""
        return Outcome.of(self.result) if self.result else None

    @outcome.setter
    def outcome(self, outcome: Outcome | None) -> None:
        self.result = outcome.result if outcome else None

    def position(self, ply: int | None = None) -> Game:
        """Return the game after `ply` moves, or all. Only its rules can have ended it."""
        return self._played(self.rules, ply)

    def game(self) -> Game:
        """Return the game, standing after its last move, and over if the record says so."""
        game = self.position()
        if self.outcome and not game.outcome():
            game.end(self.outcome)
        return game

    def start_text(self) -> str:
        return f"{self._armies_text()};{self.rules}"

    @classmethod
    def read_start(cls, text: str) -> Start:
        armies, _, rules = text.partition(";")
        return Start(tuple(map(Setup, armies.split())), Rules.parse(rules))

    @classmethod
    def pack(cls, moves: Sequence[Move]) -> bytes:
        return bytes(chain.from_iterable(moves))

    @classmethod
    def unpack(cls, packed: bytes) -> tuple[Move, ...]:
        return tuple(map(decode, _codes(packed).tolist()))

    def identity(self) -> bytes:
        return self._armies_text().encode() + b";" + self.pack(self.moves)

    def _armies_text(self) -> str:
        return " ".join(map(str, self.setups))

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

    def _played(self, rules: Rules, ply: int | None = None) -> Game:
        if len(self.setups) != 2:
            raise BadInput("a setup by itself is not a game: a game starts with two on one line")
        game, moves = Game(self.setups[0], self.setups[1], rules), self.moves[:ply]
        game.log = np.zeros(len(moves) + len(game.log), np.int32)
        played = kernels.replay(game.state, game.log, _codes(self.pack(moves)))
        if played < len(moves):
            game.extend([moves[played]])  # says why not
        return game


def _codes(packed: bytes) -> Any:
    """Return an array with the `Move.code` of each packed move."""
    ends = np.frombuffer(packed, np.uint8).astype(np.int32)
    return ends[::2] << 7 | ends[1::2]


def parse_setups(red: str, blue: str) -> tuple[Setup, ...]:
    """Read both armies of a game, and say whose is wrong."""
    setups = []
    for side, text in (("Red", red), ("Blue", blue)):
        try:
            setups.append(Setup.parse(text))
        except BadInput as error:
            raise BadInput(f"{side}'s army: {error}") from None
    return tuple(setups)
