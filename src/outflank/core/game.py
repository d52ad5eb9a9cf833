"""What the arena, the store and the terminal need of any game, and the registry of games."""

import importlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar

from outflank.core.errors import BadInput, excerpt
from outflank.core.review import Quality, Review, Verdict
from outflank.core.roster import Roster
from outflank.core.search import Control

if TYPE_CHECKING:
    from outflank.core.files import Catalogue, Source
    from outflank.core.record import GameRecord, Result

GAMES = ("othello", "stratego")

_Game = TypeVar("_Game", bound="Game")


class Outcome(Protocol):
    """How a game ended."""

    @property
    def winner(self) -> int | None:
        """The side that won, or None for a draw."""

    @property
    def result(self) -> "Result": ...


class Game(Protocol):
    """A game in progress. Sides are enums whose values are 0, who moves first, and 1."""

    @property
    def turn(self) -> int: ...

    @property
    def legal_moves(self) -> Sequence[Any]: ...

    @property
    def moves(self) -> Sequence[Any]:
        """The moves played so far. `str(move)` is a form that `push` reads."""

    def push(self, move: Any) -> object:
        """Play a move, or raise `IllegalMove` and change nothing."""

    def pop(self) -> Any:
        """Take back the last move and return it."""

    def outcome(self) -> Outcome | None: ...

    def view(self, side: Any) -> Any:
        """Return what `side` may know, which is what its player is handed."""

    def copy(self) -> Self: ...


class Start(Protocol):
    """How both games of a pair begin, in a match."""

    def ask(self, player: Any, side: Any) -> Any:
        """Return what the player brings to the game, such as an army."""

    def new_game(self, first: Any, second: Any, /) -> Game:
        """Set up the game, given what each side brought."""

    def record(self, text: str, /) -> "GameRecord[Any, Any]":
        """Return a game from this start, given its `one_line`. Its result is any that it shows."""


class Conditions(Protocol):
    """A dataclass whose fields are the options that a match of one game takes."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def starts(self, seed: int, players: Sequence[Any]) -> Sequence[Start]:
        """Return a start for each round, given the classes of the players."""


@dataclass(frozen=True, kw_only=True)
class GameSpec(Generic[_Game]):
    """The parts of one game. Its package has one, as `spec.SPEC`."""

    name: str
    sides: tuple[IntEnum, IntEnum]
    """The side that moves first, then the other."""
    hidden_information: bool
    """Whether a side knows less than all, until the game ends."""
    roster: Roster[Any]
    record: "type[GameRecord[Any, Any]]"
    formats: "Catalogue[Any]"
    conditions: type[Conditions]
    one_line: Callable[[_Game], str]
    """Writes a game as a match's journal keeps it."""
    games_file: str
    """The name of the file in which a match leaves its games."""
    verdict: type[Verdict[Any]]
    judge: Callable[[Any, Quality, int | None, Control | None], Iterator[Any]]
    """Yields a verdict on each move of a record, in any order, on some number of threads."""
    opening_name: Callable[[str, bytes], str | None] = lambda start, moves: None
    """Names the opening of a game, given its start and its moves as they are stored."""


def game_spec(game: str) -> GameSpec[Any]:
    """Return a game's parts, given its name as a user typed it."""
    if not isinstance(game, str) or game.lower() not in GAMES:
        raise BadInput(f"unknown game {excerpt(game)}: choose from {', '.join(GAMES)}")
    return importlib.import_module(f"outflank.{game.lower()}.spec").SPEC


def spec_of(source: "Source") -> GameSpec[Any]:
    """Return the game that a file holds, by its content or else its name, and leave it unread."""
    specs = [game_spec(game) for game in GAMES]
    resembled = [spec for spec in specs if spec.formats.recognise(source.head)]
    if len(resembled) > 1:  # moves such as 6. b5 f2 can look like an army, and B6 like a move
        # If none reads it, the likeliest should say why. Stratego's signs are the surer ones.
        resembled.reverse()
        resembled.sort(key=lambda spec: spec.formats.is_plain(source.head))
        return next((spec for spec in resembled if spec.formats.reads(source)), resembled[0])
    by_name = (spec for spec in specs if spec.formats.by_suffix(source.name))
    return resembled[0] if resembled else next(by_name, specs[0])


def roster(game: str) -> Roster[Any]:
    """Return the players of a game."""
    return game_spec(game).roster


def review(
    record: "GameRecord[Any, Any]",
    quality: Quality = Quality.FULL,
    *,
    threads: int | None = None,
    control: Control | None = None,
    on_verdict: Callable[[Any], object] = lambda verdict: None,
) -> Review | None:
    """Review a record's main line, in either game. Return None if the control cancels that."""
    verdicts = []
    for verdict in game_spec(record.GAME).judge(record, quality, threads, control):
        on_verdict(verdict)
        verdicts.append(verdict)
    if control and control.cancelled:
        return None
    return Review(quality, tuple(sorted(verdicts, key=lambda verdict: verdict.ply)))
