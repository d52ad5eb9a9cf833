"""Thousands of Stratego games at once, as NumPy arrays.

Squares are numbered as the mover sits, so that one policy plays either side: Blue's square 0 is
j10. An action is `20 * source`, plus the target's file for a move along a row, or plus 10 and the
target's row for a move along a file. Masks and observations depend on no hidden rank.
"""

from collections.abc import Iterable
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outflank.core.arguments import checked
from outflank.core.batches import Step, as_actions, check_size
from outflank.core.errors import BadInput, IllegalMove
from outflank.native.kernels import brief_kernel, inline, kernel
from outflank.native.random import new_generator, random_below
from outflank.native.types import I16, I32, Bools, I8s, I16s, I32s, I64s, Struct, U64s
from outflank.stratego import rules as kernels
from outflank.stratego.game import Game
from outflank.stratego.pieces import Move, Side, decode
from outflank.stratego.rule_sets import Rules
from outflank.stratego.rules import MOST_MOVES, NOBODY, PLAYING, State
from outflank.stratego.setup import Setup
from outflank.stratego.view import View

ACTIONS = 2000

# Planes. OWN, KNOWN and ENEMY_LEFT are twelve each, in the order of `Rank`.
OWN, KNOWN, HIDDEN, MOVED, SHOWN, LAKES, LAST_SOURCE, LAST_TARGET = 0, 12, 24, 25, 26, 27, 28, 29
ENEMY_LEFT, PLANES = 30, 42

_GENERATED_SETUPS = 256
_MAX_LOGGED_MOVES = 2**28

_Logs = Annotated[I32s, "games", "moves"]
_Armies = Annotated[I8s, "setups", 40]
_Planes = Annotated[I8s, PLANES, 100]


def _number_moves() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """Return, for each side, the move code of every action and the action of every move code."""
    source, line = np.divmod(np.arange(ACTIONS), 20)
    target = np.where(line < 10, source - source % 10 + line, 10 * (line - 10) + source % 10)
    codes = np.array([128 * source + target, 128 * (99 - source) + 99 - target], np.int16)
    actions = np.full((2, 128 * 100), NOBODY, np.int16)
    np.put_along_axis(actions, codes, np.arange(ACTIONS), axis=1)
    return codes, actions


_CODE_OF, _ACTION_OF = _number_moves()


class _Choices(Struct):
    """The legal actions of one game, and which two of the batch's setups it began with."""

    red: I32
    blue: I32
    total: I16
    actions: Annotated[I16s, MOST_MOVES]


@checked
def playable(setups: Iterable[Setup | str]) -> list[Setup]:
    """Return the setups that have a move, any two of which must make a game."""
    games = (Game(setup, setup) for setup in setups)
    kept = [game.red for game in games if not game.outcome()]
    if len({setup.counts for setup in kept}) != 1:
        raise BadInput("the setups must be of one kind of army, and not all of them walled in")
    return kept


class Batch:
    """Games that all move together. One that ends starts again at once, with two new armies.

    Armies are drawn from `setups`, or from 256 generated ones of the kind `army`. Every array
    that a method returns is new, and so is safe to keep.
    """

    @checked
    def __init__(
        self,
        size: int,
        *,
        seed: int | None = None,
        army: str = "classic",
        rules: str | Rules = "isf",
        setups: Iterable[Setup | str] | None = None,
    ) -> None:
        self.rules = Rules.named(rules)
        if self.rules.max_moves is None:
            raise BadInput("a batch needs rules with a limit on the number of moves")
        check_size(size, _MAX_LOGGED_MOVES // max(self.rules.max_moves, 4096))
        self._generator = new_generator(seed)
        if setups is None:
            seeds = np.random.default_rng(seed).integers(2**63, size=_GENERATED_SETUPS)
            setups = (Setup.generate(each, army) for each in seeds.tolist())
        self._setups = playable(setups)

        codes = bytearray().join(setup.codes for setup in self._setups)
        self._armies = np.frombuffer(codes, np.int8).reshape(-1, 40)
        self._states: Any = State.array(size)
        self._choices: Any = _Choices.array(size)
        self._logs = np.zeros((size, self.rules.max_moves + 1), np.int32)
        self.rules.apply(self._states[0])
        self._states[1:] = self._states[0]
        self.reset()

    def __len__(self) -> int:
        return len(self._states)

    def reset(self) -> None:
        """Start every game again."""
        self._states["ending"] = kernels.AGREED
        self._prepare()

    def turns(self) -> NDArray[np.int8]:
        """Return the side to move in each game: 0 for Red, 1 for Blue."""
        return (self._states["ply"] & 1).astype(np.int8)

    def masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal, in shape (games, 2000)."""
        masks = np.zeros((len(self), ACTIONS), np.bool_)
        _mark(self._choices, masks)
        return masks

    def observations(self) -> NDArray[np.int8]:
        """Return what the side to move knows, in shape (games, 42, 10, 10)."""
        planes = np.zeros((len(self), PLANES, 100), np.int8)
        _draw_all(self._states, self._logs, planes)
        return planes.reshape(-1, PLANES, 10, 10)

    def random_actions(self) -> NDArray[np.int64]:
        """Return a legal action for each game, each as likely as any other."""
        actions = np.empty(len(self), np.int64)
        _choose(self._choices, self._generator, actions)
        return actions

    def step(self, actions: ArrayLike) -> Step:
        """Play an action in each game, or raise `IllegalMove` and change none."""
        actions, step = as_actions(actions, len(self)), Step.blank(len(self))
        if (index := _step(self._states, self._logs, self._choices, actions, *step)) >= 0:
            raise IllegalMove(f"game {index}: action {actions[index]} is not legal")
        self._prepare()
        return step

    def game(self, index: int) -> Game:
        """Return a copy of one game, with both armies and every move."""
        red, blue = (self._setups[self._choices[index][side]] for side in ("red", "blue"))
        game = Game(red, blue, self.rules)
        entries = self._logs[index, : self._states[index]["ply"]]
        game.extend(map(decode, (entries & kernels.CODE_BITS).tolist()))
        return game

    def _prepare(self) -> None:
        scratch = np.empty(80, np.int8), np.empty(MOST_MOVES, np.int32)
        _prepare(self._states, self._logs, self._choices, self._armies, self._generator, *scratch)


def action_of(move: Move | str, side: Side) -> int:
    """Return the action with which `side` makes a move."""
    if (action := int(_ACTION_OF[Side.parse(side), Move.parse(move).code])) == NOBODY:
        raise IllegalMove(f"{move} is not along a row or a file")
    return action


@checked
def move_of(action: int, side: Side) -> Move:
    """Return the move that an action of `side` stands for."""
    if not 0 <= action < ACTIONS:
        raise IllegalMove(f"an action is 0 to {ACTIONS - 1}, got {action}")
    return decode(int(_CODE_OF[Side.parse(side), action]))


@checked
def observe(view: View) -> NDArray[np.int8]:
    """Return the planes of one view."""
    planes = np.zeros((PLANES, 100), np.int8)
    _draw(view.state, view.log, view.side, planes)
    return planes.reshape(PLANES, 10, 10)


@inline
def _seen_by(side: int, square: int) -> int:
    return 99 - square if side else square


@kernel
def _prepare(
    states: list[State],
    logs: _Logs,
    choices: list[_Choices],
    armies: _Armies,
    generator: U64s,
    ranks: I8s,
    codes: I32s,
) -> None:
    """Replace the games that are over, and list every game's actions."""
    for at in range(len(states)):
        state, log, choice = states[at], logs[at], choices[at]
        if state.ending != PLAYING:
            choice.red = random_below(generator, len(armies))
            choice.blue = random_below(generator, len(armies))
            for place in range(40):
                ranks[place], ranks[40 + place] = (
                    armies[choice.red, place],
                    armies[choice.blue, place],
                )
            kernels.set_up(state, log, ranks)

        # The chasing rule can turn on hidden ranks, so moves are listed as `Game.view` does.
        side = state.ply & 1
        state.hidden = 1 - side
        total = kernels.list_moves(state, log, side, codes)
        state.hidden = NOBODY
        choice.total = total or kernels.list_moves(state, log, side, codes)
        for index in range(choice.total):
            choice.actions[index] = _ACTION_OF[side, codes[index]]


@inline
def _allows(choice: _Choices, action: int) -> bool:
    found = False
    for index in range(choice.total):
        found |= choice.actions[index] == action
    return found


@kernel
def _step(
    states: list[State],
    logs: _Logs,
    choices: list[_Choices],
    actions: I64s,
    rewards: I8s,
    done: Bools,
) -> int:
    """Play every action and return -1, or play none and return the first game with a bad one."""
    for at in range(len(states)):
        if not _allows(choices[at], actions[at]):
            return at
    for at in range(len(states)):
        state = states[at]
        side = state.ply & 1
        kernels.play(state, logs[at], _CODE_OF[side, actions[at]])
        done[at] = state.ending != PLAYING
        rewards[at] = 0 if state.winner == NOBODY else 1 if state.winner == side else -1
    return -1


@kernel
def _mark(choices: list[_Choices], masks: Annotated[Bools, "games", ACTIONS]) -> None:
    for at in range(len(choices)):
        for index in range(choices[at].total):
            masks[at, choices[at].actions[index]] = True


@kernel
def _choose(choices: list[_Choices], generator: U64s, actions: I64s) -> None:
    for at in range(len(choices)):
        actions[at] = choices[at].actions[random_below(generator, choices[at].total)]


@brief_kernel
def _draw(state: State, log: I32s, side: int, planes: _Planes) -> None:
    """Fill in zeroed planes. Of the enemy's ranks it reads only those that have been shown."""
    for piece in range(80):
        if state.square[piece] != NOBODY:
            square, own = _seen_by(side, state.square[piece]), kernels.side_of(piece) == side
            if own or state.shown[piece]:
                planes[(OWN if own else KNOWN) + state.rank[piece], square] = 1
            else:
                planes[HIDDEN, square] = 1
            planes[MOVED, square], planes[SHOWN, square] = state.moved[piece], state.shown[piece]
    for square in kernels.LAKES:
        planes[LAKES, square] = 1
    if state.ply:
        source, target = kernels.ends_of(log[state.ply - 1])
        planes[LAST_SOURCE, _seen_by(side, source)] = 1
        planes[LAST_TARGET, _seen_by(side, target)] = 1
    for rank in range(12):
        planes[ENEMY_LEFT + rank, :] = state.left[1 - side, rank]


@kernel
def _draw_all(
    states: list[State], logs: _Logs, planes: Annotated[I8s, "games", PLANES, 100]
) -> None:
    for at in range(len(states)):
        _draw(states[at], logs[at], states[at].ply & 1, planes[at])
