"""`outflank train stratego`."""

from pathlib import Path
from typing import Annotated

import typer

from outflank.cli import common
from outflank.cli.groups import train


@train.command("stratego")
def train_stratego(
    out: Annotated[
        Path, typer.Option(file_okay=False, help="The run's folder. A run there is resumed.")
    ] = Path("stratego-training"),
    cycles: Annotated[int, typer.Option(min=1, max=100, help="Leagues, each then tuning.")] = 1,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="Games a league.")] = 500,
    trials: Annotated[int, typer.Option(min=0, max=1_000_000, help="Game pairs a tuning.")] = 300,
    nodes: Annotated[int, typer.Option(min=1, max=10**8, help="Positions a move.")] = 500,
    setups: Annotated[
        Path | None, typer.Option(help="Count human habits afresh from this file.")
    ] = None,
    seed: common.Seed = 0,
    jobs: common.Jobs = None,
    scheduler: common.Scheduler = None,
) -> None:
    """Fit Master's belief, tune the evaluation and select armies, by self-play."""
    from outflank.core.workers import core_count
    from outflank.stratego import formats
    from outflank.stratego.training.customs import Customs
    from outflank.stratego.training.run import Course, Run

    if setups:
        records = formats.read(setups, warn=common.warn)
        customs = Customs.count(setup for record in records for setup in record.setups)
    else:
        customs = Customs.load()
    if not customs.counts.any():
        raise typer.BadParameter("it holds too few classic setups", param_hint="--setups")
    course = Course(cycles, games, trials, nodes, seed or 0)
    with common.progress() as progress:
        bar = progress.add_task("Starting", total=course.steps)
        for step in Run(course, out, customs, jobs or core_count(), scheduler).steps():
            progress.update(bar, advance=1, description=step)
    print(common.printable(out / "weights.npz"))
