"""The groups that commands add themselves to."""

from typing import Annotated

import typer

import outflank

root = typer.Typer(
    help="Play and study Othello and Stratego. With no command, opens the page.",
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
)
othello = typer.Typer(help="Analyse, solve and review Othello positions.", no_args_is_help=True)
stratego = typer.Typer(help="Study Stratego armies and games.", no_args_is_help=True)
games = typer.Typer(help="Keep, find and export your games.", no_args_is_help=True)
train = typer.Typer(help="Make an engine's weights from self-play.", no_args_is_help=True)

root.add_typer(games, name="games")
root.add_typer(othello, name="othello")
root.add_typer(stratego, name="stratego")
root.add_typer(train, name="train")

TAKES_BOARD = {"ignore_unknown_options": True}
"""`context_settings` for a command whose INPUT may be a board, which often starts with a dash."""


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"outflank {outflank.__version__}")
        raise typer.Exit


@root.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_print_version)
    ] = False,
) -> None:
    """Take the options that come before a command."""
