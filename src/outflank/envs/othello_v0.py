"""Othello for PettingZoo, with the actions and planes of `othello.batch`."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from outflank.envs.turns import RENDER_MODES, TurnsEnv
from outflank.othello import Board, Color, Move, batch


class OthelloEnv(TurnsEnv[Board]):
    """`player_0` is Black. A side with no square to play must take the action 64, the pass."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "othello_v0",
        "render_modes": RENDER_MODES,
        "is_parallelizable": False,
    }

    def __init__(self, *, render_mode: str | None = None) -> None:
        planes = spaces.Box(0, 1, (8, 8, batch.PLANES), np.int8)
        super().__init__(planes, batch.ACTIONS, render_mode)

    def _new_game(self, random: np.random.Generator) -> Board:
        return Board()

    def _planes(self, side: int) -> NDArray[np.int8]:
        return batch.observe(self.game, Color(side))

    def _legal(self) -> Iterable[tuple[int, Move]]:
        return ((move.square, move) for move in self.game.legal_moves)


raw_env = OthelloEnv


def env(**options: Any) -> Any:
    """Return an `OthelloEnv` that also checks that its methods are called in order."""
    return OrderEnforcingWrapper(OthelloEnv(**options))
