"""What the Stratego suites share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from outflank.bench import Settings
from outflank.core.search import Choice, Limit

if TYPE_CHECKING:
    from outflank.stratego import Game, Setup, Side
    from outflank.stratego.roster import StrategoPlayer

MASTER = "master:threads=1"


def human_setups(settings: Settings, army: str) -> list["Setup"]:
    """Return the public setups of an army, or none where they are absent."""
    from outflank.stratego import formats

    path = settings.data / "stratego" / f"setups_{army}.txt"
    return [record.setups[0] for record in formats.read(path)] if path.is_file() else []


def play_out(game: "Game", players: Sequence["StrategoPlayer"], limit: Limit) -> list[Choice[Any]]:
    """Have Red's and Blue's players finish a game, and return their choices."""
    choices = []
    while not game.outcome():
        choices.append(players[game.turn].choose(game.view(game.turn), limit))
        game.push(choices[-1].move)
    return choices


def points(game: "Game", side: "Side") -> float:
    """Return what a finished game scored for a side."""
    outcome = game.outcome()
    return 0.5 if outcome is None or outcome.winner is None else float(outcome.winner == side)
