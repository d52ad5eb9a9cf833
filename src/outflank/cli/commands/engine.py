"""`outflank engine`: one of our players behind a protocol, on standard input and output."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

import typer

from outflank.cli.common import Seed
from outflank.cli.groups import root
from outflank.core.game import roster
from outflank.core.search import Limit

MAX_LINE = 100_000
"""Characters. The rest of a longer line is dropped; a whole game with its clocks takes 2,000."""

engine = typer.Typer(help="Play under a GUI or a match manager.", no_args_is_help=True)
root.add_typer(engine, name="engine")

Spec = Annotated[str, typer.Option(metavar="SPEC", help="See `outflank players`.")]
Time = Annotated[float | None, typer.Option(metavar="S", help="At most this many seconds a move.")]


@engine.command()
def nboard(player: Spec = "champion", time: Time = None, seed: Seed = None) -> None:
    """Othello, by version 2 of the NBoard protocol."""
    from outflank.othello.protocols.nboard_engine import serve

    _run(serve, "othello", player, time, seed)


@engine.command()
def gtp(player: Spec = "champion", time: Time = None, seed: Seed = None) -> None:
    """Othello, by version 2 of the Go Text Protocol."""
    from outflank.othello.protocols.gtp_engine import serve

    _run(serve, "othello", player, time, seed)


@engine.command()
def ucc(
    player: Spec = "master",
    time: Time = None,
    seed: Seed = None,
    rules: Annotated[str, typer.Option(metavar="NAME", help="ucc, isf or gravon.")] = "ucc",
) -> None:
    """Stratego, by the protocol of the 2012 UCC contest."""
    from outflank.stratego.protocols.ucc_engine import serve

    _run(partial(serve, rules=rules), "stratego", player, time, seed)


def _run(
    serve: Callable[..., None], game: str, spec: str, time: float | None, seed: int | None
) -> None:
    limit = Limit(time=time)
    with roster(game).create(spec, seed=seed) as player:
        serve(player, limit, _lines(), _say)


def _lines() -> Iterator[str]:
    # Python cannot exit cleanly while another thread waits on `sys.stdin` itself.
    with os.fdopen(os.dup(0), encoding="utf-8-sig", errors="replace") as stream:
        while line := stream.readline(MAX_LINE):
            yield line.strip()
            while line and not line.endswith("\n"):
                line = stream.readline(MAX_LINE)


def _say(text: str) -> None:
    sys.stdout.buffer.write(f"{text}\n".encode())  # as bytes, or Windows would add a return
    sys.stdout.buffer.flush()
