"""Othello in the arena: each pair of games begins from one opening."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from os import PathLike

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.othello import formats, openings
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
        lines = list(_read(self.openings) if self.openings else openings.balanced_openings())
        random.Random(seed).shuffle(lines)
        return list(map(Start, lines))


def record(game: Board) -> str:
    return game.transcript()


def _read(path: str | PathLike[str]) -> Iterable[str]:
    """Return the distinct openings of a file. A game that has a result gives its first moves."""
    lines = dict.fromkeys(_opening(each).transcript() for each in formats.read(path))
    if playable := [line for line in lines if Board(line).outcome() is None]:
        return playable
    raise BadInput(f"{path}: no position in it has a move left to play")


def _opening(game: Record) -> Record:
    return game if game.result is None else replace(game, line=game.line.head(openings.PLIES))
