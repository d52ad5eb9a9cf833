"""Othello: the board, its moves and its players."""

from outflank.othello.board import Board, Outcome
from outflank.othello.notation import BLACK, PASS, WHITE, Color, Move
from outflank.othello.roster import player

__all__ = ["BLACK", "PASS", "WHITE", "Board", "Color", "Move", "Outcome", "player"]
