"""A whole game of Stratego, with both armies known."""

from collections.abc import Iterable

import numpy as np

from outflank.core.arguments import checked
from outflank.core.errors import BadInput, IllegalMove
from outflank.stratego import rules as kernels
from outflank.stratego.pieces import Move, Side
from outflank.stratego.position import Position
from outflank.stratego.rule_sets import Ending, Outcome, Rules
from outflank.stratego.setup import Setup
from outflank.stratego.view import View


class Game(Position):
    """A game between two setups, under `isf`, `gravon`, `ucc` or any other `Rules`.

    Players are never handed one: they get `view(side)`.
    """

    example = "Game(red, blue)"

    @checked
    def __init__(self, red: Setup | str, blue: Setup | str, rules: str | Rules = "isf") -> None:
        self.red, self.blue = (
            it if isinstance(it, Setup) else Setup.parse(it) for it in (red, blue)
        )
        armies = self.red.army, self.blue.army
        if armies[0] != armies[1] and "custom" not in armies:
            raise BadInput("Red has a {} army and Blue a {} one: they must match".format(*armies))
        self._set_up(self.red.codes + self.blue.codes, rules)

    @property
    def setups(self) -> tuple[Setup, Setup]:
        """Red's and Blue's, so that a `Side` indexes them."""
        return self.red, self.blue

    def push(self, move: str | Move) -> None:
        """Play a move, or raise `IllegalMove`, saying why, and change nothing."""
        code = self._check(move).code
        kernels.play(self.state, self.log, code)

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
        game = Game(self.red, self.blue, self.rules)
        game.log = np.zeros_like(self.log)
        kernels.replay(game.state, game.log, self.log[:ply])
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
        view.side, view.setup, view.rules = side, self.setups[side], self.rules
        view._load(self._memory, self.log.copy())
        kernels.conceal(view.state, 1 - side)
        if side is self.turn and self.state["chase"][side] and not len(view.legal_codes()):
            view._granted = tuple(self.legal_codes().tolist())
        return view

    def __repr__(self) -> str:
        return f"<Game of {self.red.army} Stratego, {self.rules.name} rules, {self.ply} moves>"
