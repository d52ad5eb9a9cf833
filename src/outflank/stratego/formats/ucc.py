"""The logs of the UCC 2012 manager."""

import re
from collections.abc import Iterator

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    BASICS,
    Entry,
    Format,
    Part,
    Source,
    Unsupported,
    each_as,
    escape,
    unescape,
)
from outflank.core.record import Line, Reason, Result
from outflank.stratego.formats import ucc_notation as notation
from outflank.stratego.formats.record import Record, Start, unlimited
from outflank.stratego.formats.results import check_rules, settle
from outflank.stratego.game import Game
from outflank.stratego.pieces import BLUE, RED, SIDES, Move, Side
from outflank.stratego.rule_sets import Ending, Outcome
from outflank.stratego.setup import Setup


def _pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern in which any space may be the no-break one of a web page."""
    return re.compile(text.replace(" ", "[ \xa0]"), re.IGNORECASE | re.MULTILINE)


_OPENING = _pattern(r"^(?:.* )?RED SETUP[^\S\n]*(?:\r|$)")
_ARMY = _pattern(r"^(?:\ufeff?(.*) )?(RED|BLUE) SETUP\s*$((?:\s*^[^\S\n]*\S+[^\S\n]*$){0,4})")
_AFTER_HEADING = _pattern(r"\b(RED|BLUE) SETUP[^\S\n]*+(.+)")
_MOVE_LINE = _pattern(r"^[^\S\n]*(\d+) (RED|BLU):(.*)")
_END = _pattern(r"^Game ends (?:on (RED|BLUE).s turn)?.*? [-–—] REASON: (.*)")
_RESULT_LINE = _pattern(r"^.* (?:RED|BLUE|BOTH) [A-Z_]+ \d+ \d+ \d+\s*$")
_SURRENDER = "SURRENDER", "This player has surrendered!"
_CLOSINGS = {
    Ending.FLAG_TAKEN: ("VICTORY", "Captured the flag"),
    Ending.NO_PIECES: ("VICTORY", "Destroyed all mobile enemy pieces"),
    Ending.BOTH_STUCK: ("DRAW", "Game declared a draw because neither player has mobile pieces"),
    Ending.RESIGNED: _SURRENDER,
    Ending.TIME: ("ILLEGAL", "Response timeout"),
    Ending.FORFEIT: ("ILLEGAL", "Illegal move"),
}
_KEYWORDS = {
    "neither player": Reason.BOTH_STUCK,
    "draw": Reason.TOO_LONG,
    "captured": Reason.FLAG_TAKEN,
    "destroyed": Reason.NO_PIECES,
    "surrender": Reason.RESIGNED,
    "timeout": Reason.TIME,
}
_IN_BRACKETS = {f"({reason.value or 'unknown'})": reason for reason in Reason}
"""Added to a reason that the manager has no words for."""


def _recognises(head: str) -> object:
    """Know a log by its moves too, so that a damaged start is not blamed on another format."""
    return _OPENING.search(head) or _MOVE_LINE.search(head)


def _split(source: Source) -> Iterator[Entry]:
    for line, text in source.cut(_OPENING):
        if _OPENING.match(text) or _MOVE_LINE.search(text):
            yield line, (text, line, source)
        else:
            source.pass_over(line, text)


def _parse(entry: tuple[str, int, Source]) -> Record:
    text, first_line, source = entry
    armies = list(_ARMY.finditer(text))
    if [army[2].upper() for army in armies] != ["RED", "BLUE"]:
        if stray := _AFTER_HEADING.search(_ARMY.sub("", text)):
            raise BadInput(f"{stray[1]} SETUP must end its line, but {excerpt(stray[2])} follows")
        raise BadInput("a UCC log starts with RED SETUP and BLUE SETUP, and four rows after each")
    setups = tuple(_setup(army[3].split(), side) for army, side in zip(armies, SIDES, strict=True))
    end = _END.search(text, armies[1].end())
    lines = _MOVE_LINE.findall(text, armies[1].end(), end.start() if end else len(text))
    if end and lines and not _was_played(lines[-1][2]):
        lines.pop()
    moves = [_move(number, *line) for number, line in enumerate(lines, 1)]

    record = Record.replayed(Start(setups, unlimited("ucc")), Line(tuple(it for it, _ in moves)))
    _check_battles(record.game(), [outcome for _, outcome in moves])
    record.red, record.blue = (unescape(army[1] or "") for army in armies)
    if end and (stated := _stated(end[1] or "", " ".join(end[2].lower().split()))):
        settle(record, stated, source)
    for pattern in (_ARMY, _MOVE_LINE, _END, _RESULT_LINE):
        text = pattern.sub(lambda read: "\n" * read[0].count("\n"), text)
    source.pass_over(first_line, text)
    return record


def _setup(rows: list[str], side: Side) -> Setup:
    if "INVALID!" in rows:
        raise Unsupported(f"the manager refused {side.name.title()}'s army, so no game was played")
    try:
        return notation.parse_setup(rows, side, custom=True)
    except BadInput as error:
        raise BadInput(f"{side.name.title()}'s army: {error}") from None


def _was_played(reply: str) -> bool:
    """Tell a move from the surrender, silence or refused move with which a game can end."""
    try:
        return notation.parse_move(reply)[1].upper() not in ("", "ILLEGAL")
    except BadInput:
        return False


def _move(number: int, turn: str, side: str, reply: str) -> tuple[Move, str]:
    try:
        if (turn, side.upper()) != (str((number + 1) // 2), ("BLU", "RED")[number % 2]):
            raise BadInput(f"it is missing, as the next line is for {turn[:9]} {side}")
        return notation.parse_move(reply)
    except BadInput as error:
        raise BadInput(f"move {number}: {error}") from None


def _check_battles(game: Game, outcomes: list[str]) -> None:
    for number, (turn, logged) in enumerate(zip(game.history, outcomes, strict=True), 1):
        actual = notation.format_outcome(turn.battle)
        if logged.upper().split() not in (actual.upper().split(), ["VICTORY_ATTRITION"]):
            raise BadInput(
                f"move {number}: the log says {logged!r}, but these armies give {actual}"
            )


def _stated(side: str, text: str) -> Result | None:
    """Read the reason with which a game ends on one side's turn."""
    usual = next((reason for word, reason in _KEYWORDS.items() if word in text), Reason.FORFEIT)
    reason = _IN_BRACKETS.get(text[text.rfind("(") :], usual)
    if "draw" in text:
        return Result(None, reason)
    if not side or text.startswith("internal"):
        return None
    named, won = Side.parse(side), usual in (Reason.FLAG_TAKEN, Reason.NO_PIECES)
    return Result(int(named if won else named.opponent), reason)


def _text(record: Record) -> str:
    record.rules_beyond("ucc")  # which refuses a start that is not two armies
    game, names = record.game(), (escape(record.red), escape(record.blue))
    lines: list[str] = []
    for side in SIDES:
        lines += f"{names[side]} {side.name} SETUP", *notation.format_setup(game.setups[side], side)
    for ply, (side, move, battle) in enumerate(game.history):
        reply = f"{notation.format_move(move)} {notation.format_outcome(battle)}"
        lines.append(f"{ply // 2 + 1} {side.name[:3]}: {reply}")
    if record.outcome:
        lines += _closing(game, record.outcome, names)
    return "\n".join(lines)


def _closing(game: Game, outcome: Outcome, names: tuple[str, str]) -> list[str]:
    limit = "DRAW_DEFAULT", f"Game declared a draw after {game.ply // 2 + 1} turns"
    drawn = outcome.winner is None
    word, reason = _CLOSINGS.get(outcome.ending, limit if drawn else _SURRENDER)
    if drawn != word.startswith("DRAW"):
        word, reason = limit if drawn else _SURRENDER
    side = game.turn if outcome.winner is None else outcome.winner
    side = side.opponent if word in ("SURRENDER", "ILLEGAL") else side
    if _stated(side.name, reason.lower()) != outcome.result:
        reason += f" ({outcome.result.reason.value or 'unknown'})"
    turn = (game.ply + 1) // 2 if word in ("VICTORY", "DRAW") else game.ply // 2 + 1
    values = f"{notation.army_value(game, RED)} {notation.army_value(game, BLUE)}"
    return [
        f"Game ends on {side.name}'s turn - REASON: {reason}",
        f"{names[side]} {side.name} {word} {turn} {values}",
    ]


FORMAT = Format(
    name="ucc",
    suffixes=(".log",),
    recognises=_recognises,
    split=_split,
    parse=_parse,
    write=each_as(_text, check_rules),
    holds=BASICS | {Part.REASON},
)
