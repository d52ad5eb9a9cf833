"""A whole game of Stratego, as a referee knows it."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, IllegalMove
from outflank.stratego import rules as kernels
from outflank.stratego.diagram import Diagram
from outflank.stratego.pieces import Move, Side, decode
from outflank.stratego.position import Position
from outflank.stratego.rule_sets import Ending, Outcome, Rules
from outflank.stratego.setup import Setup
from outflank.stratego.view import View


class Game(Position):
    """A game between two setups, under `isf`, `gravon`, `ucc` or any other `Rules`.

    Players are never handed one: they get `view(side)`.
    """

    example = "Game(red, blue)"

    start: tuple[Setup, Setup] | Diagram

    @checked
    def __init__(self, red: Setup | str, blue: Setup | str, rules: str | Rules = "isf") -> None:
        red, blue = (it if isinstance(it, Setup) else Setup.parse(it) for it in (red, blue))
        self.start = red, blue
        armies = red.army, blue.army
        if armies[0] != armies[1] and "custom" not in armies:
            raise BadInput("Red has a {} army and Blue a {} one: they must match".format(*armies))
        self._set_up(red.codes + blue.codes, rules)

    @classmethod
    def from_diagram(cls, diagram: Diagram | str, rules: str | Rules = "isf") -> Self:
        """Start from any position. If it has unknown ranks, the game can only be looked at."""
        game = cls.__new__(cls)
        game.start = diagram if isinstance(diagram, Diagram) else Diagram.parse(diagram)
        game.rules, game._lost = Rules.named(rules), game.start.captured
        game._load(bytes(kernels.State.dtype.itemsize), None)
        game.rules.apply(game.state)
        game.log = game.start.set_up(game.state)
        game._first = int(game.state["ply"])
        return game

    @property
    def setups(self) -> tuple[Setup, Setup]:
        """Red's and Blue's, so that a `Side` indexes them."""
        if isinstance(self.start, Diagram):
            raise BadInput("this game starts from a position, not from two known armies")
        return self.start

    @property
    def red(self) -> Setup:
        return self.setups[0]

    @property
    def blue(self) -> Setup:
        return self.setups[1]

    @property
    def playable(self) -> bool:
        """Whether every rank is known."""
        return not (isinstance(self.start, Diagram) and any(self.start.unknown))

    def push(self, move: str | Move) -> None:
        """Play a move, or raise `IllegalMove`, saying why, and change nothing."""
        if not self.playable:
            raise IllegalMove("this game cannot be played on: some of its ranks are unknown")
        code = self._check(move).code
        kernels.play(self.state, self.log, code)

    def replay(self, codes: ArrayLike) -> None:
        """Play a record's moves, by their `Move.code`. None may need a rank that is unknown."""
        codes = np.asarray(codes, np.int32)
        if self.state["ply"] + len(codes) > len(self.log):
            self.log = np.concatenate([self.log, self.log, codes])
        played = 0
        if self.playable:
            played = kernels.replay(self.state, self.log, codes)
        for move in map(decode, codes[played:].tolist()):
            try:
                self._check_known(self._check(move))
            except IllegalMove as error:
                raise IllegalMove(f"move {self.ply + 1}: {error}") from None
            kernels.play(self.state, self.log, move.code)

    def _check_known(self, move: Move) -> None:
        """Refuse a move that would show a rank which nobody wrote down."""
        board, ranks = self.state["board"], self.state["rank"]
        pieces = [board[end] for end in move if board[end] != kernels.NOBODY]
        shows = len(pieces) > 1 or kernels.APART[move] > 1
        if shows and kernels.UNKNOWN in ranks[pieces]:
            raise IllegalMove(f"{move} would show a rank that is unknown")

    @checked
    def extend(self, moves: Iterable[str | Move]) -> None:
        """Play several moves. An illegal one is reported by its number, and changes nothing."""
        trial = self.copy()
        for move in moves.split() if isinstance(moves, str) else moves:
            try:
                trial.push(move)
            except IllegalMove as error:
                raise IllegalMove(f"move {trial.ply + 1}: {error}") from None
        self._load(trial._memory, trial.log)

    def pop(self) -> Move:
        """Take back the last move and return it."""
        if not self.ply:
            raise BadInput("there is no move to take back")
        move, earlier = self.latest_turns(1)[0].move, self.at(self.ply - 1)
        self._load(earlier._memory, earlier.log)
        return move

    @checked
    def at(self, ply: int) -> "Game":
        """Return a copy of the game as it stood after `ply` moves."""
        if not 0 <= ply <= self.ply:
            raise BadInput(f"the game has {self.ply} moves, so none numbered {ply}")
        game = starting(self.start, self.rules)
        game.replay(self._entries[:ply] & kernels.CODE_BITS)
        return game

    def resign(self, side: Side) -> None:
        """End the game as a loss for `side`."""
        self.end(Outcome(Side.parse(side).opponent, Ending.RESIGNED))

    def agree_draw(self) -> None:
        """End the game as a draw."""
        self.end(Outcome(None, Ending.AGREED))

    def end(self, outcome: Outcome) -> None:
        """End the game for a reason that the board does not show."""
        if already := self.outcome():
            raise BadInput(f"the game is over. {already}")
        self.state.ending = outcome.ending
        self.state.winner = kernels.NOBODY if outcome.winner is None else outcome.winner

    def view(self, side: Side) -> View:
        """Return all that `side` may know, history included, and nothing else."""
        side = Side.parse(side)
        view = View.__new__(View)
        own = self.start.army(side) if isinstance(self.start, Diagram) else self.start[side]
        view.side, view.setup, view.rules = side, own, self.rules
        view._first, view._lost = self._first, self._lost
        view._load(self._memory, self.log.copy())
        kernels.conceal(view.state, 1 - side)
        if side is self.turn and self.state["chase"][side] and not len(view.legal_codes()):
            view._granted = tuple(self.legal_codes().tolist())
        return view

    def __repr__(self) -> str:
        placed = isinstance(self.start, Diagram)
        kind = "from a position" if placed else f"of {self.red.army} Stratego"
        return f"<Game {kind}, {self.rules.name} rules, {self.ply} moves>"


def starting(start: tuple[Setup, ...] | Diagram, rules: Rules) -> Game:
    """Return a new game between two armies, or from a position."""
    if isinstance(start, Diagram):
        return Game.from_diagram(start, rules)
    if len(start) != 2:
        raise BadInput("a setup by itself is not a game: a game starts with two on one line")
    return Game(start[0], start[1], rules)
