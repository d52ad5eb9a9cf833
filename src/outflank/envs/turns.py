"""Any game of two sides that take turns, as a PettingZoo environment."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from outflank.core.errors import BadInput, IllegalMove
from outflank.core.game import Game

AnyGame = TypeVar("AnyGame", bound=Game)

RENDER_MODES = ["ansi", "human"]


class TurnsEnv(AECEnv, ABC, Generic[AnyGame]):  # type: ignore[misc]
    """`player_0` moves first. The winner gets 1 and the loser -1, when the game ends.

    An observation holds `observation`, with its planes last, and `action_mask`. An action outside
    the mask raises `IllegalMove` and changes nothing.
    """

    game: AnyGame

    def __init__(self, planes: spaces.Box, actions: int, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise BadInput(f"render_mode is one of {RENDER_MODES} or None, got {render_mode!r}")
        self.render_mode, self._actions = render_mode, actions
        self.possible_agents = ["player_0", "player_1"]
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        mask = spaces.Box(0, 1, (actions,), np.int8)
        self.observation_spaces = {
            agent: spaces.Dict(observation=planes, action_mask=mask)
            for agent in self.possible_agents
        }
        self._random = np.random.default_rng()

    @abstractmethod
    def _new_game(self, random: np.random.Generator) -> AnyGame: ...

    @abstractmethod
    def _planes(self, side: int) -> NDArray[np.int8]:
        """Return what `side` knows, planes first."""

    @abstractmethod
    def _legal(self) -> Iterable[tuple[int, Any]]:
        """Yield each action of the side to move, with its move."""

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.game = self._new_game(self._random)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        side, mask = self.possible_agents.index(agent), np.zeros(self._actions, np.int8)
        if side == self.game.turn:
            mask[list(self._moves)] = 1
        return {"observation": self._planes(side).transpose(1, 2, 0).copy(), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or operator.index(action) not in self._moves:
            raise IllegalMove(f"action {action} is not legal for {self.agent_selection}")
        self.game.push(self._moves[operator.index(action)])
        self._begin_turn()

    def render(self) -> str | None:
        """Draw the whole game for an onlooker: `ansi` returns the text, and `human` prints it."""
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin_turn(self) -> None:
        self.agent_selection = self.possible_agents[self.game.turn]
        self._moves = dict(self._legal())
        if outcome := self.game.outcome():
            for side, agent in enumerate(self.agents):
                self.terminations[agent] = True
                if outcome.winner is not None:
                    self.rewards[agent] = 1 if side == outcome.winner else -1
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
