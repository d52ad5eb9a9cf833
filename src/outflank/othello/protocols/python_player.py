"""The spec `python:` for Othello."""

from dataclasses import dataclass

from outflank.core.external.user_bot import UserBot
from outflank.othello.board import Board
from outflank.othello.notation import Move
from outflank.othello.roster import ROSTER


@ROSTER.register("python", "Your own bot", order=102)
@dataclass(kw_only=True, eq=False)
class PythonPlayer(UserBot[Board, Move]):
    """Your own class, with a method choose(position, limit)."""

    def read_move(self, text: str) -> Move:
        return Move(text)

    def require_turn(self, position: Board) -> None:
        position.require_moves()

    def sample(self) -> Board:
        return Board()
