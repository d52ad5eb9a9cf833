"""Othello as the page shows it. A forced pass is made at once, and recorded like any move."""

from collections.abc import Callable, Sequence
from typing import Any

from outflank.core.errors import BadInput
from outflank.core.record import GameRecord
from outflank.core.search import Choice
from outflank.othello import PASS, Board, Color, Move, formats
from outflank.othello.classic.scale import describe_score
from outflank.othello.explorer import Collection, explore, tournament_play
from outflank.othello.metrics import measure
from outflank.othello.notation import squares
from outflank.othello.openings import HeldLine, name_of
from outflank.othello.spec import SPEC
from outflank.store import SavedGame
from outflank.web.games.adapter import Adapter

HELD_LINE = "HeldLine"
"""The tag that has the line which a game's bots are held to."""


def describe(board: Board) -> dict[str, Any]:
    """Return a position in the form that the page's board draws."""
    outcome = board.outcome()
    text = board.position()
    return {
        "cells": text[:64],
        "turn": _name(board.turn),
        "legal": {move: _flips(board, move) for move in board.legal_moves if move is not PASS},
        "must_pass": board.legal_moves == (PASS,),
        "discs": dict(zip(ADAPTER.sides, board.discs, strict=True)),
        "outcome": outcome
        and {
            "winner": None if outcome.winner is None else _name(outcome.winner),
            "score": str(outcome),
        },
        "text": text,
        "opening": name_of(board),
    }


def pass_if_forced(board: Board) -> None:
    """Pass for a side that has no move."""
    if board.legal_moves == (PASS,):
        board.push(PASS)


class OthelloAdapter(Adapter[Board]):
    spec = SPEC

    def start(self, setups: Sequence[str]) -> Board:
        return Board()

    def forced_move(self, game: Board) -> Move | None:
        return PASS if game.legal_moves == (PASS,) else None

    def held_move(self, record: GameRecord[Any, Any], game: Board) -> Move | None:
        line = _held_line(record)
        return line.move(game) if line else None

    def given(self, record: GameRecord[Any, Any], ply: int) -> int:
        line = _held_line(record)
        return line.given(record.position()) if line else super().given(record, ply)

    def draw(self, saved: SavedGame, game: Board, side: int | None = None) -> dict[str, Any]:
        record, shown, sides = saved.record, len(game.moves), self.sides
        stops = _stops(saved)
        undo = max((ply for ply in stops if ply < shown), default=None)
        ahead = [ply for ply in [*stops, len(record.moves)] if ply > shown]
        # A pass stays on show for as long as the person has not moved again.
        passes = [ply for ply in range(undo or 0, shown) if record.moves[ply] is PASS]
        return describe(game) | {
            "start": str(record.start),
            "transcript": game.transcript() + " pass" * (game.moves[-1:] == (PASS,)),
            "moves": [
                {"move": move, "side": sides[record.mover(ply)]}
                for ply, move in enumerate(record.moves)
            ],
            "last": next((move for move in reversed(game.moves) if move is not PASS), None),
            "passes": [sides[record.mover(ply)] for ply in passes],
            "undo": undo,
            "redo": min(ahead, default=None),
            "line": _progress(_held_line(record), game),
        }

    def search_info(self, choice: Choice[Any]) -> dict[str, Any]:
        return choice.as_json() | {"verdict": describe_score(choice.score)}

    def warm_up(self) -> None:
        describe(Board("f5d6c5f6e7f4g5e6e3"))  # a finished game, so that its score is taken

    def tools(self) -> dict[str, Callable[[], object]]:
        return {
            "the metrics": lambda: measure(Board()),
            "the explorer": lambda: explore(Board(), [Collection.of(formats.parse("f5"))]),
            "the openings": lambda: tournament_play(Board()),
        }


ADAPTER = OthelloAdapter()


def _held_line(record: GameRecord[Any, Any]) -> HeldLine | None:
    try:
        return HeldLine(record.tags[HELD_LINE]) if HELD_LINE in record.tags else None
    except BadInput:  # anyone can edit a tag
        return None


def _progress(line: HeldLine | None, game: Board) -> dict[str, Any] | None:
    """Tell for how many moves a game kept to a line, and how the line goes on from there."""
    if line is None:
        return None
    kept = line.given(game)
    return {"kept": kept, "move": line.move(game.at(kept))}


def _stops(saved: SavedGame) -> list[int]:
    """Return the plies that undo and redo stop at: where a person chose, or anyone in a demo."""
    people = [side for side, seat in enumerate(saved.seats) if seat.player is None] or [0, 1]
    moves = enumerate(saved.record.moves)
    return [ply for ply, move in moves if move is not PASS and saved.record.mover(ply) in people]


def _flips(board: Board, move: str) -> tuple[str, ...]:
    after = board.copy()
    after.push(move)
    return squares(board.bitboards[1] & ~after.bitboards[0])


def _name(side: Color) -> str:
    return side.name.lower()
