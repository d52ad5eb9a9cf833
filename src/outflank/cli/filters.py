"""The options that choose games, for every command that reads the library."""

from typing import Annotated

import typer

Game = Annotated[str | None, typer.Option("--game", metavar="GAME", help="othello or stratego.")]
Player = Annotated[str, typer.Option(metavar="NAME", help="Whole words of either player's name.")]
Side = Annotated[str | None, typer.Option(help="The colour that --player had, or else you.")]
Result = Annotated[str | None, typer.Option(help="Theirs: win, loss, draw or unfinished.")]
Since = Annotated[int | None, typer.Option(metavar="YEAR", help="The first year.")]
Until = Annotated[int | None, typer.Option(metavar="YEAR", help="The last year.")]
Event = Annotated[str, typer.Option(help="Any part of the event's name.")]
Mine = Annotated[bool, typer.Option("--mine", help="Only games played here, or under your names.")]
