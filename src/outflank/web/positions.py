"""An Othello position as requests give it, for the routes of every view that has a board."""

from typing import Annotated

from pydantic import Field

from outflank.othello import Board
from outflank.web.fields import Body, MoveText
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.warmup import WARMUP

GAME = "othello"


class PositionRequest(Body):
    """What `Board` reads: a transcript, a board string, or nothing for the start."""

    position: Annotated[str, Field(max_length=2000)] = ""

    def board(self) -> Board:
        """Read the position, once the rules are compiled."""
        WARMUP.wait(GAME, RULES)
        return Board(self.position.strip())


class Variation(PositionRequest):
    """A position, and moves to play from it. Their forced passes may be left out."""

    moves: list[MoveText] = Field([], max_length=128)

    def board(self) -> Board:
        board = super().board()
        board.extend(self.moves)
        return board
