"""Results as text: who won, as PGN and people write it, and why, as a Termination tag says."""

import re
from collections.abc import Callable
from typing import Any

from outflank.core.pasted import plain
from outflank.core.record import GameRecord, Reason, Result

_STATED = "StatedResult"
"""The tag that keeps a file's own words, where they are more than the result holds."""

_WINS = {0: "1-0", 1: "0-1", None: "1/2-1/2"}
_WINNERS = {text: winner for winner, text in _WINS.items()}
_WINNERS |= dict.fromkeys(("0.5-0.5", "1/2", "draw", "="))
_FLAGS = re.compile(r"(?<=\d) \d+$")  # which Logistello writes after a margin
_NO_RESULT = re.compile(r"[-*?]*|0-0|void")
_REASONS = {reason.value: reason for reason in Reason if reason}
_KEYWORDS = {
    Reason.RESIGNED: re.compile(r"resign|surrender"),
    Reason.TIME: re.compile(r"\btime"),
    Reason.ABANDONED: re.compile(r"abandon|disconnect"),
    Reason.FORFEIT: re.compile(r"forfeit|infraction|illegal"),
    Reason.AGREED: re.compile(r"agree"),
}

ScoreReader = Callable[[str], Result | None]
"""Reads a result that is more than who won, given in lower case and without spaces."""


def take_result(
    record: GameRecord[Any, Any],
    *texts: str,
    read_score: ScoreReader = lambda text: None,
    why: Reason | None = None,
) -> None:
    """Settle a record by the first result among `texts`, for `why` or its Termination tag."""
    stated = None
    for text in dict.fromkeys(filter(None, texts)):
        bare = "".join(_FLAGS.sub("", plain(text)).lower().split()).replace(":", "-")
        if _NO_RESULT.fullmatch(bare):
            continue
        found = Result(_WINNERS[bare]) if bare in _WINNERS else read_score(bare)
        # Numbers that are no final score, such as the discs on the board at a resignation.
        counted = bare not in _WINNERS and any(map(str.isdecimal, bare)) and not record.result
        if not found or (counted and not found.score) or (stated and stated.contradicts(found)):
            record.tags.setdefault(_STATED, text)
        stated = stated.merged(found) if stated else found
    if stated is None:
        return
    if why is None:
        why = _reason_in(termination := record.tags.get("Termination", ""))
        if termination in _REASONS:
            del record.tags["Termination"]
    record.settle(Result(stated.winner, why or stated.reason, stated.score))
    if stated.score and record.result and record.result.score != stated.score:
        record.tags.setdefault(_STATED, format_result(stated))


def format_result(result: Result | None) -> str:
    """Write the score, or else who won, as PGN does."""
    if result is None:
        return "*"
    return "{}-{}".format(*result.score) if result.score else _WINS[result.winner]


def tells(termination: str | None, reason: Reason) -> bool:
    """Tell whether a record's own Termination tag will be read back as itself and as `reason`."""
    if termination is None or termination in _REASONS:
        return False
    told = _reason_in(termination)
    return told is reason or (not told and reason is Reason.BOTH_STUCK)


def _reason_in(termination: str) -> Reason:
    """Return the reason that a Termination tag gives, in our words or in another program's."""
    text = termination.lower()
    named = (reason for reason, keyword in _KEYWORDS.items() if keyword.search(text))
    return _REASONS.get(text.partition(":")[0]) or next(named, Reason.UNKNOWN)
