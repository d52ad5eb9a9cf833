"""Othello as the page shows it. A forced pass is made at once, and recorded like any move."""

from collections.abc import Callable
from functools import cache
from typing import Any

from outflank.core.search import Choice
from outflank.othello import PASS, Board, Color, formats
from outflank.othello.board import Outcome
from outflank.othello.classic.scale import describe_score
from outflank.othello.explorer import Collection, explore
from outflank.othello.metrics import measure
from outflank.othello.notation import squares
from outflank.store import Result, SavedGame
from outflank.web.tables import Table, new_seed, people


def describe(board: Board) -> dict[str, Any]:
    """Return a position in the form that the page's board draws."""
    outcome = board.outcome()
    text = board.position()
    return {
        "cells": text[:64],
        "turn": _name(board.turn),
        "legal": {move: _flips(board, move) for move in board.legal_moves if move is not PASS},
        "must_pass": board.legal_moves == (PASS,),
        "discs": dict(zip(OthelloTable.sides, board.discs, strict=True)),
        "outcome": outcome
        and {
            "winner": None if outcome.winner is None else _name(outcome.winner),
            "score": str(outcome),
        },
        "text": text,
    }


def whole_game(saved: SavedGame) -> Board:
    """Return a saved game with every move played, the undone ones too."""
    return _replay(saved.start, saved.moves)


def pass_if_forced(board: Board) -> None:
    """Pass for a side that has no move."""
    if board.legal_moves == (PASS,):
        board.push(PASS)


class OthelloTable(Table[Board]):
    """A game's `details` are the fields of its `formats.Record` that the moves do not give."""

    name = "othello"
    sides = "black", "white"
    catalogue = formats.CATALOGUE

    def start(self, game: Board) -> str:
        return game.at(0).position()

    def replay(self, saved: SavedGame) -> Board:
        return _replay(saved.start, saved.moves[: saved.ply])

    def play(self, game: Board, move: str) -> None:
        game.push(move)
        pass_if_forced(game)

    def seek(self, saved: SavedGame, ply: int) -> int:
        return ply + (saved.moves[ply : ply + 1] == (PASS,))

    def result(self, game: Board) -> Result | None:
        return _result(game.outcome())

    def draw(self, saved: SavedGame, game: Board) -> dict[str, Any]:
        first = game.at(0).turn
        movers = [(first + ply) % 2 for ply in range(len(saved.moves) + 1)]
        stops = _stops(saved, movers)
        undo = max((ply for ply in stops if ply < saved.ply), default=None)
        ahead = [ply for ply in [*stops, len(saved.moves)] if ply > saved.ply]
        # A pass stays on show for as long as the person has not moved again.
        since = range(undo or 0, saved.ply)
        return describe(game) | {
            "start": saved.start,
            "transcript": game.transcript() + " pass" * (game.moves[-1:] == (PASS,)),
            "moves": [
                {"move": move, "side": self.sides[mover]}
                for move, mover in zip(saved.moves, movers, strict=False)
            ],
            "last": next((move for move in reversed(game.moves) if move is not PASS), None),
            "passes": [self.sides[movers[ply]] for ply in since if saved.moves[ply] == PASS],
            "undo": undo,
            "redo": min(ahead, default=None),
        }

    def thought(self, choice: Choice[Any]) -> dict[str, Any]:
        return choice.as_json() | {"verdict": describe_score(choice.score)}

    def from_record(self, record: formats.Record) -> SavedGame:
        moves, outcome = _played_out(record)
        result = _result(outcome)
        if (score := record.score) is not None and (outcome is None or outcome.score != score):
            reason = f"recorded as {32 + abs(score) // 2} to {32 - abs(score) // 2}"
            result = Result(int(score < 0) if score else None, reason)
        return SavedGame(
            game=self.name,
            start=str(record.start),
            seats=people(record.black, record.white),
            seed=new_seed(),
            moves=moves,
            ply=len(moves),
            result=result,
            details={key: getattr(record, key) for key in ("score", "event", "date", "tags")},
        )

    def to_record(self, saved: SavedGame, game: Board) -> formats.Record:
        black, white = (seat.name for seat in saved.seats)
        details = {**saved.details}
        if saved.result is None:
            details["score"] = None
        elif details.get("score") is None and game.outcome() is None:  # a resignation
            details["score"] = -64 if saved.result.winner else 64
        return formats.Record.from_board(game, black=black, white=white, **details)

    def warm_up(self) -> None:
        describe(Board("f5d6c5f6e7f4g5e6e3"))  # a finished game, so that its score is taken

    def tools(self) -> dict[str, Callable[[], object]]:
        return {
            "the metrics": lambda: measure(Board()),
            "the explorer": lambda: explore(Board(), [Collection.of(formats.parse("f5"))]),
        }


TABLE = OthelloTable()


def _played_out(record: formats.Record) -> tuple[tuple[str, ...], Outcome | None]:
    """Return a record's moves, with any pass that is forced after them, and their outcome."""
    start = record.start
    if (start.black | start.white).bit_count() + len(record.squares) == 64:
        # Most games fill the board, so the margin gives the discs: ten times quicker than a Board.
        return record.moves, _full_board(formats.Record.replayed(start, record.squares).score or 0)
    board = record.board()
    pass_if_forced(board)
    return board.moves, board.outcome()


@cache
def _full_board(margin: int) -> Outcome:
    winner = Color(margin < 0) if margin else None
    return Outcome(winner, margin, (32 + margin // 2, 32 - margin // 2))


@cache
def _result(outcome: Outcome | None) -> Result | None:
    if outcome is None:
        return None
    most, fewest = sorted(outcome.discs, reverse=True)
    cause = "the board is full" if most + fewest == 64 else "neither side can move"
    winner = None if outcome.winner is None else int(outcome.winner)
    return Result(winner, f"{most} discs to {fewest}: {cause}")


def _stops(saved: SavedGame, movers: list[int]) -> list[int]:
    """Return the plies that undo and redo stop at: where a person chose, or anyone in a demo."""
    people = [seat for seat in (0, 1) if saved.seats[seat].player is None] or [0, 1]
    return [ply for ply, move in enumerate(saved.moves) if move != PASS and movers[ply] in people]


def _replay(start: str, moves: tuple[str, ...]) -> Board:
    board = Board(start)
    board.extend(moves)
    return board


def _flips(board: Board, move: str) -> tuple[str, ...]:
    after = board.copy()
    after.push(move)
    return squares(board.bitboards[1] & ~after.bitboards[0])


def _name(side: Color) -> str:
    return side.name.lower()
