"""What the server needs to know of each game in order to keep it and show it."""

import importlib
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, TypeVar

from outflank.core.errors import BadInput
from outflank.core.files import Catalogue
from outflank.core.game import Game, roster
from outflank.core.search import Choice
from outflank.store import Result, SavedGame, Seat

UNNAMED = "Player 1", "Player 2"

_Game = TypeVar("_Game", bound=Game)


class Table(ABC, Generic[_Game]):
    """One kind of game. The module named after it has one, as `TABLE`."""

    name: str
    sides: tuple[str, str]
    catalogue: Catalogue[Any]

    def new(self, game: _Game, seats: tuple[Seat, ...], seed: int | None = None) -> SavedGame:
        """Return a game, with the moves that it has so far, as the store takes it."""
        moves = tuple(map(str, game.moves))
        return SavedGame(
            game=self.name,
            start=self.start(game),
            seats=seats,
            seed=new_seed() if seed is None else seed,
            moves=moves,
            ply=len(moves),
            result=self.result(game),
        )

    @abstractmethod
    def start(self, game: _Game) -> str:
        """Write down what a game began from."""

    @abstractmethod
    def replay(self, saved: SavedGame) -> _Game:
        """Return the game after `saved.ply` moves."""

    def play(self, game: _Game, move: str) -> None:
        """Make a move, and any after it that leave no choice worth asking for."""
        game.push(move)

    def seek(self, saved: SavedGame, ply: int) -> int:
        """Return where the game comes to rest when it is taken back, or forward, to `ply`."""
        raise BadInput(f"a move in {self.name.title()} cannot be taken back")

    @abstractmethod
    def result(self, game: _Game) -> Result | None:
        """Say how the game has ended, if it has."""

    @abstractmethod
    def draw(self, saved: SavedGame, game: _Game) -> dict[str, Any]:
        """Return all that the page shows of the position, and nothing that it may not."""

    def thought(self, choice: Choice[Any]) -> dict[str, Any]:
        """Return a search's findings, with its score in words as `verdict`."""
        return choice.as_json() | {
            "verdict": "" if choice.score is None else f"{choice.score:+.1f}"
        }

    def has_secrets(self, saved: SavedGame) -> bool:
        """Tell whether the bot knows something that the person must not, until the game ends."""
        return False

    @abstractmethod
    def from_record(self, record: Any) -> SavedGame:
        """Return a game that was read from a file, with people in both seats."""

    @abstractmethod
    def to_record(self, saved: SavedGame, game: _Game) -> Any:
        """Return what may be written to a file."""

    @abstractmethod
    def warm_up(self) -> None:
        """Compile or load the kernels that the other methods call."""

    def tools(self) -> dict[str, Callable[[], object]]:
        """Name what else the page uses, each with a call that compiles it after the players."""
        return {}


def new_seed() -> int:
    """Return a game's secret, from which its bots draw their armies and their chances."""
    return secrets.randbits(62)


@lru_cache(1024)
def people(*names: str) -> tuple[Seat, ...]:
    """Return seats for people, any of whom may have no name."""
    return tuple(Seat(name or unnamed) for name, unnamed in zip(names, UNNAMED, strict=True))


def table(game: str) -> Table[Any]:
    """Return the table for a game's name."""
    return importlib.import_module(f"{__name__}.{roster(game).game.lower()}").TABLE
