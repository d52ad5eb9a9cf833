"""`outflank play`: a game against any player, in the terminal."""

from typing import Annotated

import typer

from outflank.cli.common import Seed
from outflank.cli.groups import root


@root.command()
def play(
    game: Annotated[str, typer.Argument(help="othello or stratego.")],
    vs: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="See `outflank players`. Default: alphabeta, or medium."),
    ] = None,
    side: Annotated[
        str | None, typer.Option(help="Yours: black or white, red or blue. Default: the first.")
    ] = None,
    start: Annotated[
        str,
        typer.Option(help="Othello: a transcript or a board. Stratego: your setup, as one line."),
    ] = "",
    time: Annotated[float | None, typer.Option(help="The opponent's seconds a move.")] = None,
    seed: Seed = None,
) -> None:
    """Play in the terminal. Type a move, or moves, hint, undo or quit."""
    from outflank.cli.terminal import play_in_terminal
    from outflank.core.search import Limit

    play_in_terminal(game, vs, side, start, Limit(time=time), seed)
