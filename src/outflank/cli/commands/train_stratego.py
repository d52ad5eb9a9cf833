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
        Path | None, typer.Option(help="Learn from the classic armies in this file too.")
    ] = None,
    barrage_setups: Annotated[
        Path | None, typer.Option(help="And from the Barrage armies in this one.")
    ] = None,
    start: Annotated[
        str | None,
        typer.Option("--from", help="Go on from a weights.npz, or from Master's with 'master'."),
    ] = None,
    rate: Annotated[float, typer.Option(help="Multiplies the size of every step.")] = 1.0,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the result.")] = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Learn Master's networks, piece values and armies from games."""
    from outflank.core.concurrency.workers import core_count
    from outflank.stratego import formats
    from outflank.stratego.engine.weights import SHIPPED
    from outflank.stratego.training.run import StrategoRun
    from outflank.stratego.training.setups import armies_to_fit

    if not 0 < rate <= 10:
        raise typer.BadParameter(
            f"it must be above 0 and at most 10, got {rate}", param_hint="--rate"
        )
    human = []
    for army, path, option in (
        ("classic", setups, "--setups"),
        ("barrage", barrage_setups, "--barrage-setups"),
    ):
        records = formats.read(path, warn=warn) if path else ()
        found = armies_to_fit((setup for record in records for setup in record.setups), army)
        if path and not found:
            raise typer.BadParameter(f"it holds too few {army} setups", param_hint=option)
        human += found
    run = StrategoRun(
        folder=out,
        rounds=rounds,
        jobs=jobs or core_count(),
        scheduler=scheduler,
        seed=seed,
        games=games,
        replicas=students,
        human=human,
        start=SHIPPED if start == "master" else Path(start) if start else None,
        rate=rate,
    )
    follow(run, as_json)
