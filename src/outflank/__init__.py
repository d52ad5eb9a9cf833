"""Play and study Othello and Stratego.

The games load on demand, with `from outflank import othello, stratego`, so that importing this
package alone does not import Numba.
"""

from outflank.core.errors import BadInput, IllegalMove, OutflankError
from outflank.core.search import Choice, Control, Limit

__all__ = ["BadInput", "Choice", "Control", "IllegalMove", "Limit", "OutflankError"]
