"""A traced search as the algorithm pages of both games receive it."""

from math import isinf
from typing import Any

from outflank.core.trace import Branch

Json = dict[str, Any]


def describe_branch(branch: Branch[Any], children: list[Json]) -> Json:
    """Return a node's move and numbers. An endless bound is null, as JSON has no infinity."""
    alpha, beta = (None if isinf(bound) else bound for bound in (branch.alpha, branch.beta))
    move = None if branch.move is None else str(branch.move)
    return {"move": move, "alpha": alpha, "beta": beta, "score": branch.score, "children": children}
