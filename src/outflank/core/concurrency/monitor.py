"""The base of objects that own a search's memory, which makes them safe to share and to copy."""

import copy
import inspect
import threading
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, Self

from outflank.core.arguments import checked
from outflank.core.errors import OutflankError
from outflank.core.search import REPORTING


class Monitor:
    """An object whose public methods check their arguments, and run one at a time.

    Keep tables, addresses and processes in a `cached_property`, or in a dataclass field with
    `init=False`. A copy or a pickle leaves those behind, and makes its own when it needs them.
    """

    _lock: threading.RLock

    def __new__(cls, *_: Any, **__: Any) -> Self:
        monitor = super().__new__(cls)
        vars(monitor)["_lock"] = threading.RLock()
        return monitor

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name, member in list(vars(cls).items()):
            if inspect.isfunction(member) and not name.startswith("_"):
                setattr(cls, name, _exclusive(checked(member)))

    def __reduce__(self) -> tuple[Any, ...]:
        fields = getattr(self, "__dataclass_fields__", {}).values()
        with self._lock:
            local = {"_lock", *self._cached(), *(each.name for each in fields if not each.init)}
            state = {name: value for name, value in vars(self).items() if name not in local}
            # Even a shallow copy gets its own state, which its own lock guards.
            return Monitor.__new__, (type(self),), copy.deepcopy(state)

    def _cached(self) -> list[str]:
        """Name the cached properties that have been worked out."""
        kind = type(self)
        return [it for it in vars(self) if isinstance(getattr(kind, it, None), cached_property)]


def _exclusive(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def in_turn(self: Monitor, *arguments: Any, **keywords: Any) -> Any:
        # A search waits for its listener, so a listener that waited for the search would hang.
        if not self._lock.acquire(blocking=not REPORTING.get()):
            raise OutflankError("on_report cannot use a player that is searching: give it a copy")
        try:
            return method(self, *arguments, **keywords)
        finally:
            self._lock.release()

    return in_turn
