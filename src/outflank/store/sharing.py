"""What other people have been given: invitations to a seat, and read-only links to a game."""

import json
import secrets
import sqlite3
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from outflank.store import rows
from outflank.store.errors import NotFound
from outflank.store.saved import SavedGame, TimeControl
from outflank.store.store import Store


def new_secret() -> str:
    """Return 128 random bits, fit for an address."""
    return secrets.token_urlsafe(16)


@dataclass(frozen=True, slots=True, kw_only=True)
class Invitation:
    """One guest's seat, in a game and its rematches. It holds both armies until a game starts."""

    game: str
    host: str
    """The name under which I play."""
    host_side: int
    control: TimeControl | None = None
    army: str = "classic"
    guest: str = ""
    seat: str | None = None
    """A hash of the secret with which the guest took the seat. None until then."""
    setups: dict[int, str] = field(default_factory=dict)
    """The armies that are ready for the next game, by side."""
    games: tuple[int, ...] = ()
    started: bool = False
    """Whether the last of `games` is the present one. If not, the next is being prepared."""
    draws: dict[int, int] = field(default_factory=dict)
    """The sides that have offered a draw in the present game, and after how many moves."""
    rematch: tuple[int, ...] = ()
    """The sides that want another game."""
    id: int = 0
    secret: str = field(default_factory=new_secret)

    @property
    def present(self) -> int | None:
        """The id of the game that is being played, or has just been."""
        return self.games[-1] if self.started else None

    def side_of(self, *, guest: bool) -> int:
        """Return the guest's side, or else mine."""
        return self.host_side ^ guest


class Invitations:
    """The invitations in a store."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, new: Invitation) -> Invitation:
        """Save one, and return it with its id."""
        with self._store.transaction(write=True) as database:
            insert = "INSERT INTO invitations VALUES (NULL, ?, ?)"
            return replace(
                new, id=database.execute(insert, (new.secret, _text(new))).lastrowid or 0
            )

    def load(self, invitation_id: int) -> Invitation:
        """Return one, or raise `NotFound`."""
        with self._store.transaction() as database:
            return self._one(database, invitation_id)

    def opened_by(self, secret: str) -> Invitation | None:
        """Return the one whose link has this secret."""
        with self._store.transaction() as database:
            return next(iter(self._select(database, "secret = ?", secret)), None)

    def all(self) -> list[Invitation]:
        """List them, the newest first."""
        with self._store.transaction() as database:
            return self._select(database, "1 ORDER BY id DESC")

    def update(
        self,
        invitation_id: int,
        change: Callable[[Invitation], Invitation],
        next_game: Callable[[Invitation], SavedGame | None] = lambda changed: None,
    ) -> Invitation:
        """Change one, and start the game that `next_game` then makes, in one transaction."""
        with self._store.transaction(write=True) as database:
            changed = change(self._one(database, invitation_id))
            if new := next_game(changed):
                games = *changed.games, rows.add(database, new).id
                changed = replace(changed, games=games, started=True, setups={})
            update = "UPDATE invitations SET state = ? WHERE id = ?"
            database.execute(update, (_text(changed), invitation_id))
        return changed

    def delete(self, invitation_id: int) -> None:
        """Forget one, if there is one, so that its secrets open nothing."""
        with self._store.transaction(write=True) as database:
            database.execute("DELETE FROM invitations WHERE id = ?", (invitation_id,))

    def _one(self, database: sqlite3.Connection, invitation_id: int) -> Invitation:
        if found := self._select(database, "id = ?", invitation_id):
            return found[0]
        raise NotFound("this invitation has been revoked, or never existed")

    def _select(
        self, database: sqlite3.Connection, condition: str, *values: object
    ) -> list[Invitation]:
        found = database.execute(f"SELECT * FROM invitations WHERE {condition}", values).fetchall()
        with self._store.decoding():
            return [_invitation(number, secret, json.loads(it)) for number, secret, it in found]


class Links:
    """The read-only links in a store. A game or a study has at most one."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, game_id: int) -> str:
        """Return the secret of a game's link, which is made if it has none."""
        with self._store.transaction(write=True) as database:
            database.execute("INSERT OR IGNORE INTO links VALUES (?, ?)", (game_id, new_secret()))
            query = "SELECT secret FROM links WHERE game = ?"
            return database.execute(query, (game_id,)).fetchone()[0]

    def opened_by(self, secret: str) -> int | None:
        """Return the id of the game whose link has this secret."""
        with self._store.transaction() as database:
            found = database.execute(
                "SELECT game FROM links WHERE secret = ?", (secret,)
            ).fetchone()
        return found[0] if found else None

    def all(self) -> dict[int, str]:
        """Return the secrets by the ids of their games, the newest game first."""
        with self._store.transaction() as database:
            return dict(database.execute("SELECT game, secret FROM links ORDER BY game DESC"))

    def delete(self, game_id: int) -> None:
        """Forget a game's link, if it has one."""
        with self._store.transaction(write=True) as database:
            database.execute("DELETE FROM links WHERE game = ?", (game_id,))


def _text(invitation: Invitation) -> str:
    state = asdict(invitation)
    del state["id"], state["secret"]
    return json.dumps(state)


def _invitation(number: int, secret: str, state: dict[str, Any]) -> Invitation:
    state["control"] = state["control"] and TimeControl(**state["control"])
    for name in ("setups", "draws"):
        state[name] = {int(side): it for side, it in state[name].items()}
    for name in ("games", "rematch"):
        state[name] = tuple(state[name])
    return Invitation(id=number, secret=secret, **state)
