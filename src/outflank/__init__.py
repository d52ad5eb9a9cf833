"""Play and study Othello and Stratego.

The games load on demand, with `from outflank import othello, stratego`, so that importing this
package alone does not import Numba.
"""

from importlib import import_module
from typing import Any

from outflank.core.errors import BadInput, IllegalMove, OutflankError
from outflank.core.search import Choice, Control, Limit

__all__ = ["BadInput", "Choice", "Control", "IllegalMove", "Limit", "OutflankError"]


def __getattr__(name: str) -> Any:
    if name in ("arena", "envs", "othello", "store", "stratego"):
        return import_module(f"outflank.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("outflank")
    raise AttributeError(f"module 'outflank' has no attribute {name!r}")
