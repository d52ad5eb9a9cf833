"""Holding a bot to a line, for as long as its opponent follows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.player import Player
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.notation import Move
from outflank.othello.openings.names import line_of


class HeldLine:
    """An opening's name or its moves. It holds by position, so in any mirror image too."""

    @checked
    def __init__(self, text: str) -> None:
        self.board = line_of(text)
        if not self.board.moves:
            raise BadInput("a line needs at least one move")
        self._next: dict[tuple[int, int], Move | None] = {}
        for image in map(self.board.transformed, range(8)):
            for ply, move in enumerate((*image.moves, None)):
                self._next.setdefault(image.at(ply).bitboards, move)

    @checked
    def move(self, board: Board) -> Move | None:
        """Return the line's move in a position, or None off the line and at its end."""
        return self._next.get(board.bitboards)

    @checked
    def given(self, game: Board) -> int:
        """Count the first moves of a game that kept to the line."""
        plies = range(len(game.moves))
        return next((it for it in plies if game.at(it + 1).bitboards not in self._next), len(plies))


@checked
@dataclass(eq=False)
class Held(Player[Board, Move]):
    """A player that keeps to a line while it can, and then thinks for itself."""

    name, title = "held", "Held to a line"

    player: Player[Board, Move]
    line: HeldLine

    def choose(
        self, position: Board, limit: Limit = NO_LIMIT, control: Control | None = None
    ) -> Choice[Move]:
        if move := self.line.move(position):
            return Choice(move, pv=(move,))
        return self.player.choose(position, limit, control)

    def budget(self, position: Board, limit: Limit) -> Limit:
        """Leave a clock to the player that thinks."""
        return limit

    def own_limit(self) -> Limit:
        return self.player.own_limit()

    def files(self) -> Iterable[Path]:
        return self.player.files()

    def warm_up(self) -> None:
        self.player.warm_up()

    def close(self) -> None:
        self.player.close()
