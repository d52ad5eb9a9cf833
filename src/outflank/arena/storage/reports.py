"""The summary, the plot and the games file. A run replaces only those that it wrote itself."""

import json
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from outflank.arena.results import SUMMARY, Results, report_names
from outflank.arena.storage.journal import Journal
from outflank.core.digests import file_digest
from outflank.core.errors import BadInput
from outflank.core.files import replacing

_CHECKSUMS = ".checksums"
_SAVING_SECONDS = 60


class Reports:
    """The reports that lie beside a journal."""

    def __init__(self, journal: Journal, game: str) -> None:
        self._journal, self._folder = journal, journal.path.parent
        paths = (self._folder / name for name in report_names(game))
        self._present = [path for path in paths if path.exists()]

    def require_own(self) -> None:
        """Refuse a folder in which saving would overwrite someone else's work."""
        for report in self._present:
            if not (self._journal.settings and report.is_file() and self._is_own(report)):
                raise BadInput(
                    f"{report} would be overwritten, and this run did not write it or it has been "
                    "edited: move it away, or choose another folder"
                )

    def save(self, results: Results) -> None:
        """Write the reports, unless those in the folder cover more games."""
        self.require_own()
        summary = self._summary()
        if len(results.games) < sum(it.get("games", 0) for it in summary.get("matches", [summary])):
            return
        with TemporaryDirectory(prefix=".", dir=self._folder) as staging:
            results.save(Path(staging))
            drafts = list(Path(staging).iterdir())
            # With old and new both listed, a kill between two files leaves none unaccounted for.
            with replacing(self._folder / _CHECKSUMS) as file:
                file.write("\n".join(map(file_digest, drafts + self._present)).encode())
            for draft in drafts:
                draft.replace(self._folder / draft.name)

    def _is_own(self, report: Path) -> bool:
        with suppress(FileNotFoundError):
            return file_digest(report).encode() in (self._folder / _CHECKSUMS).read_bytes()
        # Version 0.1 kept no checksums. It wrote the summary, and the other reports just after.
        if self._summary().get("seed") != self._journal.settings.get("seed"):
            return False
        return report.stat().st_mtime < (self._folder / SUMMARY).stat().st_mtime + _SAVING_SECONDS

    def _summary(self) -> dict[str, Any]:
        with suppress(FileNotFoundError, TypeError, ValueError):
            return dict(json.loads((self._folder / SUMMARY).read_bytes()))
        return {}
