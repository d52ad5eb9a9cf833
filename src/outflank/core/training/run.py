"""A training run: rounds that are each saved with a report, so that it resumes where it stopped."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from outflank.core.errors import BadInput
from outflank.core.files.output import replacing
from outflank.core.training.folder import Layout, claimed

Progress = Callable[[str, int, int], object]
"""Told what is being done, how much of it is done, and how much there is."""


@dataclass(frozen=True)
class Report:
    """How a round went. Each trainer adds its figures, and words them in `__str__`."""

    round: int

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(kw_only=True)
class Run(ABC):
    """A run and the folder that holds it. Its result does not depend on the jobs or on breaks."""

    layout: ClassVar[Layout]
    report_type: ClassVar[type[Report]]

    folder: Path
    rounds: int
    jobs: int = 1
    scheduler: str | None = None

    @abstractmethod
    def settings(self) -> str:
        """Return all that must be the same for a run to be resumed."""

    @abstractmethod
    def play_round(self, number: int, progress: Progress) -> Report:
        """Go on from what the round before left in the folder, and save this one there."""

    def finish(self, number: int, progress: Progress) -> None:  # noqa: B027
        """Write any results that wait for the last round."""

    def rounds_done(self) -> int:
        return next(done for done in count() if not self.file(done + 1, "report.json").exists())

    def file(self, number: int, name: str) -> Path:
        """Return the path of one of a round's files."""
        return self.folder / f"round-{number:02}-{name}"

    def train(self, progress: Progress = lambda *_: None) -> Iterator[Report]:
        """Yield each round's report, playing those that the folder does not hold yet.

        A folder that holds more rounds than were asked for keeps the results of them all.
        """
        with claimed(self.folder, self.layout, self.settings()):
            if not (done := self.rounds_done()):
                self._refuse_to_start_again()
            yield from self._saved_reports(done)
            for number in range(done + 1, self.rounds + 1):
                report = self.play_round(number, progress)
                with replacing(self.file(number, "report.json")) as file:
                    file.write(json.dumps(report.as_json()).encode())
                yield report
            self.finish(max(done, self.rounds), progress)

    def _refuse_to_start_again(self) -> None:
        for name in self.layout.results:
            if (path := self.folder / name).exists():
                raise BadInput(
                    f"{path} would be lost, since the rounds that made it are gone and the run "
                    "would start again: move it, or use another folder"
                )

    def _saved_reports(self, done: int) -> Iterator[Report]:
        for number in range(1, done + 1):
            if (path := self.file(number, "report.json")).exists():
                try:
                    report = self.report_type(**json.loads(path.read_bytes()))
                except (TypeError, ValueError) as error:
                    raise damaged(path) from error
                yield report


def damaged(path: Path) -> BadInput:
    """Return the error for a file of a run that cannot be read."""
    return BadInput(f"{path} is damaged: the run cannot go on")
