"""Stratego for PettingZoo, with the actions and planes of `stratego.batch`."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from outflank.envs.turns import RENDER_MODES, TurnsEnv
from outflank.stratego import Game, Move, Rules, Setup, Side, batch
from outflank.stratego.setup import army_counts


class StrategoEnv(TurnsEnv[Game]):
    """`player_0` is Red. Observations and masks are made from the agent's own `View`.

    Each game draws two of `setups`, or else generates two armies of the kind `army`: `classic`,
    `barrage` or `duel`.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "stratego_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        army: str = "classic",
        rules: str | Rules = "isf",
        setups: Iterable[Setup | str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        army_counts(army)  # refuses an unknown one now, rather than at the first reset
        self._army, self._rules = army, Rules.named(rules)
        self._setups = [] if setups is None else batch.playable(setups)
        most_of_a_rank = max(army_counts("classic"))
        planes = spaces.Box(0, most_of_a_rank, (10, 10, batch.PLANES), np.int8)
        super().__init__(planes, batch.ACTIONS, render_mode)

    def _new_game(self, random: np.random.Generator) -> Game:
        red, blue = (
            self._setups[draw % len(self._setups)]
            if self._setups
            else Setup.generate(draw, self._army)
            for draw in random.integers(2**63, size=2).tolist()
        )
        return Game(red, blue, self._rules)

    def _planes(self, side: int) -> NDArray[np.int8]:
        return batch.observe(self.game.view(Side(side)))

    def _legal(self) -> Iterable[tuple[int, Move]]:
        side = self.game.turn
        return ((batch.action_of(move, side), move) for move in self.game.view(side).legal_moves)


raw_env = StrategoEnv


def env(**options: Any) -> Any:
    """Return a `StrategoEnv` that also checks that its methods are called in order."""
    return OrderEnforcingWrapper(StrategoEnv(**options))
