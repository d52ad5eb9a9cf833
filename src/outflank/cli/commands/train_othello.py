"""`outflank train othello`: make the champion's network and book from self-play."""

from pathlib import Path
from typing import Annotated

import typer

from outflank.cli.commands._training import follow
from outflank.cli.common import Jobs, Json, Scheduler
from outflank.cli.groups import train


@train.command("othello")
def train_othello(
    out: Annotated[Path, typer.Option(help="The run's folder, from which it resumes.")] = Path(
        "runs/othello"
    ),
    rounds: Annotated[int, typer.Option(min=1, max=99, help="Of play and fitting.")] = 12,
    games: Annotated[int, typer.Option(min=4, max=10**7, help="In a full round.")] = 40_000,
    book: Annotated[int, typer.Option(min=1, max=10**6, help="Positions in the book.")] = 400,
    origin: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="NETWORK", help="Go on from a network.npz, or from `shipped`."
        ),
    ] = None,
    starts: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Start most games from positions of these. Repeatable."),
    ] = None,
    depth: Annotated[
        int | None, typer.Option(min=1, max=20, help="Of the searches that label positions.")
    ] = None,
    solve_from: Annotated[
        int | None, typer.Option(min=1, max=22, help="The most empties that are labelled exactly.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the result.")] = 1,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: Json = False,
) -> None:
    """Learn an evaluation by self-play, then build an opening book with it."""
    from outflank.core.concurrency.workers import core_count
    from outflank.othello.champion.weights import SHIPPED
    from outflank.othello.training.run import OthelloRun

    run = OthelloRun(
        folder=out,
        rounds=rounds,
        jobs=jobs or core_count(),
        scheduler=scheduler,
        seed=seed,
        games=games,
        book_size=book,
        origin=None if origin is None else SHIPPED if origin == "shipped" else Path(origin),
        starts=starts or (),
        depth=depth,
        solve_from=solve_from,
    )
    follow(run, as_json)
