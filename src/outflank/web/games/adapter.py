"""What the server needs to know of each game in order to play it and show it."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from outflank.core.errors import BadInput
from outflank.core.game import Game, GameSpec, game_spec
from outflank.core.record import GameRecord
from outflank.core.search import Choice
from outflank.store import SavedGame

_Game = TypeVar("_Game", bound=Game)


class Adapter(ABC, Generic[_Game]):
    """One kind of game. The module named after it has one, as `ADAPTER`."""

    spec: GameSpec[_Game]

    @property
    def sides(self) -> list[str]:
        return list(map(str, self.spec.sides))

    @abstractmethod
    def start(self, setups: Sequence[str]) -> _Game:
        """Return a new game, given what each side has set up in secret, if anything."""

    def play(self, game: _Game, move: str) -> Any:
        """Make a move, and return it as the record keeps it."""
        game.push(move)
        return game.moves[-1]

    def forced_move(self, game: _Game) -> Any:
        """Return the move that is not worth asking for, if there is one."""
        return None

    def held_move(self, record: GameRecord[Any, Any], game: _Game) -> Any:
        """Return the move that a bot is held to here, if there is one."""
        return None

    def given(self, record: GameRecord[Any, Any], ply: int) -> int:
        """Return how many moves count as given, now that move `ply` has been added."""
        return min(record.given, ply)

    def check_undo(self) -> None:
        """Refuse to take moves back, if this game does not allow that."""

    def check_playable(self, record: GameRecord[Any, Any], ply: int) -> None:
        """Refuse to play on from a position of a game, if that cannot be done."""
        if ply < len(record.moves):
            self.check_undo()
        elif record.result:
            raise BadInput("the game is over")

    @abstractmethod
    def draw(self, saved: SavedGame, game: _Game, side: int | None = None) -> dict[str, Any]:
        """Return all that the page shows of the position, and nothing that it may not.

        While a game is played on two screens, `side` is the one that this screen plays.
        """

    def search_info(self, choice: Choice[Any]) -> dict[str, Any]:
        """Return a search's findings, with its score in words as `verdict`."""
        return choice.as_json() | {
            "verdict": "" if choice.score is None else f"{choice.score:+.1f}"
        }

    @abstractmethod
    def warm_up(self) -> None:
        """Compile or load the kernels that the other methods call."""

    def tools(self) -> dict[str, Callable[[], object]]:
        """Name what else the page uses, each with a call that compiles it after the players."""
        return {}


def adapter(game: str) -> Adapter[Any]:
    """Return the adapter for a game's name."""
    return importlib.import_module(f"{__package__}.{game_spec(game).name}").ADAPTER
