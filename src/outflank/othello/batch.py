"""Thousands of Othello games at once, as NumPy arrays.

An action is a square, from 0 for a1 to 63 for h8, or 64 for the pass.
"""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike, NDArray

from outflank.core.arguments import checked
from outflank.core.batches import Step, as_actions, check_size
from outflank.core.errors import IllegalMove
from outflank.native.intrinsics import pointer
from outflank.native.kernels import inline, kernel
from outflank.native.random import new_generator
from outflank.native.types import U64, Bools, I8s, I64s, U64s, int64, uint64
from outflank.othello.bitboards import random_square
from outflank.othello.board import Board
from outflank.othello.notation import BLACK, Color
from outflank.othello.rules import EMPTY, ONE, PASS_SQUARE, bit, final_score, legal_moves, play

ACTIONS = 65
PLANES = 2
"""The observer's discs, then its opponent's."""
MAX_GAMES = 2**22

# A game is a row of words. _MUST_PASS follows _LEGAL so that its lowest bit is the mask's bit 64.
_OWN, _OTHER, _LEGAL, _MUST_PASS, _TURN = range(5)
_Games = Annotated[U64s, "games", "words"]
_BITS_OF_BYTE = (np.arange(256)[:, np.newaxis] >> np.arange(8) & 1).astype(np.int8)


class Batch:
    """Games that all move together. One that ends starts again at once, from `start`.

    Every array that a method returns is new, and so is safe to keep.
    """

    @checked
    def __init__(self, size: int, *, seed: int | None = None, start: Board | None = None) -> None:
        check_size(size, MAX_GAMES)
        start = start or Board()
        start.require_moves()
        self._start = _row(start, start.turn)
        self._games = np.tile(self._start, (size, 1))
        self._generator = new_generator(seed)

    def __len__(self) -> int:
        return len(self._games)

    def reset(self) -> None:
        """Start every game again."""
        self._games[:] = self._start

    def turns(self) -> NDArray[np.int8]:
        """Return the side to move in each game: 0 for Black, 1 for White."""
        return self._games[:, _TURN].astype(np.int8)

    def masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal, in shape (games, 65)."""
        return _bits(self._games, _LEGAL, ACTIONS).view(np.bool_)

    def observations(self) -> NDArray[np.int8]:
        """Return the mover's discs and its opponent's, in shape (games, 2, 8, 8)."""
        return _planes(self._games)

    def random_actions(self) -> NDArray[np.int64]:
        """Return a legal action for each game, each as likely as any other."""
        actions = np.empty(len(self), np.int64)
        _choose(self._games, self._generator, actions)
        return actions

    def step(self, actions: ArrayLike) -> Step:
        """Play an action in each game, or raise `IllegalMove` and change none."""
        actions, step = as_actions(actions, len(self)), Step.blank(len(self))
        if (index := _step(self._games, self._start, actions, *step)) >= 0:
            raise IllegalMove(f"game {index}: action {actions[index]} is not legal")
        return step

    def board(self, index: int) -> Board:
        """Return the position of one game."""
        own, other, *_, turn = self._games[index].tolist()
        return Board.from_discs(*((own, other) if turn == BLACK else (other, own)), Color(turn))


def observe(board: Board, side: Color) -> NDArray[np.int8]:
    """Return the planes of one board as `side` sees it."""
    return _planes(_row(board, side)[np.newaxis])[0]


def _row(board: Board, side: Color) -> U64s:
    discs = (board.black, board.white) if side == BLACK else (board.white, board.black)
    legal = sum(1 << move.square for move in board.legal_moves)
    return np.array([*discs, legal % 2**64, legal >> 64, side], np.uint64)


def _planes(games: _Games) -> NDArray[np.int8]:
    return _bits(games, _OWN, 64 * PLANES).reshape(-1, PLANES, 8, 8)


def _bits(games: _Games, word: int, count: int) -> NDArray[np.int8]:
    """Return `count` bits of each game, starting with the lowest of `word`."""
    bits = np.empty((len(games), count), np.int8)
    _spread(games, word, bits)
    return bits


@kernel
def _spread(games: _Games, word: int, bits: Annotated[I8s, "games", "bits"]) -> None:
    whole, rest = divmod(bits.shape[1], 64)
    for at in range(len(games)):
        for index in range(whole):
            value, place = games[at, word + index], pointer(bits, at * bits.shape[1] + 64 * index)
            for first in range(0, 64, 8):
                eight = pointer(_BITS_OF_BYTE, 8 * int64(value >> uint64(first) & uint64(255)))
                for one in range(8):  # compiles to a single copy
                    place[first + one] = eight[one]
        for one in range(rest):
            bits[at, 64 * whole + one] = games[at, word + whole] >> uint64(one) & ONE


@inline
def _allows(legal: U64, action: int) -> bool:
    if action == PASS_SQUARE:
        return legal == EMPTY
    return 0 <= action < PASS_SQUARE and legal & bit(action) != EMPTY


@kernel
def _step(games: _Games, start: U64s, actions: I64s, rewards: I8s, done: Bools) -> int:
    """Play every action and return -1, or play none and return the first game with a bad one."""
    for at in range(len(games)):
        if not _allows(games[at, _LEGAL], actions[at]):
            return at
    for at in range(len(games)):
        own, other, action = games[at, _OWN], games[at, _OTHER], actions[at]
        own, other = (other, own) if action == PASS_SQUARE else play(own, other, action)
        legal = legal_moves(own, other)
        if legal == EMPTY and legal_moves(other, own) == EMPTY:
            rewards[at], done[at] = np.sign(final_score(other, own)), True
            for word in range(len(start)):
                games[at, word] = start[word]
        else:
            games[at, _OWN], games[at, _OTHER], games[at, _LEGAL] = own, other, legal
            games[at, _MUST_PASS] = uint64(legal == EMPTY)
            games[at, _TURN] ^= ONE
    return -1


@kernel
def _choose(games: _Games, generator: U64s, actions: I64s) -> None:
    for at in range(len(games)):
        legal = games[at, _LEGAL]
        actions[at] = random_square(legal, generator) if legal else PASS_SQUARE
