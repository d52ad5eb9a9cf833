"""Games to be coached on."""

from outflank.core.record import Reason, Result
from outflank.othello import Board, formats
from outflank.othello.puzzles import generate
from outflank.store import Origin, SavedGame, Seat, Session, Stint, Store

WIPE_OUT = "f5d6c5f6e7f4g5e6e3"
"""Black wins, after White's blunder at move 8."""


def pgn(black, white, moves=WIPE_OUT, winner=None, **details):
    """Write a game. With a `winner`, the other side resigned."""
    record = formats.Record.from_board(Board(moves), black=black, white=white, **details)
    record.result = record.result if winner is None else Result(winner, Reason.RESIGNED)
    return formats.dumps([record], "pgn")


def played_here(library, record, *players):
    """Save a game between two specs, of which None is me. It is live if it has no result."""
    seats = tuple(Seat(spec or "You", spec) for spec in players)
    stints = tuple(Stint(record.mover(ply), ply, seats[record.mover(ply)]) for ply in (0, 1))
    session = None if record.result else Session(seats, len(record.moves))
    record.players = seats[0].name, seats[1].name
    return Store(library.path).add(SavedGame(record, Origin.PLAYED, session, stints)).id


def missed_win():
    """Return an Othello puzzle, and a game of Ada's in which she fails it and resigns."""
    puzzle = next(generate(6, seed=1))
    game, side = puzzle.board.copy(), int(puzzle.board.turn)
    game.push(puzzle.choices[-1].move)
    names = ("Bob", "Ada") if side else ("Ada", "Bob")
    return puzzle, pgn(*names, game.transcript(), winner=1 - side)
