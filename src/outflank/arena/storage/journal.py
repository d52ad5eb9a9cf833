"""The file that makes a run resumable: its settings on the first line, then a game a line."""

import json
from pathlib import Path
from typing import Any

from outflank.arena.play import GameResult
from outflank.core.errors import BadInput
from outflank.core.files import replacing

FILE_NAME = "games.jsonl"
_FIRST_BYTES = b'{"settings"'


class Journal:
    """The games finished so far in a folder. A line counts once its newline is written."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.settings: dict[str, Any] = {}
        self.games: dict[int, GameResult] = {}
        """The games found on opening, by number."""
        self._torn_at: int | None = None
        if self.path.exists():
            self._load()

    def _load(self) -> None:
        with self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                if not line.endswith(b"\n"):
                    if number == 1 and not _FIRST_BYTES.startswith(line[: len(_FIRST_BYTES)]):
                        raise BadInput(f"{self.path}, line 1: not a line of a match")
                    self._torn_at = file.tell() - len(line)
                    break  # a kill cut it short, and its game will be played again
                try:
                    self._take(json.loads(line))
                except (ValueError, TypeError, KeyError, AttributeError):
                    raise BadInput(f"{self.path}, line {number}: not a line of a match") from None

    def _take(self, fields: dict[str, Any]) -> None:
        if not self.settings or "settings" in fields:
            self.settings = dict(fields["settings"])
        else:
            result = GameResult.from_json(fields)
            self.games.setdefault(result.game, result)

    def require(self, settings: dict[str, Any]) -> None:
        """Refuse to mix two different runs."""
        for key, value in settings.items():
            if not self.settings or (earlier := self.settings.get(key)) == value:
                continue
            if key == "fingerprints" and isinstance(earlier, dict):
                raise self.changed([name for name in value if earlier.get(name) != value[name]])
            raise BadInput(
                f"{self.path.parent} holds a run with different {key}: "
                "repeat that run's command to resume it, or choose another folder"
            )

    def changed(self, suspects: list[str]) -> BadInput:
        """Return the refusal for a run in which one of these players is not what it was."""
        return BadInput(
            f"{' or '.join(suspects)} has changed since it played the games in "
            f"{self.path.parent}: choose another folder"
        )

    def begin(self, settings: dict[str, Any]) -> None:
        """Make the file ready for more games of the same run."""
        self.require(settings)
        self.settings = settings
        with self.path.open("ab") as file:  # fails now, not after a game, if it is read-only
            if self._torn_at is not None:
                file.truncate(self._torn_at)

    def add(self, result: GameResult) -> None:
        """Record a game. The settings go in with the first, so a false start binds nothing."""
        with self.path.open("ab") as file:
            heading = b"" if file.tell() else _line({"settings": self.settings})
            file.write(heading + _line(result.as_json()))

    def rewrite(self, settings: dict[str, Any]) -> None:
        """Put the same games under new settings."""
        with replacing(self.path) as file:
            file.write(_line({"settings": settings}))
            file.writelines(_line(result.as_json()) for result in self.games.values())
        self.settings, self._torn_at = settings, None


def _line(fields: dict[str, Any]) -> bytes:
    return f"{json.dumps(fields)}\n".encode()
