"""Quick reviews of many games, on one thread that gives way to any bot that is thinking."""

import threading
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from outflank.core.errors import OutflankError
from outflank.core.game import roster
from outflank.core.review import Quality
from outflank.store import Library, NotFound, StoreError
from outflank.web.jobs import searches
from outflank.web.jobs.searches import MOVES, Search
from outflank.web.jobs.warmup import POLL_SECONDS, WARMUP

_LANE = ThreadPoolExecutor(1, "reviews")


class ReviewQueue:
    """Each review is kept as it ends, so a queue that is dropped loses only the one in hand."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: deque[tuple[str, int]] = deque()
        self._working = False
        self._failure: str | None = None

    def replace(self, library: Library, game: str, ids: Iterable[int]) -> str | None:
        """Review these in place of any that are waiting. If the last lot failed, just say why."""
        with self._lock:
            failure, self._failure = self._failure, None
            self._waiting = deque(() if failure else ((game, it) for it in ids))
            if self._waiting and not self._working:
                self._working = True
                searches.detach(lambda search: self._work(library, search), _LANE)
        return failure

    def _work(self, library: Library, search: Search) -> None:
        while True:
            with self._lock:
                self._working = bool(self._waiting)
                if not self._working:
                    return
                game, game_id = self._waiting.popleft()
            try:
                with suppress(NotFound):
                    _review(library, game, game_id, search)
            except Exception as error:
                with self._lock:
                    self._working, self._failure = (
                        False,
                        f"game {game_id} was not reviewed: {error}",
                    )
                if isinstance(error, OutflankError):
                    return
                raise


def _review(library: Library, game: str, game_id: int, search: Search) -> None:
    def give_way(_verdict: object = None) -> None:
        while searches.is_busy(MOVES) and not search.cancelled:
            time.sleep(POLL_SECONDS)

    WARMUP.wait(game, roster(game).analyst, search.check)
    give_way()
    library.review(game_id, Quality.QUICK, threads=1, control=search, on_verdict=give_way)
    search.check()
    if not library.reviews([game_id]) and library.listings([game_id]):
        raise StoreError(f"the store {library.path} is full or read-only, so it keeps no review")


REVIEWS = ReviewQueue()
