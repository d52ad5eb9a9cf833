"""`outflank othello perft`: count the leaves of the game tree."""

from time import perf_counter
from typing import Annotated

import typer

from outflank.cli.common import Json, print_json, progress
from outflank.cli.groups import othello

MAX_DEPTH = 16
"""This takes about half a day, and each further ply ten times longer."""


@othello.command()
def perft(
    depth: Annotated[int, typer.Argument(min=0, max=MAX_DEPTH, help="Plies. A pass is one.")],
    start: Annotated[str, typer.Option(help="A transcript or a board to count from.")] = "",
    as_json: Json = False,
) -> None:
    """Count the positions DEPTH plies from the start. A finished game counts once."""
    from outflank.core.concurrency.workers import run_search
    from outflank.native.kernels import prepare
    from outflank.othello import Board, rules

    own, other = Board(start).bitboards
    with progress() as display:
        display.add_task("Counting", total=None)
        prepare(rules.perft)
        began = perf_counter()
        (leaves,) = run_search(lambda stop, _: rules.perft(own, other, depth, stop.address))
        seconds = perf_counter() - began
    if as_json:
        print_json({"depth": depth, "leaves": leaves, "seconds": round(seconds, 6)})
    else:
        print(f"Depth {depth}: {leaves:,} leaves in {seconds:.3f} s")
