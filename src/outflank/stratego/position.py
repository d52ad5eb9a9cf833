"""What a game and a view have in common: a board, its history and its rules."""

from functools import cache
from typing import Any, Self

import numpy as np

from outflank.core.errors import BadInput, IllegalMove
from outflank.stratego import drawing, rules
from outflank.stratego.pieces import (
    RANKS,
    RED,
    SIDES,
    SQUARES,
    Battle,
    Move,
    Moves,
    Piece,
    Rank,
    Side,
    Square,
    Turn,
    decode,
)
from outflank.stratego.rule_sets import Ending, Outcome, Rules
from outflank.stratego.setup import home_square

_REFUSALS = {
    rules.OVER: "the game is over",
    rules.NO_PIECE: "there is no piece on {source}",
    rules.NOT_YOURS: "it is {side}'s turn, and the piece on {source} is not {side}'s",
    rules.IMMOVABLE: "Bombs and the Flag never move",
    rules.NOT_STRAIGHT: "a piece moves along its row or its file",
    rules.TOO_FAR: "only a Scout moves more than one square",
    rules.LAKE: "nothing enters or crosses a lake",
    rules.BLOCKED: "a Scout cannot jump over a piece",
    rules.OWN_PIECE: "{side} already has a piece on {target}",
    rules.TWO_SQUARE: (
        "the two-square rule lets a piece go back and forth only {rules.two_square} times running"
    ),
    rules.CHASING: "the chasing rule forbids a threat that repeats a position of this chase",
}
_piece_of, _battle_of = rules.piece_of.py_func, rules.battle_of.py_func  # type: ignore[attr-defined]


class Position:
    """The part of `Game` and `View` that only looks. `state` and `log` are for the kernels."""

    rules: Rules
    state: Any
    """A `rules.State`."""
    log: Any
    _first = 0
    """How many entries of the log come before the first move. See `diagram`."""
    _lost: tuple[tuple[Rank, ...], ...] = (), ()
    """The ranks that each side had lost by then."""

    def _set_up(self, ranks: bytes, rule_set: str | Rules) -> None:
        self.rules = Rules.named(rule_set)
        self._load(bytes(rules.State.dtype.itemsize), np.zeros(64, np.int32))
        self.rules.apply(self.state)
        rules.set_up(self.state, self.log, np.frombuffer(bytearray(ranks), np.int8))

    def _load(self, memory: bytes | bytearray, log: Any) -> None:
        self._memory = bytearray(memory)
        self.state, self.log = np.frombuffer(self._memory, rules.State.dtype)[0], log

    def _check(self, move: str | Move) -> Move:
        """Return a move that may be played, with room made for it in the log."""
        move = Move.parse(move)
        if why := self._refusal(move.code):
            side = self.turn.name.title()
            reason = _REFUSALS[why].format(side=side, rules=self.rules, **move._asdict())
            raise IllegalMove(f"{move} cannot be played: {reason}")
        if self.state["ply"] == len(self.log):
            self.log = np.concatenate([self.log, self.log])
        return move

    def _refusal(self, code: int) -> int:
        return rules.refusal(self.state, self.log, code)

    # Looking

    @property
    def ply(self) -> int:
        """How many moves have been played."""
        return int(self.state["ply"]) - self._first

    @property
    def moves_to_go(self) -> int:
        """How many more moves to allow for, on a clock. A long game is likely to go on longer."""
        return 100 + self.ply // 4

    @property
    def turn(self) -> Side:
        return SIDES[self.state["ply"] & 1]

    @property
    def quiet_moves(self) -> int:
        """How many moves have been played since the last battle."""
        return int(self.state["quiet"])

    @property
    def legal_moves(self) -> Moves:
        """The moves allowed now. There are none at the end, or in a view on the enemy's turn."""
        return Moves(map(decode, self.legal_codes().tolist()))

    def legal_codes(self) -> Any:
        """Return the legal moves as an array of `Move.code`."""
        codes, side = np.empty(rules.MOST_MOVES, np.int32), int(self.turn)
        if self.state["ending"] or self.state["hidden"] == side:
            return codes[:0]
        return codes[: rules.list_moves(self.state, self.log, side, codes)]

    def require_codes(self) -> Any:
        """Return `legal_codes` for a player to choose from, and refuse if there are none."""
        if len(codes := self.legal_codes()):
            return codes
        if outcome := self.outcome():
            raise BadInput(f"the game is over. {outcome}")
        raise BadInput(f"this view has no move to make: it is {self.turn.name.title()}'s turn")

    @property
    def _entries(self) -> Any:
        """The part of the log that is moves."""
        return self.log[self._first : self.state["ply"]]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far."""
        return tuple(map(decode, (self._entries & rules.CODE_BITS).tolist()))

    @property
    def history(self) -> tuple[Turn, ...]:
        """The moves played so far, each with its side and the battle that it caused."""
        return self.latest_turns(self.ply)

    @property
    def last_turn(self) -> Turn | None:
        """The end of `history`, at no cost."""
        return _turn(int(self._entries[-1])) if self.ply else None

    def latest_turns(self, count: int) -> tuple[Turn, ...]:
        """Return the last few of `history`, at a cost that does not grow with the game."""
        return tuple(map(_turn, self._entries[max(0, self.ply - count) :].tolist()))

    def outcome(self) -> Outcome | None:
        """Return how the game ended, or None while it goes on."""
        if not (ending := self.state["ending"]):
            return None
        winner = self.state["winner"]
        return Outcome(None if winner == rules.NOBODY else SIDES[winner], Ending(ending))

    @property
    def pieces(self) -> dict[Square, Piece]:
        """The piece on each occupied square, a1 first."""
        fields = ("board", "rank", "moved", "shown")
        board, rank, moved, shown = (self.state[name].tolist() for name in fields)
        return {
            square: _piece(piece, rank[piece], moved[piece], shown[piece])
            for square, piece in zip(SQUARES, board, strict=True)
            if piece != rules.NOBODY
        }

    def __getitem__(self, square: str | int) -> Piece | None:
        """Return the piece on a square, such as `game["a4"]`."""
        if (piece := int(self.state["board"][Square.parse(square)])) == rules.NOBODY:
            return None
        return _piece(piece, *(int(self.state[name][piece]) for name in ("rank", "moved", "shown")))

    def remaining(self, side: Side) -> dict[Rank, int]:
        """Return how many pieces of each rank a side has on the board, which both sides know."""
        return dict(zip(RANKS, self.state["left"][Side.parse(side)].tolist(), strict=True))

    def captured(self, side: Side) -> list[Rank]:
        """Return the ranks that a side has lost, the highest value first."""
        side = Side.parse(side)
        own = slice(40 * side, 40 * side + 40)
        ranks = self.state["rank"][own][self.state["square"][own] == rules.NOBODY]
        lost = (RANKS[rank] for rank in ranks.tolist() if rank >= 0)
        return sorted((*self._lost[side], *lost), reverse=True)

    # Copying and drawing

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "state"}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        self._load(self._memory, self.log.copy())

    def copy(self) -> Self:
        twin = type(self).__new__(type(self))
        twin.__setstate__(vars(self))
        return twin

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        """Positions are equal when they know the same armies, rules and moves."""
        if not isinstance(other, Position):
            return NotImplemented
        return self._memory == other._memory and np.array_equal(self._entries, other._entries)

    @property
    def _seat(self) -> Side:
        """The side that is drawn at the bottom."""
        return RED

    def __str__(self) -> str:
        status = self.outcome() or f"{self.turn.name.title()} to move"
        return f"{drawing.text(self.pieces, self._seat)}\n{status}"

    def _repr_svg_(self) -> str:
        return drawing.svg(self.pieces, self._seat)


@cache
def _piece(piece: int, rank: int, moved: int, shown: int) -> Piece:
    side, known = SIDES[piece // 40], None if rank == rules.UNKNOWN else RANKS[rank]
    return Piece(side, known, bool(moved), bool(shown), home_square(side, piece % 40))


def _turn(entry: int) -> Turn:
    """Unpack an entry of the log."""
    piece, (attacker, defender) = _piece_of(entry), _battle_of(entry)
    battle = None if attacker == rules.NOBODY else Battle(RANKS[attacker], RANKS[defender])
    return Turn(SIDES[piece // 40], decode(entry & rules.CODE_BITS), battle)
