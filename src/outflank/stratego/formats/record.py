"""One game or one army, whichever format it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np

from outflank.core.errors import BadInput
from outflank.core.record import GameRecord, Line, Player
from outflank.stratego.diagram import Diagram
from outflank.stratego.formats import concealment
from outflank.stratego.game import Game, starting
from outflank.stratego.pieces import Move, Side, decode
from outflank.stratego.rule_sets import RULE_SETS, TITLES, Outcome, Rules
from outflank.stratego.setup import Setup


class Start(NamedTuple):
    """What a game begins from."""

    pieces: tuple[Setup, ...] | Diagram
    """Red's army and Blue's, or the only one, or any other position."""
    rules: Rules = RULE_SETS["isf"].without_limits()

    @classmethod
    def of(cls, pieces: tuple[Setup, ...] | Diagram, rules: Rules) -> Self:
        """Return a start, with a position that is just two armies kept as those."""
        return cls((pieces.setups() if isinstance(pieces, Diagram) else None) or pieces, rules)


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
        return cls(Start.of(game.start, game.rules), Line(game.moves), **fields)

    @classmethod
    def from_game(cls, game: Game, *, red: str = "", blue: str = "") -> Self:
        """Record a game, with its players' names."""
        return cls.of(game, players=(red, blue))

    @classmethod
    def of_army(cls, army: Setup) -> Self:
        """Record one army by itself."""
        return cls(Start((army,)))

    @classmethod
    def replayed(cls, start: Start, line: Line[Move]) -> Self:
        """Check and record moves. The result is any that they lead to."""
        record = cls(start, line)
        record.outcome = record.position().outcome()
        return record

    @property
    def setups(self) -> tuple[Setup, ...]:
        """Red's and Blue's, or the only one. A game that starts from a position has none."""
        return () if isinstance(self.start.pieces, Diagram) else self.start.pieces

    @setups.setter
    def setups(self, setups: tuple[Setup, ...]) -> None:
        self.start = self.start._replace(pieces=setups)

    @property
    def army(self) -> Setup | None:
        """The army, if the record is one by itself."""
        return self.setups[0] if len(self.setups) == 1 else None

    @property
    def playable(self) -> bool:
        """Whether it is a game in which every rank is known."""
        pieces = self.start.pieces
        return not any(pieces.unknown) if isinstance(pieces, Diagram) else len(pieces) == 2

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

    def mover(self, ply: int) -> int:
        pieces = self.start.pieces
        return (ply + pieces.turn if isinstance(pieces, Diagram) else ply) & 1

    def seen_by(self, side: Side | str | int) -> Self:
        """Return the game without any rank that `side` was never shown.

        Comments, marks and evaluations go too, since they may give one away.
        """
        diagram, line = concealment.conceal(self.position(), self.line, Side.parse(side))
        tags = concealment.harmless(self.tags)
        return replace(self, start=Start.of(diagram, self.rules), line=line, tags=tags)

    def position(self, ply: int | None = None) -> Game:
        """Return the game after `ply` moves, or all. Only its rules can have ended it."""
        return self._played(self.rules, ply)

    def game(self) -> Game:
        """Return the game, standing after its last move, and over if the record says so."""
        game = self.position()
        if self.outcome:
            game.state.ending = 0  # the record knows better, as of a loss on time at the last move
            game.end(self.outcome)
        return game

    def start_text(self) -> str:
        return f"{self._pieces_text()};{self.rules}"

    @classmethod
    def read_start(cls, text: str) -> Start:
        pieces, _, rules = text.partition(";")
        placed = Diagram.parse(pieces) if "/" in pieces else tuple(map(Setup, pieces.split()))
        return Start(placed, Rules.parse(rules))

    @classmethod
    def pack(cls, moves: Sequence[Move]) -> bytes:
        return bytes(chain.from_iterable(moves))

    @classmethod
    def unpack(cls, packed: bytes) -> tuple[Move, ...]:
        return tuple(map(decode, _codes(packed).tolist()))

    def identity(self) -> bytes:
        return self._pieces_text().encode() + b";" + self.pack(self.moves)

    def _pieces_text(self) -> str:
        return " ".join(map(str, self.setups or [self.start.pieces]))

    def rules_beyond(self, implied: str) -> str | None:
        """Return a rule set that allows this game, for a file to name; None if `implied` does."""
        if isinstance(self.start.pieces, Diagram):
            raise BadInput("only PGN holds a game that starts from a position or has unknown ranks")
        as_played = self._played(self.rules).outcome()
        for name in (implied, *RULE_SETS):
            try:
                if self._played(RULE_SETS[name].without_limits()).outcome() in (None, as_played):
                    return None if name == implied else name
            except BadInput:
                continue
        raise AssertionError("every game is legal with the repetition rules off")

    def _played(self, rules: Rules, ply: int | None = None) -> Game:
        game = starting(self.start.pieces, rules)
        game.replay(_codes(self.pack(self.moves[:ply])))
        return game


def _codes(packed: bytes) -> Any:
    """Return an array with the `Move.code` of each packed move."""
    ends = np.frombuffer(packed, np.uint8).astype(np.int32)
    return ends[::2] << 7 | ends[1::2]


def start_of(red: str, blue: str, rules: Rules, *, custom: bool = False) -> Start:
    """Read both armies of a game from what `squares_in` gives, and say whose is wrong."""
    setups = []
    for side, squares in zip(TITLES, (red, blue), strict=True):
        try:
            setups.append(read_army(squares, custom=custom))
        except BadInput as error:
            raise BadInput(f"{side}'s army: {error}") from None
    return Start(tuple(setups), rules)


def read_army(squares: str, *, custom: bool = False) -> Setup:
    """Read an army of a file. One that is nearly a usual army has to be declared `custom`."""
    army = Setup.of_squares(squares, custom=True)
    return army if custom or not army.looks_mistyped else Setup.of_squares(squares)


def unlimited(rules: str) -> Rules:
    """Return a rule set as a file implies it: with no draw by length."""
    return Rules.named(rules).without_limits()
