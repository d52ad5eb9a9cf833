"""The formats with an army or a game on each line. They share one reader."""

import re
from collections.abc import Iterator
from dataclasses import replace

from outflank.core.errors import BadInput
from outflank.core.files import Entry, Format, Source, each_as, without_prose
from outflank.core.files.results import take_result
from outflank.stratego.formats import movetext
from outflank.stratego.formats.passages import CUSTOM, Passage, has_army, passages
from outflank.stratego.formats.record import Record, read_army, start_of, unlimited
from outflank.stratego.formats.results import check_rules
from outflank.stratego.setup import Setup

_RULES = re.compile(r"\brules=(\S*)", re.IGNORECASE)


def _split(source: Source) -> Iterator[Entry]:
    return without_prose(passages(source), source)


def _parse(passage: Passage) -> Record:
    squares, text = passage.squares, "\n".join(passage.moves)
    custom, text = CUSTOM in text, text.replace(CUSTOM, "").strip()
    if len(squares) < 70 and not text:
        record = Record.of_army(read_army(squares, custom=custom))
    elif len(squares) == 40 or not squares:
        raise BadInput("a game starts with two armies, Red's and then Blue's")
    else:
        rules = _RULES.search(text)
        rule_set = unlimited(rules[1] if rules else "isf")
        start = start_of(squares[:40], squares[40:], rule_set, custom=custom)
        record, result = movetext.read_game(start, _RULES.sub("", text, 1).strip())
        take_result(record, result)
    if not (custom or passage.verbatim):
        for army in record.setups:
            Setup.of_squares(army.line)  # which refuses a custom one
    if passage.comments:
        comment = "\n".join([*passage.comments, record.line.comment]).strip()
        record.line = replace(record.line, comment=comment)
    return record


def _game_text(record: Record) -> str:
    rules = record.rules_beyond("isf")
    custom = [CUSTOM] * any(army.looks_mistyped for army in record.setups)
    words = *record.setups, *record.moves, *([f"rules={rules}"] if rules else []), *custom
    return " ".join(map(str, words))


def _setups_text(record: Record) -> str:
    if not record.setups:
        raise BadInput("it starts from a position, not from two known armies")
    return "\n".join(f"{army}{f' {CUSTOM}' * army.looks_mistyped}" for army in record.setups)


GAMES = Format(
    name="line",
    suffixes=(".txt",),
    recognises=has_army,
    split=_split,
    parse=_parse,
    write=each_as(_game_text, check_rules),
)
SETUPS = replace(GAMES, name="setup", write=each_as(_setups_text), holds=frozenset())
