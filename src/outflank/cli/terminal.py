"""A game between a person at the terminal and a player."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from outflank.cli.common import printable, progress
from outflank.core.errors import BadInput, IllegalMove, excerpt
from outflank.core.game import Game, roster
from outflank.core.program import Resigned
from outflank.core.roster import Roster
from outflank.core.search import Limit

HELP = "Type a move, such as {example}, or one of: moves, hint, undo, quit."


@dataclass(frozen=True, slots=True)
class _Table:
    """What differs between the games."""

    sides: tuple[str, str]
    set_up: Callable[[Any, int, str, int | None], Game]
    """Makes the game from the opponent, the person's side, `--start` and the seed."""
    last_move: Callable[[Any], str]
    can_undo: bool


def _set_up_othello(opponent: Any, person: int, start: str, seed: int | None) -> Game:
    from outflank.othello import Board

    return Board(start)


def _set_up_stratego(opponent: Any, person: int, start: str, seed: int | None) -> Game:
    from outflank import stratego

    ours = stratego.Setup.parse(start) if start else stratego.Setup.generate(seed)
    theirs = opponent.setup(stratego.Side(1 - person), ours.army)
    return stratego.Game(theirs, ours) if person else stratego.Game(ours, theirs)


def _last_othello_move(board: Any) -> str:
    return "has no move, and passes" if board.moves[-1] == "pass" else f"plays {board.moves[-1]}"


def _last_stratego_move(game: Any) -> str:
    _, move, battle = game.last_turn
    if battle is None:
        return f"plays {move}"
    fates = battle.attacker_survives, battle.defender_survives
    result = "wins" if fates[0] else "loses" if fates[1] else "both are lost"
    return f"plays {move}: {battle.attacker.title} attacks {battle.defender.title}, and {result}"


_TABLES = {
    "othello": _Table(("black", "white"), _set_up_othello, _last_othello_move, can_undo=True),
    "stratego": _Table(("red", "blue"), _set_up_stratego, _last_stratego_move, can_undo=False),
}


def play_in_terminal(
    name: str, spec: str | None, side: str | None, start: str, limit: Limit, seed: int | None
) -> None:
    """Play until the game ends, the person quits, or standard input does."""
    players = roster(name)
    table = _TABLES[name.lower()]
    side = (side or table.sides[0]).lower()
    if side not in table.sides:
        raise BadInput(f"the side is {' or '.join(table.sides)}, got {excerpt(side)}")
    person = table.sides.index(side)
    with players.create(spec or players.opponent, seed=seed) as opponent:
        game = table.set_up(opponent, person, start, seed)
        with progress() as display:
            display.add_task("Getting the opponent ready", total=None)
            opponent.warm_up()
        print(f"You are {side.title()}, against {opponent.title}.")
        session = _Session(game, table, players)
        while game.outcome() is None:
            if game.turn != person:
                try:
                    session.push(opponent.choose(game.view(game.turn), limit).move)
                except Resigned:
                    print(f"{opponent.title} resigns.")
                    return
            elif not session.take_turn():
                return
        print(f"\n{game}")


class _Session:
    """The person's side of the game."""

    def __init__(self, game: Game, table: _Table, players: Roster[Any]) -> None:
        self.game, self.table, self.players = game, table, players
        self.decisions: list[int] = []
        """How many moves had been played before each of the person's own."""

    def push(self, move: Any) -> None:
        mover = self.table.sides[self.game.turn].title()
        self.game.push(move)
        print(f"{mover} {self.table.last_move(self.game)}.")

    def take_turn(self) -> bool:
        """Play the person's move, or take one back. Return False if they leave."""
        view, legal = self.game.view(self.game.turn), self.game.legal_moves
        if list(legal) == ["pass"]:
            self.push(legal[0])
            return True
        print(f"\n{view}")
        while (word := _ask()) not in ("quit", "exit", "q"):
            if word == "moves":
                print(*legal)
            elif word == "hint":
                adviser = self.players.create(self.players.opponent)
                print(f"{adviser.title} suggests {adviser.choose(view).move}.")
            elif word == "undo":
                if self._undo():
                    return True
            elif word in ("", "help", "?"):
                print(HELP.format(example=legal[0]))
            elif self._try(word):
                return True
        return False

    def _try(self, move: str) -> bool:
        played = len(self.game.moves)
        try:
            self.push(move)
        except IllegalMove as error:
            print(f"{printable(error)}. Type moves to list them.")
            return False
        self.decisions.append(played)
        return True

    def _undo(self) -> bool:
        if not self.table.can_undo:
            print("No move can be taken back in this game, since an attack shows a rank for good.")
            return False
        if not self.decisions:
            print("You have no move to take back.")
            return False
        for _ in range(len(self.game.moves) - self.decisions.pop()):
            self.game.pop()
        return True


def _ask() -> str:
    try:
        return input("Your move: ").strip().lower()
    except EOFError:
        print()
        return "quit"
