"""Othello in the arena: each pair of games begins from one opening."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike

from outflank.core.arguments import checked
from outflank.othello import openings
from outflank.othello.board import Board
from outflank.othello.formats import Record
from outflank.othello.notation import Color
from outflank.othello.roster import OthelloPlayer

GAMES_FILE = "games.pgn"


@dataclass(frozen=True, slots=True)
class Start:
    """An opening, as a transcript."""

    opening: str

    def ask(self, player: OthelloPlayer, side: Color) -> None:
        """A player brings nothing to a game of Othello."""

    def new_game(self, black: None, white: None) -> Board:
        return Board(self.opening)

    def record(self, text: str) -> Record:
        return Record.of(Board(text), given=len(Board(self.opening).moves))


@checked
@dataclass(frozen=True, kw_only=True)
class Conditions:
    """The options of an Othello match."""

    openings: str | PathLike[str] | None = None
    """A file of positions or games to start from, instead of our balanced openings."""

    def starts(self, seed: int, players: Sequence[type[OthelloPlayer]]) -> list[Start]:
        """Return every opening, shuffled."""
        lines = list(
            openings.read_openings(self.openings) if self.openings else openings.balanced_openings()
        )
        random.Random(seed).shuffle(lines)
        return list(map(Start, lines))


def record(game: Board) -> str:
    return game.transcript()
