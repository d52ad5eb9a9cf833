"""`outflank train book`: make the champion's opening book."""

from pathlib import Path
from typing import Annotated

import typer

from outflank.cli.common import Jobs, Scheduler, progress, warn
from outflank.cli.groups import train


@train.command("book")
def train_book(
    out: Annotated[Path, typer.Option(help="The run's folder, from which it resumes.")] = Path(
        "runs/book"
    ),
    network: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: the shipped network.")
    ] = None,
    positions: Annotated[int, typer.Option(min=1, max=10**6, help="In the book.")] = 135_000,
    depth: Annotated[int, typer.Option(min=2, max=30, help="Of each search, at least.")] = 11,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Grow an Othello opening book along what people play, and along the best lines."""
    from outflank.core.concurrency.workers import core_count
    from outflank.othello.champion import weights
    from outflank.othello.training.book_building import build

    loaded = weights.load(network or weights.SHIPPED)
    books = build(out, loaded, positions, depth, jobs=jobs or core_count(), scheduler=scheduler)
    with progress() as display:
        task = display.add_task("Building the book", total=positions)
        for book in books:
            display.update(task, completed=len(book))
    warn(f"wrote book.npz and network.npz in {out}: play the result as trained:dir={out}")
