"""A run's games in a format that others read, each with its opening and its true ending."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from outflank.arena.play import OUT_OF_TIME, GameResult
from outflank.core.game import GameSpec, Start
from outflank.core.record import GameRecord, Reason, Result

_NO_ANSWER = " hung: "


def save_games(
    spec: GameSpec[Any], games: Iterable[tuple[Start, GameResult]], folder: Path
) -> None:
    """Write the games that began. What the format cannot hold is still in the journal."""
    records = (_record(start, played) for start, played in games if played.record)
    spec.formats.write(records, folder / spec.games_file, warn=lambda loss: None)


def _record(start: Start, played: GameResult) -> GameRecord[Any, Any]:
    record = start.record(played.record)
    record.players = played.players
    if record.result is None:
        late = _NO_ANSWER in played.reason or played.reason.endswith(OUT_OF_TIME)
        fault = Reason.TIME if late else Reason.FORFEIT
        reason = fault if played.fault else Reason.RESIGNED
        record.result = Result(int(played.points[1]), reason)
        record.tags["Termination"] = f"{reason}: {played.reason}"
    return record
