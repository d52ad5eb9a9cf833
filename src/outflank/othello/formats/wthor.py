"""WTHOR, the binary format of the French federation's archive of tournament games."""

import re
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from outflank.core.errors import BadInput
from outflank.core.files import BASICS, Entry, Format, Output, Part, Source
from outflank.core.record import Result
from outflank.othello.formats.record import USUAL_START, Record
from outflank.othello.formats.wthor_names import HEADER, PLAYERS, TOURNAMENTS, Names, header

_GAME = struct.Struct("<3H2B60s")
_CODES = bytes(10 * (square // 8) + square % 8 + 11 for square in range(64))
_NO_SQUARE = 255
_TO_SQUARES = bytes(_CODES.index(code) if code in _CODES else _NO_SQUARE for code in range(256))
_TO_CODES = _CODES.ljust(256)
_THEORY = re.compile(r"([-+]\d\d?) at (\d\d?) empties")
_NUMBER = re.compile(r"#\d{1,4}|#[1-5]\d{4}")
_PADDING = b"\0\x5c"  # the second is Edax's
_NO_RESULT, _NO_SCORE = 255, 254
"""In place of the theoretical score, these say that Black's discs only fill their byte."""


class _File(NamedTuple):
    """What the games of one file share."""

    players: Names
    tournaments: Names
    year: str
    depth: int


def _split(source: Source) -> Iterator[Entry]:
    if source.size < HEADER.size:
        raise BadInput("too short to be a WTHOR file")
    *_, games, names, year, size, kind, depth, _ = HEADER.unpack(source.stream.read(HEADER.size))
    if names and not games:
        raise BadInput("this is a WTHOR name file: read the .wtb file beside it")
    if size not in (0, 8) or kind:
        raise BadInput(f"not 8×8 WTHOR games: the header gives size {size} and kind {kind}")
    players, tournaments = (Names.to_read(each, source.path) for each in (PLAYERS, TOURNAMENTS))
    file = _File(players, tournaments, str(year or ""), depth)
    for block in source.blocks(1024 * _GAME.size):
        for fields in _GAME.iter_unpack(block[: len(block) - len(block) % _GAME.size]):
            yield None, (file, *fields)
    if source.size != (expected := HEADER.size + games * _GAME.size):
        cause = f"the header promises {games:,} games in {expected:,} bytes"
        yield None, BadInput(f"{cause}, but the file has {source.size:,}")


def _parse(entry: Any) -> Record:
    file, tournament, black, white, discs, theory, codes = entry
    squares = codes.rstrip(_PADDING).translate(_TO_SQUARES)
    if (at := squares.find(_NO_SQUARE)) >= 0:
        raise BadInput(f"move {at + 1}: byte {codes[at]} is not a square")
    if discs > 64:
        raise BadInput(f"Black's score is {discs}, out of 64")
    record = Record.replayed(USUAL_START, squares)
    record.players = file.players[black], file.players[white]
    record.event, record.date = file.tournaments[tournament], file.year
    if theory == _NO_SCORE:
        record.result = Result(None if discs == 32 else int(discs < 32))
    elif theory != _NO_RESULT:
        record.score = 2 * discs - 64
    if (file.depth or theory != discs) and theory <= 64:
        record.tags["Theory"] = _theory_text(theory, file.depth)
    return record


@cache
def _theory_text(discs: int, depth: int) -> str:
    return f"{2 * discs - 64:+} at {depth} empties"


def _write(records: Iterable[Record], output: Output) -> None:
    players, tournaments = (Names.to_write(each, output.path) for each in (PLAYERS, TOURNAMENTS))
    games, dates, depths = 0, set[str](), set[int]()

    def index(names: Names, name: str) -> int:
        number = output.in_place and _NUMBER.fullmatch(name)
        return int(name[1:]) if number else names.index(name, output.warn)

    output.stream.write(header())
    for record in records:
        if record.start != USUAL_START:
            output.refuse("WTHOR holds only games from the usual start")
            continue
        theory = _THEORY.fullmatch(record.tags.get("Theory", ""))
        numbers = index(tournaments, record.event), *(index(players, it) for it in record.players)
        scores = _scores(record, theory, output)
        output.stream.write(_GAME.pack(*numbers, *scores, record.squares.translate(_TO_CODES)))
        games += 1
        dates.add(record.date)
        depths.add(int(theory[2]) if theory else 0)

    years = {date[:4] if re.match(r"[12]\d{3}\b", date, re.ASCII) else "" for date in dates}
    if len(years) > 1 or years != dates:
        output.lose("dates, but for one year for all of its games")
    if len(depths) > 1:
        output.lose("theoretical scores at several depths")
    year = int(years.pop() or 0) if len(years) == 1 else 0
    output.stream.seek(0)
    output.stream.write(header(games=games, year=year, depth=min(depths, default=0)))
    players.save(output.warn)
    tournaments.save(output.warn)


def _scores(record: Record, theory: re.Match[str] | None, output: Output) -> tuple[int, int]:
    """Return Black's discs, and those of perfect play."""
    result = record.result
    if "Theory" in record.tags and not (theory and result and result.score):
        output.lost_tags["Theory"] = None
    if result and result.score:
        return result.score[0], max(0, 32 + int(theory[1]) // 2) if theory else result.score[0]
    if not output.in_place:
        output.warn(
            "WTHOR needs a score: other programs will read a game with none as 32–32 or 33–31"
        )
    if result is None:
        return 32, _NO_RESULT
    return {0: 33, 1: 31, None: 32}[result.winner], _NO_SCORE


FORMAT = Format(
    name="wthor",
    suffixes=(".wtb",),
    recognises=lambda head: head[:1] in ("\x13", "\x14"),  # the century in which it was written
    split=_split,
    parse=_parse,
    write=_write,
    holds=BASICS | {Part.EVENT, Part.DATE},
    holds_tag="Theory".__eq__,
    binary=True,
)
