"""WTHOR, the binary format of the French federation's archive of tournament games."""

import re
import struct
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from outflank.core.errors import BadInput
from outflank.core.files import Entry, Format, Output, Source
from outflank.othello.formats.record import USUAL_START, Record
from outflank.othello.formats.wthor_names import HEADER, PLAYERS, TOURNAMENTS, Names, header

_GAME = struct.Struct("<3H2B60s")
_CODES = bytes(10 * (square // 8) + square % 8 + 11 for square in range(64))
_NO_SQUARE = 255
_TO_SQUARES = bytes(_CODES.index(code) if code in _CODES else _NO_SQUARE for code in range(256))
_TO_CODES = _CODES.ljust(256)
_THEORY = re.compile(r"([-+]\d\d?) at (\d\d?) empties")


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
    squares = codes.rstrip(b"\0").translate(_TO_SQUARES)
    if (at := squares.find(_NO_SQUARE)) >= 0:
        raise BadInput(f"move {at + 1}: byte {codes[at]} is not a square")
    if discs > 64:
        raise BadInput(f"Black's score is {discs}, out of 64")
    record = Record.replayed(USUAL_START, squares)
    record.players = file.players[black], file.players[white]
    record.event, record.date = file.tournaments[tournament], file.year
    record.score = 2 * discs - 64
    if (file.depth or theory != discs) and theory <= 64:
        record.tags["Theory"] = f"{2 * theory - 64:+} at {file.depth} empties"
    return record


def _write(records: Iterable[Record], output: Output) -> None:
    players, tournaments = (Names.to_write(each, output.path) for each in (PLAYERS, TOURNAMENTS))
    games, undecided, dates, depths = 0, 0, set[str](), set[int]()
    output.stream.write(header())
    for record in records:
        if record.start != USUAL_START:
            output.refuse("WTHOR holds only games from the usual start")
            continue
        discs = 32 + (record.score or 0) // 2
        theory = _THEORY.fullmatch(record.tags.get("Theory", ""))
        fields = (
            tournaments.index(record.event, output.warn),
            players.index(record.black, output.warn),
            players.index(record.white, output.warn),
            discs,
            max(0, 32 + int(theory[1]) // 2) if theory else discs,
        )
        output.stream.write(_GAME.pack(*fields, record.squares.translate(_TO_CODES)))
        games += 1
        undecided += record.score is None
        dates.add(record.date[:4] if re.match(r"[12]\d{3}\b", record.date, re.ASCII) else "0")
        depths.add(int(theory[2]) if theory else 0)

    if undecided:
        output.warn(f"WTHOR needs a score for every game: {undecided:,} with none are 32–32")
    if len(dates) > 1:
        output.warn("dates are lost: a WTHOR file holds one year for all of its games")
    year = int(dates.pop()) if len(dates) == 1 else 0
    output.stream.seek(0)
    output.stream.write(header(games=games, year=year, depth=min(depths, default=0)))
    players.save(output.warn)
    tournaments.save(output.warn)


FORMAT = Format(
    name="wthor",
    suffixes=(".wtb",),
    recognises=lambda head: head[:1] in ("\x13", "\x14"),  # the century in which it was written
    split=_split,
    parse=_parse,
    write=_write,
    binary=True,
)
