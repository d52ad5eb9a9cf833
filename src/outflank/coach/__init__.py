"""What a library of games says about a player, and the practice that follows from it.

Start at `reports` or `drills`. Both read a player's games from `played`, and what differs between
Othello and Stratego from `games/`.
"""

from outflank.coach.drills import DECKS, Drills
from outflank.coach.exercise import Answer, Exercise
from outflank.coach.opponents import Suggestion, next_opponent
from outflank.coach.preparation import Preparation, prepare
from outflank.coach.reports import Report, report, report_on

__all__ = [
    "DECKS",
    "Answer",
    "Drills",
    "Exercise",
    "Preparation",
    "Report",
    "Suggestion",
    "next_opponent",
    "prepare",
    "report",
    "report_on",
]
