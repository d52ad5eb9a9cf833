"""A saved game, opened for one request: what may be seen of it, and what may be done to it."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, Self

from outflank.core.errors import BadInput, IllegalMove
from outflank.store import Conflict, NotFound, Result, SavedGame, Seat, Store, StoreError
from outflank.web.compiler import RULES
from outflank.web.engines import parse_spec
from outflank.web.fields import SeatChoice
from outflank.web.tables import UNNAMED, table
from outflank.web.warmup import WARMUP

YOU = "You"


def take_seats(
    game: str, choices: Sequence[SeatChoice], names: Sequence[str] | None = None
) -> tuple[Seat, ...]:
    """Check who is to play, and name them. People have `names`, if any are given."""
    alone = sum(choice.player is None for choice in choices) == 1
    seats = []
    for choice, name in zip(choices, names or ([YOU, YOU] if alone else UNNAMED), strict=True):
        if choice.player is None:
            seats.append(Seat(name))
            continue
        kind, options = parse_spec(game, choice.player)
        settings = ", ".join(f"{key} {value}".lower() for key, value in options.items())
        title = f"{kind.title} ({settings})" if settings else kind.title
        seats.append(Seat(title, choice.player, choice.time))
    if seats[0].player and seats[0].name == seats[1].name:  # or "Hard wins" would not say which
        sided = zip(table(game).sides, seats, strict=True)
        return tuple(replace(seat, name=f"{side.title()} {seat.name}") for side, seat in sided)
    return tuple(seats)


class Sitting:
    """Every method that changes the game has committed the change when it returns."""

    def __init__(self, store: Store, saved: SavedGame) -> None:
        WARMUP.wait(saved.game, RULES)
        self._store = store
        self.saved = saved
        try:
            self.table = table(saved.game)
            self.game = self.table.replay(saved)
        except BadInput:
            # The rules' own message could name a hidden rank.
            raise StoreError(f"game {saved.id} is damaged in the store {store.path}") from None

    @classmethod
    def open(
        cls, store: Store, game_id: int, revision: int | None = None, *, kind: str | None = None
    ) -> Self:
        """Load a game, which must not have moved on from `revision`, and must be of `kind`."""
        saved = store.load(game_id)
        if kind and kind != saved.game:
            raise NotFound(f"game {game_id} is a game of {saved.game.title()}")
        if revision is not None and revision != saved.revision:
            raise Conflict
        return cls(store, saved)

    @classmethod
    def begin(cls, store: Store, new: SavedGame) -> Self:
        """Add a game to the store, and open it."""
        return cls(store, store.add(new))

    @property
    def result(self) -> Result | None:
        """The result, when the position on the board is the final one."""
        return self.saved.result if self.saved.ply == len(self.saved.moves) else None

    @property
    def secret(self) -> bool:
        return self.table.has_secrets(self.saved)

    def state(self) -> dict[str, Any]:
        """Return the game as the page receives it."""
        saved = self.saved
        return {
            "id": saved.id,
            "game": saved.game,
            "revision": saved.revision,
            "seats": [asdict(seat) for seat in saved.seats],
            "sides": self.table.sides,
            "turn": int(self.game.turn),
            "ply": saved.ply,
            "length": len(saved.moves),
            "result": self.result and asdict(self.result),
            "board": self.table.draw(saved, self.game),
        }

    def at(self, ply: int | None) -> "Sitting":
        """Return the game as it stood after `ply` moves, to look at."""
        if ply is None or ply == self.saved.ply:
            return self
        if ply > len(self.saved.moves):
            raise BadInput(f"the game has only {len(self.saved.moves)} moves")
        return Sitting(self._store, replace(self.saved, ply=ply))

    def mover(self, *, bot: bool) -> Seat:
        """Return the seat to move, which must be a bot's or must be a person's."""
        if self.result:
            raise IllegalMove("the game is over")
        seat = self.saved.seats[self.game.turn]
        if (seat.player is not None) != bot:
            raise IllegalMove("it is a person's turn" if bot else f"it is {seat.name}'s turn")
        return seat

    def play(self, move: str) -> None:
        """Make a move, in place of any that were undone."""
        self.table.play(self.game, move)
        before = self.saved
        moves = before.moves[: before.ply] + tuple(map(str, self.game.moves[before.ply :]))
        after = replace(before, moves=moves, ply=len(moves), result=self.table.result(self.game))
        after = replace(after, details={})  # they were said of other moves
        # A finished game is a record: another line from the middle of it is a new game.
        self.saved = self._store.add(after) if before.result else self._store.save(after)

    def seek(self, ply: int) -> None:
        """Undo or redo moves, until `ply` of them are on the board."""
        target = self.at(self.table.seek(self.saved, ply))
        self.saved, self.game = self._store.save(target.saved), target.game

    def reseat(self, choices: Sequence[SeatChoice]) -> None:
        """Change who plays."""
        seats = self.saved.seats
        same = all(
            (a.player is None) == (b.player is None) for a, b in zip(seats, choices, strict=True)
        )
        if self.secret and not same:
            raise BadInput("sides cannot change hands while an army is hidden")
        names = [seat.name for seat in seats] if same else None
        seats = take_seats(self.saved.game, choices, names)
        self.saved = self._store.save(replace(self.saved, seats=seats))

    def resign(self) -> None:
        """Give up for the person: the one to move, if there are two."""
        people = [side for side, seat in enumerate(self.saved.seats) if seat.player is None]
        if self.saved.result or not people:
            raise BadInput("the game is over" if people else "no person is playing this game")
        loser = int(self.game.turn) if len(people) == 2 else people[0]
        result = Result(1 - loser, f"{self.table.sides[loser].title()} resigned")
        moves = self.saved.moves[: self.saved.ply]
        self.saved = self._store.save(replace(self.saved, moves=moves, result=result))
