"""How my training stands: a card for each position that I have drilled, and a few settings."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from outflank.store import queries
from outflank.store.store import Store


class Card(NamedTuple):
    """When a position comes back."""

    source: int | None
    """The game or study that it was last set from."""
    schedule: dict[str, Any]
    """The scheduler's own state."""


class Progress:
    """Each change is read, made and written in one transaction, so two tabs lose nothing."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def cards(self, game: str, deck: str) -> dict[str, Card]:
        """Return a deck's cards, by the keys of their positions."""
        query = "SELECT position, source, schedule FROM cards WHERE game = ? AND deck = ?"
        with self._store.transaction() as database, self._store.decoding():
            found = database.execute(query, (game, deck))
            return {key: Card(source, json.loads(schedule)) for key, source, schedule in found}

    def change_card(
        self, game: str, deck: str, key: str, change: Callable[[Card | None], Card]
    ) -> Card:
        """Replace a card, or make it, and return the new one."""
        query = "SELECT source, schedule FROM cards WHERE game = ? AND deck = ? AND position = ?"
        with self._store.transaction(write=True) as database:
            found = database.execute(query, (game, deck, key)).fetchone()
            card = change(found and Card(found[0], json.loads(found[1])))
            row = game, deck, key, card.source, json.dumps(card.schedule)
            database.execute("REPLACE INTO cards VALUES (?, ?, ?, ?, ?)", row)
        return card

    def setting(self, name: str) -> Any:
        """Return a setting, or None if it was never made."""
        with self._store.transaction() as database:
            return queries.setting(database, name)

    def change_setting(self, name: str, change: Callable[[Any], Any]) -> Any:
        """Replace a setting, and return its new value."""
        with self._store.transaction(write=True) as database:
            queries.save_setting(database, name, value := change(queries.setting(database, name)))
        return value
