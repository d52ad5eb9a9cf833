"""How the UCC 2012 protocol and its logs write armies, moves and battles.

Ranks are the old ones, with the Marshal as 1. X is the file and Y the rank, both from 0.
"""

import re
from collections.abc import Sequence

from outflank.core.errors import BadInput, IllegalMove, excerpt
from outflank.stratego import rules
from outflank.stratego.pieces import LETTERS, RANKS, RED, SQUARES, Battle, Move, Rank, Side
from outflank.stratego.position import Position
from outflank.stratego.setup import Setup

OLD_LETTERS = "Fs987654321B"
"""The letter of each rank, in the order of `Rank`."""

_TO_OLD, _FROM_OLD = str.maketrans(LETTERS, OLD_LETTERS), str.maketrans(OLD_LETTERS, LETTERS)
_STEPS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
_DIRECTIONS = {step: name for name, step in _STEPS.items()}
_MOVE = re.compile(r"\s*(\d)\s+(\d)\s+(UP|DOWN|LEFT|RIGHT)(?:\s+(\d))?(?:\s+([A-Z].*?))?\s*", re.I)
_BATTLE = re.compile(r"(?:KILLS|DIES|BOTHDIE)\s+([1-9SBF])\s+([1-9SBF])", re.I)
_RESULTS = {rules.ATTACKER_WINS: "KILLS", rules.BOTH_FALL: "BOTHDIE", rules.DEFENDER_WINS: "DIES"}


def format_setup(setup: Setup, side: Side) -> list[str]:
    """Return four rows, top to bottom: Red's back row first, or Blue's front row."""
    line = setup.line.translate(_TO_OLD)[:: 1 if side == RED else -1]
    return [line[row : row + 10] for row in range(0, 40, 10)]


def parse_setup(rows: Sequence[str], side: Side, *, custom: bool = False) -> Setup:
    """Read the rows that `format_setup` writes."""
    line = "".join(row.strip() for row in rows).translate(_FROM_OLD)
    return Setup.of_squares((line if side == RED else line[::-1]).upper(), custom=custom)


def format_move(move: Move) -> str:
    """Write `X Y DIRECTION`, and the distance of a long move."""
    (y, x), (to_y, to_x) = divmod(move.source, 10), divmod(move.target, 10)
    distance = abs(to_x - x) + abs(to_y - y)
    direction = _DIRECTIONS[(to_x - x) // distance, (to_y - y) // distance]
    return f"{x} {y} {direction} {distance}" if distance > 1 else f"{x} {y} {direction}"


def parse_move(text: str) -> tuple[Move, str]:
    """Read a move, and return it with the outcome that follows it, if any."""
    found = _MOVE.fullmatch(text[:100])
    if found is None:
        raise IllegalMove(f"{excerpt(text)} is not X Y DIRECTION")
    x, y, distance = int(found[1]), int(found[2]), int(found[4] or 1)
    across, down = _STEPS[found[3].upper()]
    to_x, to_y = x + across * distance, y + down * distance
    if not (0 <= to_x < 10 and 0 <= to_y < 10):
        raise IllegalMove(f"{excerpt(text)} leaves the board")
    return Move(SQUARES[10 * y + x], SQUARES[10 * to_y + to_x]), found[5] or ""


def format_outcome(battle: Battle | None) -> str:
    """Write `OK`, `VICTORY_FLAG`, or a battle such as `DIES 9 B`."""
    if battle is None:
        return "OK"
    if battle.defender is Rank.FLAG:
        return "VICTORY_FLAG"
    attacker, defender = (OLD_LETTERS[rank] for rank in battle)
    return f"{_RESULTS[rules.fight(*battle)]} {attacker} {defender}"


def parse_battle(outcome: str) -> Battle | None:
    """Read the two ranks of `KILLS`, `DIES` or `BOTHDIE`. No other outcome shows any."""
    if outcome.upper() in ("OK", "ILLEGAL", "VICTORY_FLAG", "VICTORY_ATTRITION"):
        return None
    if found := _BATTLE.fullmatch(outcome):
        return Battle(*(RANKS[OLD_LETTERS.upper().index(rank.upper())] for rank in found.groups()))
    raise BadInput(f"{excerpt(outcome)} is not the outcome of a move")


def army_value(position: Position, side: Side) -> int:
    """Add up a side's surviving ranks as a result line does. Bombs and the Flag count nothing."""
    return sum(rank * count for rank, count in position.remaining(side).items() if rank.movable)
