"""`outflank train stratego`: make Master's weights from self-play."""

from pathlib import Path
from typing import Annotated

import typer

from outflank.cli.commands._training import follow
from outflank.cli.common import Jobs, Json, Scheduler, warn
from outflank.cli.groups import train


@train.command("stratego")
def train_stratego(
    out: Annotated[
        Path, typer.Option(file_okay=False, help="The run's folder, from which it resumes.")
    ] = Path("runs/stratego"),
    rounds: Annotated[int, typer.Option(min=1, max=10_000, help="Of play and learning.")] = 18,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="A replica a round.")] = 2500,
    students: Annotated[int, typer.Option(min=1, max=256, help="Replicas, side by side.")] = 2,
    setups: Annotated[
        Path | None, typer.Option(help="Learn from the armies in this file too.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the result.")] = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Learn Master's networks, piece values and armies from nothing but games."""
    from outflank.core.concurrency.workers import core_count
    from outflank.stratego import formats
    from outflank.stratego.training.league import armies_to_fit
    from outflank.stratego.training.run import StrategoRun

    records = formats.read(setups, warn=warn) if setups else ()
    human = armies_to_fit(setup for record in records for setup in record.setups)
    if setups and not human:
        raise typer.BadParameter("it holds too few classic setups", param_hint="--setups")
    run = StrategoRun(
        folder=out,
        rounds=rounds,
        jobs=jobs or core_count(),
        scheduler=scheduler,
        seed=seed,
        games=games,
        replicas=students,
        human=human,
    )
    follow(run, as_json)
