"""Results as Othello's files and people write them. None becomes a score that it did not give."""

import re

from outflank.core.record import Reason, Result
from outflank.othello.board import scored

_DISCS = re.compile(r"(\d\d?)-(\d\d?)")
_MARGIN = re.compile(r"[-+]\d{1,3}(?:\.\d*)?|0")
_WIN = re.compile(r"(?:([bw])\+|(b|w)(?:lack|hite)(?:wins|won|\+|$))(?:by|on)?(.*)")
_REASONS = {"r": Reason.RESIGNED, "t": Reason.TIME, "f": Reason.FORFEIT}


def read_score(text: str) -> Result | None:
    """Read `40-24`, `+16`, `b+16`, `w+r` or `whitewins`: lower case, and without spaces."""
    if discs := _DISCS.fullmatch(text):
        black, white = int(discs[1]), int(discs[2])
        if black + white == 64:
            return scored(black - white)
        return Result(None if black == white else int(black < white))
    if _MARGIN.fullmatch(text):
        return by_margin(float(text))
    if win := _WIN.fullmatch(text):
        winner = "bw".index(win[1] or win[2])
        if margin := number_in(win[3]):
            return by_margin(-margin if winner else margin)
        return Result(winner, _REASONS.get(win[3][:1], Reason.UNKNOWN))
    return None


def by_margin(margin: float | None, reason: Reason = Reason.UNKNOWN) -> Result | None:
    """Return the result that a file gives as Black's margin. One that no board has is no score."""
    if margin is None:
        return None
    if margin in range(-64, 65, 2):
        return scored(int(margin), reason)
    return Result(int(margin < 0), reason)


def number_in(text: str) -> float | None:
    """Read the decimal number that `text` starts with, if there is one."""
    found = re.match(r"\s*[-+]?\d{1,9}(?:\.\d*)?", text)
    return float(found[0]) if found else None
