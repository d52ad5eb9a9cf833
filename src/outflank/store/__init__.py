"""The one home of games and setups, played or imported: one SQLite file.

Start at `library`, which is what users call. The server uses `store`, which also holds what is
still hidden in a live game. `schema` has the tables, `migration` upgrades an older file, `imports/`
brings games in, and `index` packs them for the explorer.
"""

from outflank.core.filter import Filter
from outflank.core.review import Quality
from outflank.store.database import default_path
from outflank.store.errors import Conflict, NotFound, StoreError
from outflank.store.library import Library
from outflank.store.saved import Listing, Origin, SavedGame, SavedSetup, Seat, Session, Stint
from outflank.store.store import Store

__all__ = [
    "Conflict",
    "Filter",
    "Library",
    "Listing",
    "NotFound",
    "Origin",
    "Quality",
    "SavedGame",
    "SavedSetup",
    "Seat",
    "Session",
    "Stint",
    "Store",
    "StoreError",
    "default_path",
]
