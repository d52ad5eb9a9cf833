"""Stratego: the game, each side's view of it, armies and players."""

from outflank.stratego.diagram import Diagram
from outflank.stratego.game import Game
from outflank.stratego.pieces import BLUE, RED, Battle, Move, Piece, Rank, Side, Square, Turn
from outflank.stratego.roster import player
from outflank.stratego.rule_sets import RULE_SETS, Ending, Outcome, Rules
from outflank.stratego.setup import ARMIES, Setup
from outflank.stratego.view import View

__all__ = [
    "ARMIES",
    "BLUE",
    "RED",
    "RULE_SETS",
    "Battle",
    "Diagram",
    "Ending",
    "Game",
    "Move",
    "Outcome",
    "Piece",
    "Rank",
    "Rules",
    "Setup",
    "Side",
    "Square",
    "Turn",
    "View",
    "player",
]
