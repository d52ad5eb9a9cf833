"""A game between a person at the terminal and a player. Each move is saved, as in the page."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from outflank.cli.common import printable, progress, warn
from outflank.core.errors import BadInput, IllegalMove, excerpt
from outflank.core.game import Game, game_spec
from outflank.core.program import EngineFault, Resigned
from outflank.core.record import Reason
from outflank.core.search import Limit
from outflank.store import Conflict, Seat, Store, StoreError
from outflank.store.saved import YOU
from outflank.web.fields import SeatChoice
from outflank.web.games.credit import title_of
from outflank.web.games.session import GameSession

HELP = "Type a move, such as {example}, or one of: moves, hint, undo, resign, quit."


@dataclass(frozen=True, slots=True)
class NewGame:
    """What the person asked for. None is the default."""

    vs: str | None
    side: str | None
    start: str | None
    army: str | None
    rules: str | None


def _set_up_othello(wanted: NewGame, opponent: Any, person: int, seed: int | None) -> Game:
    from outflank.othello import Board

    if wanted.army or wanted.rules:
        raise BadInput("--army and --rules are for Stratego")
    return Board(wanted.start or "")


def _set_up_stratego(wanted: NewGame, opponent: Any, person: int, seed: int | None) -> Game:
    from outflank import stratego
    from outflank.stratego.study.setup_check import require_playable, sound_army

    army, rules = wanted.army and wanted.army.lower(), stratego.Rules.parse(wanted.rules or "isf")
    # From the opponent's own seed, both would draw the same army.
    ours = sound_army(army or "classic", None if seed is None else seed + 1)
    if wanted.start:
        ours = require_playable(stratego.Setup.parse(wanted.start))
    if army and ours.army != army:
        raise BadInput(f"the setup is a {ours.army} army, not a {army} one")
    theirs = opponent.setup(stratego.Side(1 - person), ours.army)
    return stratego.Game(theirs, ours, rules) if person else stratego.Game(ours, theirs, rules)


def _othello_move(board: Any, ply: int) -> str:
    return "has no move, and passes" if board.moves[ply] == "pass" else f"plays {board.moves[ply]}"


def _stratego_move(game: Any, ply: int) -> str:
    _, move, battle = game.latest_turns(game.ply - ply)[0]
    if battle is None:
        return f"plays {move}"
    fates = battle.attacker_survives, battle.defender_survives
    result = "wins" if fates[0] else "loses" if fates[1] else "both are lost"
    return f"plays {move}: {battle.attacker.title} attacks {battle.defender.title}, and {result}"


_SET_UP = {"othello": _set_up_othello, "stratego": _set_up_stratego}
_IN_WORDS: dict[str, Callable[[Any, int], str]] = {
    "othello": _othello_move,
    "stratego": _stratego_move,
}


def play_new(store: Store, name: str, wanted: NewGame, limit: Limit, seed: int | None) -> None:
    """Start a game, and play until it ends, the person quits, or standard input does."""
    spec = game_spec(name)
    sides = list(map(str, spec.sides))
    if (side := (wanted.side or sides[0]).lower()) not in sides:
        raise BadInput(f"the side is {' or '.join(sides)}, got {excerpt(side)}")
    person, vs = sides.index(side), wanted.vs or spec.roster.opponent
    kind, options = spec.roster.parse(vs)
    # An outside player's command or file stays out of the library, which may be handed on.
    title, kept = (kind.title, kind.name) if kind.outside else (title_of(kind, options), vs)
    seats = Seat(YOU), Seat(title, kept, limit.time)
    with spec.roster.create(vs, seed=seed) as opponent:
        game = _SET_UP[spec.name](wanted, opponent, person, seed)
        _get_ready(opponent)
        session = GameSession.begin(store, spec.name, game, seats[::-1] if person else seats)
        _Terminal(session, opponent, limit, told=len(game.moves)).play()


def play_on(store: Store, name: str, game_id: int, seed: int | None) -> None:
    """Go on with a live game between a person and a bot."""
    spec = game_spec(name)
    session = GameSession.open(store, game_id, kind=spec.name)
    bots = [seat for seat in session.saved.seats if seat.player]
    if session.saved.session is None or len(bots) != 1:
        raise BadInput(f"game {game_id} is not one that you are playing against a bot")
    if session.clock:
        raise BadInput(f"game {game_id} is on the clock, which only the page shows")
    with spec.roster.create(bots[0].player or "", outside=False, seed=seed) as opponent:
        _get_ready(opponent)
        _Terminal(session, opponent, Limit(time=bots[0].time), told=max(0, session.ply - 1)).play()


def _get_ready(opponent: Any) -> None:
    with progress() as display:
        display.add_task("Getting the opponent ready", total=None)
        opponent.warm_up()


@dataclass
class _Terminal:
    """The person's side of a game."""

    session: GameSession
    opponent: Any
    limit: Limit
    told: int
    """How many moves need no more telling."""

    def __post_init__(self) -> None:
        self.spec = game_spec(self.session.kind)
        self.person = [seat.player for seat in self.session.saved.seats].index(None)

    def play(self) -> None:
        print(f"You are {self.spec.record.SIDES[self.person]}, against {self.opponent.title}.")
        try:
            while self._take_turn():
                pass
        except Conflict:
            raise Conflict(f"game {self.session.saved.id} has been changed elsewhere") from None
        except StoreError:
            raise
        except BaseException:
            self._leave()
            raise
        self._leave()

    def _take_turn(self) -> bool:
        """Tell what has happened, and have the side to move act. Return False at the end."""
        game, record = self.session.game, self.session.record
        for ply in range(self.told, self.session.ply):
            print(f"{record.SIDES[record.mover(ply)]} {_IN_WORDS[self.spec.name](game, ply)}.")
        self.told = self.session.ply
        if result := self.session.result:
            board, _, _ = str(game).rpartition("\n")  # its last line knows of no resignation
            print(f"\n{board}\n{result.words(record.SIDES)}")
            return False
        if game.turn == self.person:
            return self._ask(game.view(game.turn))
        try:
            self.session.play(str(self.opponent.choose(game.view(game.turn), self.limit).move))
        except Resigned:
            print(f"{self.opponent.title} resigns.")
            self.session.resign(1 - self.person)
        except (EngineFault, IllegalMove):
            # As in a match. The error may name a hidden rank, so the game cannot go on.
            self.session.resign(1 - self.person, Reason.FORFEIT)
            raise
        return True

    def _ask(self, view: Any) -> bool:
        """Play the person's move, take one back, or resign. Return False if they leave."""
        print(f"\n{view}")
        while (word := _read_word()) not in ("quit", "exit", "q"):
            if word == "moves":
                print(*view.legal_moves)
            elif word == "hint":
                adviser = self.spec.roster.create(self.spec.roster.opponent)
                print(f"{adviser.title} suggests {adviser.choose(view).move}.")
            elif word in ("", "help", "?"):
                print(HELP.format(example=view.legal_moves[0]))
            elif word == "resign":
                self.session.resign(self.person)
                return True
            elif self._undo() if word == "undo" else self._try(word):
                return True
        return False

    def _try(self, move: str) -> bool:
        try:
            self.session.play(move)
        except IllegalMove as error:
            print(f"{printable(error)}. Type moves to list them.")
            return False
        return True

    def _undo(self) -> bool:
        if self.spec.hidden_information:
            print("No move can be taken back in this game, since an attack shows a rank for good.")
            return False
        record = self.session.record
        for ply in reversed(range(record.given, self.session.ply)):
            if record.mover(ply) == self.person and record.moves[ply] != "pass":
                self.session, self.told = self.session.seek(ply), ply
                return True
        print("You have no move to take back.")
        return False

    def _leave(self) -> None:
        number, roster = self.session.saved.id, self.spec.roster
        if self.session.record.result:
            warn(f"saved as game {number}")
            return
        if self.opponent.outside:  # only this command could run it
            seats = [SeatChoice(), SeatChoice(player=roster.opponent)]
            self.session.reseat(seats[::-1] if self.person else seats)
        command = f"outflank play {self.spec.name} --resume {number}"
        warn(f"saved as game {number}: go on in the page, or with `{command}`")


def _read_word() -> str:
    try:
        return input("Your move: ").strip().lower()
    except EOFError:
        print()
        return "quit"
