"""Stratego on the study board, which has every rank that its record does."""

from typing import Any

from outflank.core.record import Line
from outflank.stratego import Game, Move, Rules, Setup, Side
from outflank.stratego.diagram import Diagram
from outflank.stratego.formats.record import Record, Start
from outflank.stratego.setup import ARMIES
from outflank.web.games.stratego import describe_piece, describe_turn


def read(text: str) -> Record:
    """Read `PIECES;RULES;MOVES`, of which the last two may be left out.

    The pieces are a diagram, two setups, or the name of an army for two generated ones.
    """
    pieces, rules, moves = (part.strip() for part in f"{text};;".split(";", 2))
    placed: tuple[Setup, ...] | Diagram
    if (army := pieces or "classic") in ARMIES:
        placed = Setup.generate(army=army), Setup.generate(army=army)
    else:
        placed = Diagram.parse(pieces) if "/" in pieces else tuple(map(Setup, pieces.split()))
    line = Line(tuple(map(Move.parse, moves.rstrip(";").split())))
    return Record.replayed(Start.of(placed, Rules.parse(rules or "isf")), line)


def describe(game: Game) -> dict[str, Any]:
    """Return a position in the form that the page's board draws."""
    legal: dict[str, list[str]] = {}
    for source, target in game.legal_moves if game.playable else ():
        legal.setdefault(str(source), []).append(str(target))
    outcome, last = game.outcome(), game.last_turn
    return {
        "pieces": {str(square): describe_piece(piece) for square, piece in game.pieces.items()},
        "turn": str(game.turn),
        "legal": legal,
        "last": last and describe_turn(game.ply, last),
        "captured": {str(side): list(map(str, game.captured(side))) for side in Side},
        "outcome": outcome and {"score": str(outcome)},
    }


def after(game: Game, move: Move) -> Game:
    """Return the position that one of a record's moves leads to."""
    game = game.copy()
    game.replay([move.code])
    return game
