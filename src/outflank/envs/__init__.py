"""PettingZoo environments: `othello_v0.env()` and `stratego_v0.env()`."""

from importlib.util import find_spec

from outflank.core.errors import MissingExtra

if find_spec("pettingzoo") is None:
    raise MissingExtra.named("rl", "A PettingZoo environment")
