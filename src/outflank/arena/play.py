"""One game of a match: everything that a worker needs to play it, and what comes back."""

import dataclasses
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter
from typing import Any

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, IllegalMove
from outflank.core.game import Start, game_spec, roster
from outflank.core.player import Player
from outflank.core.program import EngineFault, Resigned
from outflank.core.search import Limit

OUT_OF_TIME = "ran out of time"


@checked
@dataclass(frozen=True, slots=True)
class Entrant:
    """A player in a match, and the limit that it plays under."""

    spec: str | type
    """A spec, or a user's own class."""
    limit: Limit

    def create(self, game: str, **defaults: Any) -> Player[Any, Any]:
        """Build the player. `defaults` fill the options that its spec leaves out."""
        if isinstance(self.spec, str):
            return roster(game).create(self.spec, **defaults)
        return roster(game).classes()["python"](kind=self.spec, seed=defaults.get("seed"))

    def create_if_here(self, game: str) -> Player[Any, Any] | None:
        """Build the player, unless its programs or files are only on a cluster's machines."""
        with suppress(BadInput):
            return self.create(game)
        return None

    def __str__(self) -> str:
        return self.spec if isinstance(self.spec, str) else self.spec.__name__


@dataclass(frozen=True, slots=True)
class Seat:
    """One side of one game."""

    entrant: Entrant
    name: str
    seed: int
    threads: int


@dataclass(frozen=True, slots=True)
class Fixture:
    """A game to be played. With depth or node limits, these fields alone decide its moves."""

    game: str
    number: int
    start: Start
    seats: tuple[Seat, Seat]


@dataclass(frozen=True, slots=True)
class GameResult:
    """A finished game. Each pair of values is in the order of the sides: Black or Red first."""

    game: int
    """Its number, from 1. An odd game and the next one form a pair."""
    players: tuple[str, str]
    points: tuple[float, float]
    """1 for a win, 0.5 for a draw, 0 for a loss."""
    reason: str
    """Why the game ended."""
    fault: bool
    """Whether the loser forfeited."""
    moves: tuple[int, int]
    """How many moves each player chose, which leaves out the opening."""
    seconds: tuple[float, float]
    """How long those took."""
    record: str
    """The whole game, as a transcript or a one-line game. Empty if it never began."""

    def as_json(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(self)}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "GameResult":
        for pair in ("players", "points", "moves", "seconds"):
            fields[pair] = tuple(fields[pair])
        return cls(**fields)


def play(fixture: Fixture) -> GameResult:
    """Play a game between new players. A fault ends it, and loses it for the side to act."""
    spec = game_spec(fixture.game)
    moves, seconds = [0, 0], [0.0, 0.0]
    game = None
    side: Any
    with ExitStack() as stack:
        try:
            players, brought = [], []
            for side, seat in zip(spec.sides, fixture.seats, strict=True):
                player = seat.entrant.create(fixture.game, seed=seat.seed, threads=seat.threads)
                players.append(stack.enter_context(player))
                if player.outside:
                    player.warm_up()
                else:
                    _warm_up(fixture.game, seat.entrant)
                brought.append(fixture.start.ask(player, side))
            game = fixture.start.new_game(*brought)

            limits = [seat.entrant.limit for seat in fixture.seats]
            while (outcome := game.outcome()) is None:
                side = game.turn
                view, began = game.view(side), perf_counter()
                move = players[side].choose(view, limits[side]).move
                seconds[side] += (spent := perf_counter() - began)
                moves[side] += 1
                limits[side] = _charged(limits[side], spent)
                game.push(move)
            winner, reason, fault = outcome.winner, str(outcome), False
        except (EngineFault, IllegalMove) as error:
            winner, fault = 1 - side, not isinstance(error, Resigned)
            what = f"played an illegal move: {error}" if isinstance(error, IllegalMove) else error
            reason = f"{side.name.title()} {what}"

    return GameResult(
        game=fixture.number,
        players=(fixture.seats[0].name, fixture.seats[1].name),
        points=(0.5, 0.5) if winner is None else (1 - winner, int(winner)),
        reason=reason,
        fault=fault,
        moves=(moves[0], moves[1]),
        seconds=(round(seconds[0], 6), round(seconds[1], 6)),
        record="" if game is None else spec.one_line(game),
    )


def _charged(limit: Limit, seconds: float) -> Limit:
    """Return a side's limit for its next move, or forfeit the game if its flag has fallen."""
    if limit.clock is None:
        return limit
    if seconds >= limit.clock:
        raise EngineFault(OUT_OF_TIME)
    return limit.with_clock(limit.clock - seconds + (limit.increment or 0))


@lru_cache(maxsize=256)
def _warm_up(game: str, entrant: Entrant) -> None:
    """Keep compiling off the clock, using a spare player so that no real one's state changes."""
    with entrant.create(game, threads=1) as spare:
        spare.warm_up()
