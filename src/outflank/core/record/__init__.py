"""The record of a game, for any game. Start at `record`.

`tree` has the moves with their notes and variations, and `result` how the game ended. `study`
walks and edits the tree.
"""

from outflank.core.record.record import GameRecord, Player
from outflank.core.record.result import Reason, Result
from outflank.core.record.study import Node, Study
from outflank.core.record.tree import NO_NOTE, Line, Note

__all__ = ["NO_NOTE", "GameRecord", "Line", "Node", "Note", "Player", "Reason", "Result", "Study"]
