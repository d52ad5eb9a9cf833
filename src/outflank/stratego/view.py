"""One side's knowledge of a game: all that a person across the table could know."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, IllegalMove, excerpt
from outflank.stratego import rules as kernels
from outflank.stratego.pieces import Battle, Move, Rank, Side, Square
from outflank.stratego.position import Position
from outflank.stratego.rule_sets import Rules
from outflank.stratego.setup import Setup, home_square


class View(Position):
    """A side's own army, the enemy's shown ranks and every move. No hidden rank is stored in it.

    `Game.view` makes one. A program that never learns the enemy's army builds its own and feeds it
    each move with `push`; `enemy` lists the enemy's squares if its army does not fill all 40.

    The chasing rule compares positions by the kinds of their pieces, which a view cannot always
    tell. It takes the enemy's all to be alike, so each of its moves is legal whatever they are.
    Where that would leave it no move though the game goes on, `Game.view` gives it the game's, as
    a referee would. A view that is fed by `push` has no referee, and takes the game to be lost.
    """

    example = "game.view(side)"

    _granted: tuple[int, ...] = ()
    """The codes of the moves that the game allows, if the view by itself would allow none."""

    @checked
    def __init__(
        self,
        side: Side,
        setup: Setup,
        rules: str | Rules = "isf",
        enemy: Iterable[str | int] | None = None,
    ) -> None:
        self.side, self.setup = Side.parse(side), setup
        homes = [home_square(self.side.opponent, index) for index in range(40)]
        held = set(homes if enemy is None else map(Square.parse, enemy))
        if len(held) != (size := sum(setup.counts)) or not held.issubset(homes):
            raise BadInput(f"enemy must list {size} squares of the enemy's four rows")
        unknown = bytes(kernels.UNKNOWN if square in held else 255 for square in homes)
        self._set_up(unknown + setup.codes if self.side else setup.codes + unknown, rules)

    def push(self, move: str | Move, battle: tuple[Rank, Rank] | None = None) -> None:
        """Record either side's move. An attack needs `battle`: its attacker's and defender's ranks.

        Raises `IllegalMove` and changes nothing if that contradicts the rules or what is known.
        """
        move = self._check(move)
        board, ranks = self.state["board"], self.state["rank"]
        mover, defender = board[move.source], board[move.target]
        if (defender == kernels.NOBODY) != (battle is None):
            raise IllegalMove(f"{move} {'attacks nothing' if battle else 'needs its battle'}")
        shown = {}
        if kernels.APART[move] > 1:
            shown[mover] = Rank.SCOUT
        if battle is not None:
            battle = _as_battle(battle)
            if not battle.attacker.movable or shown.get(mover, battle.attacker) != battle.attacker:
                raise IllegalMove(f"{move} cannot be made by a {battle.attacker.title}")
            shown = {mover: battle.attacker, defender: battle.defender}
        for piece, rank in shown.items():
            if not self._could_be(piece, rank):
                square = Square(self.state["square"][piece])
                raise IllegalMove(f"{move}: the piece on {square} cannot be a {rank.title}")
        if self.turn is not self.side and not self._could_move(mover, shown):
            raise IllegalMove(f"{move}: only Bombs and the Flag are left among the unmoved pieces")
        for piece, rank in shown.items():
            ranks[piece] = rank
        kernels.play(self.state, self.log, move.code)
        vars(self).pop("_granted", None)

    def legal_codes(self) -> Any:
        return np.array(self._granted, np.int32) if self._granted else super().legal_codes()

    def unseen(self) -> dict[Rank, int]:
        """Return how many of each rank are among the enemy's hidden pieces."""
        counts = self.remaining(self.side.opponent)
        for piece in self.pieces.values():
            if piece.side is not self.side and piece.rank is not None:
                counts[piece.rank] -= 1
        return counts

    def _refusal(self, code: int) -> int:
        return kernels.LEGAL if code in self._granted else super()._refusal(code)

    def _could_be(self, piece: int, rank: Rank) -> bool:
        """Tell whether a piece may have a rank, given all that has been seen."""
        if self.state["rank"][piece] != kernels.UNKNOWN:
            return self.state["rank"][piece] == rank
        if self.state["moved"][piece]:
            return rank.movable and self.unseen()[rank] > 0
        return self.unseen()[rank] > 0 and (not rank.movable or self._has_idle_mover())

    def _could_move(self, piece: int, shown: dict[int, Rank]) -> bool:
        """Tell whether an enemy piece may be one that moves."""
        settled = self.state["moved"][piece] or self.state["shown"][piece] or piece in shown
        return settled or self._has_idle_mover()

    def _has_idle_mover(self) -> bool:
        """Tell whether the hidden pieces that never moved outnumber the unseen Bombs and Flag."""
        state, unseen = self.state, self.unseen()
        idle = ((state["rank"] == kernels.UNKNOWN) & (state["moved"] == 0)).sum()
        return idle > unseen[Rank.BOMB] + unseen[Rank.FLAG]

    @property
    def _seat(self) -> Side:
        return self.side

    def __repr__(self) -> str:
        return f"<{self.side.name.title()}'s view, {self.rules.name} rules, {self.ply} moves>"


def _as_battle(ranks: tuple[Rank, Rank]) -> Battle:
    try:
        return Battle(*map(Rank, ranks))
    except (TypeError, ValueError):
        raise IllegalMove(
            f"a battle is two ranks, such as (Rank.SCOUT, Rank.BOMB), got {excerpt(ranks)}"
        ) from None


def require_view(position: object) -> View:
    """Return a view, and refuse anything else, such as the game with its hidden ranks."""
    if not isinstance(position, View):
        raise BadInput("a Stratego player is handed game.view(side), never the game")
    return position
