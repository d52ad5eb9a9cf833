"""What both `outflank train` commands do with their run."""

from typing import TYPE_CHECKING

from outflank.cli.common import print_json, progress, warn

if TYPE_CHECKING:
    from outflank.core.training.run import Run


def follow(run: "Run", as_json: bool) -> None:
    """Carry a run out, showing its progress and printing each round's report."""
    with progress() as display:
        task = display.add_task("Starting", total=None)

        def show(doing: str, done: int, total: int) -> None:
            display.update(task, description=doing, completed=done, total=total)

        for report in run.train(show):
            if as_json:
                print_json(report.as_json())
            else:
                print(report, flush=True)
    results = " and ".join(run.layout.results)
    warn(f"wrote {results} in {run.folder}: play the result as trained:dir={run.folder}")
