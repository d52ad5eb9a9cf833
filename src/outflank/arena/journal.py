"""The file that makes a run resumable: its settings on the first line, then a game a line."""

import json
from pathlib import Path
from typing import Any

from outflank.arena.play import GameResult
from outflank.core.errors import BadInput

FILE_NAME = "games.jsonl"
_FIRST_BYTES = b'{"settings"'


class Journal:
    """The games finished so far in a folder. A line counts once its newline is written."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file, and the results need a folder")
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

    def begin(self, settings: dict[str, Any]) -> None:
        """Refuse to mix two different runs, and make the file ready for more games."""
        for key, value in settings.items():
            if self.settings and self.settings.get(key) != value:
                raise BadInput(
                    f"{self.path.parent} holds a run with different {key}: "
                    "repeat that run's command to resume it, or choose another folder"
                )
        self.settings = settings
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:  # fails now, not after a game, if it is read-only
            if self._torn_at is not None:
                file.truncate(self._torn_at)

    def add(self, result: GameResult) -> None:
        """Record a game. The settings go in with the first, so a false start binds nothing."""
        with self.path.open("ab") as file:
            lines = [] if file.tell() else [{"settings": self.settings}]
            lines.append(result.as_json())
            file.write("".join(f"{json.dumps(line)}\n" for line in lines).encode())
