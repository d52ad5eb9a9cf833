"""`outflank train book` and `people`: make Othello's book, and what is known of people's play."""

from itertools import chain
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from outflank.cli import filters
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


@train.command("people")
def train_people(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Games of Othello.")],
    out: Annotated[Path, typer.Option(help="The folder to write in.")] = Path("runs/people"),
    until: filters.Until = None,
    steps: Annotated[int, typer.Option(min=1, max=10**5, help="Of 256 positions each.")] = 10_000,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the result.")] = 1,
) -> None:
    """Count the openings of Othello games, and fit the model by which the levels err."""
    from outflank.core.filter import Filter
    from outflank.othello import formats
    from outflank.othello.training.imitation import imitate

    games = chain.from_iterable(formats.read(name, warn=warn) for name in files)
    with progress() as display:
        task = display.add_task("Learning from the games", total=steps)
        fitting = imitate(list(Filter(until=until).among(games)), out, steps, seed)
        latest = list(display.track(fitting, steps, task_id=task))[-200:]
    print(f"The model's first choice was played in {fmean(latest):.1%} of the last positions")
    warn(f"wrote statistics.npz and move_model.npz in {out}")
