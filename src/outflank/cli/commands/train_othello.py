"""`outflank train othello`: make the champion's network and book from self-play."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from outflank.cli.common import Jobs, Json, Scheduler, print_json, progress, warn
from outflank.cli.groups import train


@train.command("othello")
def train_othello(
    out: Annotated[Path, typer.Option(help="The run's folder, from which it resumes.")] = Path(
        "runs/othello"
    ),
    rounds: Annotated[int, typer.Option(min=1, max=99, help="Of play and fitting.")] = 12,
    games: Annotated[int, typer.Option(min=4, max=10**7, help="In a full round.")] = 40_000,
    book: Annotated[int, typer.Option(min=1, max=10**6, help="Positions in the book.")] = 400,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the result.")] = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Learn an evaluation from nothing, then build an opening book with it."""
    from outflank.core.concurrency.workers import core_count
    from outflank.othello.training.run import Run

    run = Run(out, seed, games, jobs or core_count(), scheduler)
    with progress() as display:
        task = display.add_task("Starting", total=None)

        def show(doing: str, done: int, total: int) -> None:
            display.update(task, description=doing, completed=done, total=total)

        for report in run.train(rounds, show):
            if as_json:
                print_json(asdict(report))
            else:
                print(report, flush=True)
        run.finish(rounds, book, show)
    warn(f"wrote network.npz and book.npz in {out}: play them as trained:dir={out}")
