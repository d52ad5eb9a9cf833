"""Tell whether a player is still the one that played a folder's games."""

import random
from typing import Any

from outflank.arena.play import Entrant
from outflank.core.digests import digest
from outflank.core.external.outside import OutsidePlayer
from outflank.core.game import game_spec
from outflank.core.player import Player
from outflank.core.search import Limit

_PROBE = Limit(nodes=8000)
_PLIES = 120
_EVERY = 5  # odd, so that both sides get to choose


def fingerprint(game: str, entrant: Entrant) -> str:
    """Return text that changes with whatever decides a player's moves."""
    with entrant.create(game, seed=0) as player:
        if isinstance(player, OutsidePlayer):
            return player.fingerprint()
        return digest((player.fingerprint(), signature(game, player)))


def signature(game: str, player: Player[Any, Any]) -> str:
    """Hash what a new built-in player chooses along one random game, and its own limit.

    Our source text would also change with an upgrade that left the player as it was.
    """
    if hasattr(player, "threads"):
        player.threads = 1
    spec, rng = game_spec(game), random.Random(0)
    start = spec.conditions().starts(0, [type(player)])[0]
    played = start.new_game(*(start.ask(player, side) for side in spec.sides))
    found: list[object] = [player.own_limit()]
    for ply in range(_PLIES):
        if played.outcome():
            break
        if ply % _EVERY == 0:
            choice = player.choose(played.view(played.turn), _PROBE)
            # The last digits of a float may differ from one processor to another.
            found.append((str(choice.move), f"{choice.score or 0:.3g}"))
        played.push(rng.choice(sorted(played.legal_moves, key=str)))
    return digest(found)[:16]
