"""The logs of the UCC 2012 manager."""

import re
from collections.abc import Iterator

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import Entry, Format, Source, Unsupported, each_as, escape, unescape
from outflank.stratego.formats import ucc_notation as notation
from outflank.stratego.formats.record import Record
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
_END = _pattern(r"^Game ends (?:on (RED|BLUE)'s turn)?.*? - REASON: (.*)")
_REASONS = {
    Ending.FLAG_TAKEN: ("VICTORY", "Captured the flag"),
    Ending.NO_PIECES: ("VICTORY", "Destroyed all mobile enemy pieces"),
    Ending.BOTH_STUCK: ("DRAW", "Game declared a draw because neither player has mobile pieces"),
    Ending.NO_MOVES: ("SURRENDER", "This player has surrendered!"),
    Ending.RESIGNED: ("SURRENDER", "This player has surrendered!"),
}


def _recognises(head: str) -> object:
    """Know a log by its moves too, so that a damaged start is not blamed on another format."""
    return _OPENING.search(head) or _MOVE_LINE.search(head)


def _split(source: Source) -> Iterator[Entry]:
    for line, text in source.cut(_OPENING):
        if _OPENING.match(text) or _MOVE_LINE.search(text):
            yield line, text


def _parse(text: str) -> Record:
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

    record = Record.replayed(setups, [move.code for move, _ in moves], "ucc")
    _check_battles(record.game(), [outcome for _, outcome in moves])
    record.red, record.blue = (unescape(army[1] or "") for army in armies)
    if end and not record.result:
        _settle(record, end[1] or "", " ".join(end[2].lower().split()))
    return record


def _setup(rows: list[str], side: Side) -> Setup:
    if "INVALID!" in rows:
        raise Unsupported(f"the manager refused {side.name.title()}'s army, so no game was played")
    try:
        return notation.parse_setup(rows, side)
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


def _settle(record: Record, side: str, reason: str) -> None:
    if "draw" in reason:
        record.outcome = Outcome(None, Ending.TOO_LONG)
    elif side and not reason.startswith("internal"):
        named = Side.parse(side)
        winner = named if reason.startswith(("captured", "destroyed")) else named.opponent
        record.outcome = Outcome(winner, Ending.RESIGNED)


def _text(record: Record) -> str:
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
    word, reason = _REASONS.get(outcome.ending, limit)
    side = game.turn if outcome.winner is None else outcome.winner
    side = side.opponent if word == "SURRENDER" else side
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
    write=each_as(_text),
)
