"""What the store holds: records, the sessions of live games, and setups."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self

from outflank.core.game import game_spec
from outflank.core.record import GameRecord, Result

YOU = "You"
UNNAMED = "Player 1", "Player 2"
UNAIDED = "a game with a friend has no hints, analysis or changes until it ends"


@dataclass(frozen=True, slots=True)
class Seat:
    """Who plays one side."""

    name: str
    player: str | None = None
    """A player spec, or None for a person."""
    time: float | None = None
    """Seconds a move, in place of the player's own depth or effort."""
    invitation: int | None = None
    """The one by which a guest took this seat."""

    @property
    def is_mine(self) -> bool:
        """Whether a person plays it who is not a guest."""
        return self.player is None and self.invitation is None


@dataclass(frozen=True, slots=True)
class TimeControl:
    """Each side's seconds for the game, and those that each move adds."""

    base: float
    increment: float = 0.0

    def __str__(self) -> str:
        """Write it as PGN's `TimeControl` tag does."""
        return f"{self.base:g}+{self.increment:g}"


@dataclass(frozen=True, slots=True)
class Clock:
    """The clock of a live game."""

    control: TimeControl
    left: tuple[float, float]
    """Each side's seconds. A running server knows how much more the mover has used."""
    starts: int
    """The first ply that is timed."""

    def showing(self, side: int, seconds: float) -> Self:
        """Return it with one side's time changed."""
        return replace(self, left=(self.left[0], seconds) if side else (seconds, self.left[1]))


@dataclass(frozen=True, slots=True)
class Session:
    """Who controls each side of a live game now. It ends with the game."""

    seats: tuple[Seat, ...]
    ply: int
    """How many moves of the main line are on the board. The rest were undone, and can be redone."""
    paused: bool = False
    clock: Clock | None = None


@dataclass(frozen=True, slots=True)
class Stint:
    """A seat that made a side's moves here, from one move of the main line until the next stint."""

    side: int
    ply: int
    seat: Seat


class Origin(IntEnum):
    """Where a game came from, which decides whether removing an import takes it along."""

    IMPORTED = 0
    EDITED = 1
    """Imported, and then changed or played on here."""
    PLAYED = 2
    STUDY = 3
    """Variations and comments that a person keeps. It counts as nobody's game."""


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A game in full, its secrets included."""

    record: GameRecord[Any, Any]
    origin: Origin = Origin.IMPORTED
    session: Session | None = None
    stints: tuple[Stint, ...] = ()
    seed: int = 0
    """The secret from which its bots draw their armies and their chances."""
    updated: float = 0.0
    """When it was added, or last moved in, in seconds since 1970."""
    id: int = 0
    revision: int = 0
    """Rises with every save, so that a change made to an older copy is refused."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Who plays each side, or who played it last."""
        if self.session:
            return self.session.seats
        last = len(self.record.moves)
        return tuple(self.seat_at(side, last) or self._named(side) for side in (0, 1))

    def seat_at(self, side: int, ply: int) -> Seat | None:
        """Return who played a side here after `ply` moves, or None if nobody here did."""
        earlier = (it for it in reversed(self.stints) if it.side == side and it.ply <= ply)
        return next((it.seat for it in earlier), None)

    def _named(self, side: int) -> Seat:
        return Seat(self.record.players[side] or UNNAMED[side])

    @property
    def invitation(self) -> int | None:
        """The one by which a guest plays this game, or played it."""
        return next((seat.invitation for seat in self.seats if seat.invitation), None)

    @property
    def invited(self) -> bool:
        """Whether it is being played with a guest now, so that no engine may look at it."""
        return self.session is not None and self.invitation is not None

    def side_of(self, *, guest: bool) -> int | None:
        """Return the guest's side, or else mine. None unless there is just one such."""
        found = [
            side
            for side, seat in enumerate(self.seats)
            if (seat.invitation is not None if guest else seat.is_mine)
        ]
        return found[0] if len(found) == 1 else None

    @property
    def viewer(self) -> int | None:
        """My side, while a bot or a guest still hides something from me. All else is open."""
        if self.session is None or not game_spec(self.record.GAME).hidden_information:
            return None
        return self.side_of(guest=False)

    def visible(self) -> GameRecord[Any, Any]:
        """Return the record as it may be shown or exported now."""
        return self.record if self.viewer is None else self.record.seen_by(self.viewer)


@dataclass(frozen=True, slots=True)
class Listing:
    """A line in the list of games. It holds nothing that is hidden from a player."""

    id: int
    game: str
    players: tuple[str, str]
    result: Result | None
    moves: int
    """As the move list counts them, without passes."""
    event: str
    date: str
    played_here: bool
    updated: float
    opening: str | None = None
    study: bool = False
    """If so, `event` is its name."""

    @property
    def words(self) -> str:
        """The result in words."""
        if self.study:
            return "Study"
        sides = game_spec(self.game).record.SIDES
        return self.result.words(sides) if self.result else "Unfinished"

    def as_json(self) -> dict[str, Any]:
        """Return the form that `--json` prints and the page receives."""
        names = "id", "game", "players", "moves", "event", "date", "played_here", "updated"
        result = describe_result(self.result, game_spec(self.game).record.SIDES)
        return {name: getattr(self, name) for name in names} | {
            "result": result,
            "opening": self.opening,
            "study": self.study,
        }


@dataclass(frozen=True, slots=True)
class SavedSetup:
    """A starting formation that a person has named."""

    id: int
    name: str
    army: str
    line: str


def describe_result(result: Result | None, sides: tuple[str, str]) -> dict[str, Any] | None:
    """Return a result as JSON."""
    if result is None:
        return None
    return {
        "winner": result.winner,
        "reason": result.cause(sides),
        "score": result.score,
        "text": result.words(sides),
    }
