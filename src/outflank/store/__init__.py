"""Saved games and setups, in one SQLite file. Serves any game: moves and starts are plain data."""

from outflank.store.database import default_path
from outflank.store.errors import Conflict, NotFound, StoreError
from outflank.store.records import Listing, Result, SavedGame, SavedSetup, Seat
from outflank.store.store import Store

__all__ = [
    "Conflict",
    "Listing",
    "NotFound",
    "Result",
    "SavedGame",
    "SavedSetup",
    "Seat",
    "Store",
    "StoreError",
    "default_path",
]
