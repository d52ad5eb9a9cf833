"""`outflank play`: a game against any player, in the terminal."""

from dataclasses import astuple
from typing import Annotated

import typer

from outflank.cli.common import Seed, open_library
from outflank.cli.groups import root
from outflank.core.errors import BadInput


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
        str | None,
        typer.Option(help="Othello: a transcript or a board. Stratego: your setup, as one line."),
    ] = None,
    army: Annotated[
        str | None,
        typer.Option(
            help="Stratego: classic, barrage or duel. Default: that of --start, or classic."
        ),
    ] = None,
    rules: Annotated[
        str | None, typer.Option(help="Stratego: isf, gravon or ucc. Default: isf.")
    ] = None,
    time: Annotated[float | None, typer.Option(help="The opponent's seconds a move.")] = None,
    resume: Annotated[
        int | None,
        typer.Option(metavar="ID", min=0, max=2**63 - 1, help="Go on with this saved game."),
    ] = None,
    seed: Seed = None,
) -> None:
    """Play in the terminal, saving each move. Type a move, or moves, hint, undo, resign or quit."""
    from outflank.cli.terminal import NewGame, play_new, play_on
    from outflank.core.search import Limit
    from outflank.store import Store

    wanted, store = NewGame(vs, side, start, army, rules), Store(open_library().path)
    if resume is None:
        play_new(store, game, wanted, Limit(time=time), seed)
    elif any((*astuple(wanted), time)):
        raise BadInput("a saved game has its own players, start and rules: give --resume alone")
    else:
        play_on(store, game, resume, seed)
