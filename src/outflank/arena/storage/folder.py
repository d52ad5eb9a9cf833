"""The folder of a run, which one run has at a time and no other kind of run may add to."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from outflank.arena.results import Results
from outflank.arena.schedule import Schedule
from outflank.arena.storage import migration
from outflank.arena.storage.fingerprint import fingerprint
from outflank.arena.storage.journal import Journal
from outflank.arena.storage.reports import Reports
from outflank.core.concurrency.jobs import run_jobs
from outflank.core.concurrency.locks import holding_folder
from outflank.core.digests import digest
from outflank.core.errors import BadInput

# A class in this process may change as it plays, by filling a cache or counting its calls. This
# maps a folder, and the fingerprint that its games left a class with, to its earlier one.
_before_playing: dict[tuple[Path, str], str] = {}


class Folder:
    """Nothing is written there until a run starts `recording`."""

    def __init__(self, path: Path) -> None:
        if path.exists() and not path.is_dir():
            raise BadInput(f"{path} is a file, and the results need a folder")
        self._path, self._journal = path, Journal(path)
        self.seed: int | None = self._journal.settings.get("seed")
        self.last_game = max(self._journal.games, default=0)
        """The highest number among the games that it holds."""

    def admit(self, schedule: Schedule) -> None:
        """Refuse a run if the folder holds another, or files that the run would overwrite."""
        self._journal.require(_settings(schedule))
        Reports(self._journal, schedule.game).require_own()

    @contextmanager
    def recording(
        self, schedule: Schedule, results: Results, scheduler: str | None
    ) -> Iterator[Journal]:
        """Yield the journal to add games to, and save the results if the block finishes."""
        with holding_folder(self._path):
            journal = self._journal = Journal(self._path)
            self.admit(schedule)
            fingerprints = self._fingerprints(schedule, scheduler)
            settings = _settings(schedule) | {"fingerprints": fingerprints}
            if migration.is_needed(journal):
                migration.require_same_players(journal, schedule, scheduler)
                journal.rewrite(settings)
            journal.begin(settings)
            try:
                yield journal
            finally:
                self._note_classes(schedule, fingerprints)
            Reports(journal, schedule.game).save(results)

    def _fingerprints(self, schedule: Schedule, scheduler: str | None) -> dict[str, str]:
        """Take each player's fingerprint, on the cluster if its files are there."""
        take = partial(fingerprint, schedule.game)
        taken = dict(run_jobs(take, schedule.entrants, scheduler=scheduler))
        return {
            name: _before_playing.get((self._path.resolve(), taken[entrant]), taken[entrant])
            for name, entrant in zip(schedule.names, schedule.entrants, strict=True)
        }

    def _note_classes(self, schedule: Schedule, before: dict[str, str]) -> None:
        for name, entrant in zip(schedule.names, schedule.entrants, strict=True):
            if isinstance(entrant.spec, type):
                after = fingerprint(schedule.game, entrant)
                _before_playing[self._path.resolve(), after] = before[name]


def _settings(schedule: Schedule) -> dict[str, Any]:
    """Return what a run was asked for that decides its games, and so must not change."""
    return {
        "game": schedule.game,
        "players": [str(entrant) for entrant in schedule.entrants],
        "limits": [entrant.limit.as_json() for entrant in schedule.entrants],
        "seed": schedule.seed,
        "openings or rules": digest(schedule.starts),
    }
