"""The spec `python:` for Stratego."""

from dataclasses import dataclass

from outflank.core.errors import BadInput
from outflank.core.external.user_bot import UserBot
from outflank.core.program import EngineFault
from outflank.stratego.pieces import RED, Move, Side
from outflank.stratego.roster import ROSTER, StrategoPlayer
from outflank.stratego.setup import Setup
from outflank.stratego.view import View


@ROSTER.register("python", "Your own bot", order=102)
@dataclass(kw_only=True, eq=False)
class PythonPlayer(UserBot[View, Move], StrategoPlayer):
    """Your own class, with a method choose(position, limit) and perhaps setup(side)."""

    def setup(self, side: Side, army: str = "classic") -> Setup:
        if (line := self.call("setup", Side.parse(side), seconds=self.patience())) is None:
            return super().setup(side, army)
        try:
            setup = Setup.parse(line)
        except BadInput as error:
            raise EngineFault(f"brought a bad setup: {error}") from None
        if setup.army != army:
            raise EngineFault(f"brought a {setup.army} army to a {army} game")
        return setup

    def read_move(self, text: str) -> Move:
        return Move.parse(text)

    def require_turn(self, position: View) -> None:
        position.require_codes()

    def sample(self) -> View:
        return View(RED, Setup.generate(0))
