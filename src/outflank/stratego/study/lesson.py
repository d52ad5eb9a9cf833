"""The first lesson: tiny positions, played under the real rules against a scripted Blue."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from typing import Any, NamedTuple

from outflank.core.errors import IllegalMove
from outflank.stratego.diagram import Diagram
from outflank.stratego.game import Game
from outflank.stratego.pieces import LAKES, RED, SQUARES, Battle, Move, Rank, Square

MOST_MOVES = 15
"""Of the learner's, in one try."""
ASTRAY = "That did not get there. Try again, or ask to be shown."

_IDLER = Square.parse("j10")
"""Where Blue has a piece that gives it something to move."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """One position. The learner is Red."""

    title: str
    task: str
    pieces: str
    """Squares, each with a piece as a `Diagram` writes it."""
    goal: str
    """Where the Blue piece stands that is to be taken."""
    solution: str
    nearly: str = ""
    """What to say before the solution's last move."""
    done: str
    missed: str = ASTRAY
    """What to say when Red loses a piece."""
    choice: bool = False
    """Whether finding the goal is the task, so that it is not pointed out."""
    scouts: bool = False
    """Whether the goal need only be shown, at the cost of a Scout."""
    wary: bool = False
    """Whether Blue takes any hidden piece for the Marshal."""

    def start(self) -> Game:
        placed = dict(map(str.split, f"a1 rF, {_IDLER} b4, {self.pieces}".split(",")))
        cells = [placed.get(str(square), "~" if square in LAKES else ".") for square in SQUARES]
        rows = ("".join(cells[first : first + 10]) for first in range(90, -1, -10))
        return Game.from_diagram(Diagram.parse("/".join(rows)))

    def goal_in(self, game: Game) -> Square | None:
        """Return where the goal stands now, unless it has been taken."""
        origin = game.at(0).pieces[Square.parse(self.goal)].origin
        return next((square for square, it in game.pieces.items() if it.origin == origin), None)


STEPS = (
    Step(
        title="Moving",
        task="You are Red, and win by taking the blue Flag. Walk your Captain onto it: pick the"
        " piece, then a square. It steps forward, back or sideways, but never into a lake.",
        pieces="d4 r6, e7 bF!",
        goal="e7",
        solution="d4-e4 e4-e5 e5-e6 e6-e7",
        done="The Flag is yours. In a real game every enemy piece starts face down, like the one in"
        " the far corner. A yellow eye marks a rank that both sides have seen.",
    ),
    Step(
        title="A battle",
        task="Move onto an enemy to attack it. The weaker piece is removed, or both if they are"
        " equal. Your Major is surrounded: take the one enemy that it can beat.",
        pieces="e5 r7, e6 b8!, e4 b7!, f5 b6!, a10 bF",
        goal="f5",
        solution="e5-f5",
        done="A Major beats a Captain. A battle shows both ranks, so Blue now knows your Major.",
        missed="Your Major is lost. It falls to a Colonel, and falls with another Major.",
        choice=True,
    ),
    Step(
        title="Scouts",
        task="A Scout is weak, but runs any distance in a straight line and may attack at the end."
        " Spend one to find out what the ringed piece is.",
        pieces="b2 r2, f3 r9, e9 bM, a10 bF, b10 bB, a9 bB",
        goal="e9",
        solution="b2-e2 e2-e9",
        nearly="Only a Scout can run, so Blue now knows what it is. Attack down the file.",
        done="It is the Marshal, the strongest piece. That cost a Scout, where finding out with"
        " your General would have cost the General.",
        missed="That piece is lost. Send the Scout at the ringed piece.",
        scouts=True,
    ),
    Step(
        title="Bombs and Miners",
        task="A Bomb never moves, and destroys any attacker but a Miner. Get to the Flag.",
        pieces="b9 rM, a8 r3, a10 bF!, a9 bB!, b10 bB!",
        goal="a10",
        solution="a8-a9 a9-a10",
        nearly="The Miner has removed the Bomb. Now take the Flag.",
        done="Most Flags hide behind Bombs, so keep a Miner alive. And beware of a piece that has"
        " never moved: it may be a Bomb.",
        missed="Even the Marshal falls to a Bomb. Only a Miner removes one.",
    ),
    Step(
        title="The Spy",
        task="The Spy is the weakest piece, with one trick: it beats the Marshal if the Spy is the"
        " one to attack. Blue's Marshal has come for your General. Strike first.",
        pieces="e5 r9!, f6 rS, e6 bM!, a10 bF",
        goal="e6",
        solution="f6-e6",
        done="The Marshal is down. That is why the Spy likes to walk beside the General.",
        missed="The Marshal beats every piece that it attacks, even the Spy. Attack with the Spy.",
    ),
    Step(
        title="The two-square rule",
        task="A piece may go back and forth between two squares only three times running. Step up"
        " to the Lieutenant and follow it each time that it dodges: it runs out of dodges first.",
        pieces="a8 r8!, a10 b5!, c10 bB!, f10 bF",
        goal="a10",
        solution="a8-a9 a9-b9 b9-a9 a9-b9 b9-b10",
        nearly="It has used its three dodges, so Blue had to move something else. Take it.",
        done="The rule binds you too, so leave your pieces a second way out.",
    ),
    Step(
        title="A bluff",
        task="Blue's General keeps your Scout from the Flag. Blue has not seen your Marshal, so any"
        " hidden piece might be it. Step up with your Sergeant as if it were, then take the Flag.",
        pieces="e2 r2!, f6 r4, b2 rM, e7 b9!, e10 bF!",
        goal="e10",
        solution="f6-f7 e2-e10",
        nearly="It has run, and the file is open. Send the Scout to the Flag.",
        done="A General ran from a Sergeant. What your pieces seem to be counts as much as what"
        " they are, though a real opponent may call the bluff.",
        missed="An attack shows your rank, and the General wins. Only stand next to it.",
        wary=True,
    ),
)


class Attempt(NamedTuple):
    """A step after some of the learner's moves, each with Blue's reply."""

    game: Game
    solved: bool = False
    verdict: str = ""
    """Empty while the attempt goes on."""
    hint: str | None = None
    """The next move of the solution, if that has been followed so far."""
    prompt: str = ""


def attempt(step: Step, moves: Sequence[str]) -> Attempt:
    """Play the learner's moves, or raise `IllegalMove`, saying why."""
    now = Attempt(step.start())
    for move in moves:
        if now.verdict:
            raise IllegalMove("this position is over: start it again")
        now.game.push(move)
        if not (now := _judged(step, now.game)).verdict:
            now.game.push(max(now.game.legal_moves, key=lambda it: _merit(step, now.game, it)))
            now = _judged(step, now.game)
    solution, played = step.solution.split(), list(map(str, now.game.moves[::2]))
    if now.verdict or solution[: len(played)] != played:
        return now
    hint, *later = solution[len(played) :]
    return now._replace(hint=hint, prompt="" if later else step.nearly)


def _judged(step: Step, game: Game) -> Attempt:
    goal, lost = step.goal_in(game), game.captured(RED)
    shown = goal is not None and game.pieces[goal].revealed
    if goal is None or (step.scouts and shown and lost == [Rank.SCOUT]):
        return Attempt(game, True, step.done)
    if lost:
        return Attempt(game, False, step.missed)
    return Attempt(game, False, ASTRAY if game.outcome() or game.ply >= 2 * MOST_MOVES else "")


def _merit(step: Step, game: Game, move: Move) -> tuple[int, float]:
    """Rank Blue's moves: flee what it fears, else take what it can, else wait in the corner."""
    pieces: dict[Square, Any] = game.pieces
    mover, prey = pieces[move.source], pieces.get(move.target)
    feared = [
        square
        for square, piece in pieces.items()
        if piece.side is RED and _apart(square, move.source) == 1
        if (Battle(piece.rank, mover.rank).attacker_survives if piece.revealed else step.wary)
    ]
    if prey:
        return (2 if Battle(mover.rank, prey.rank).attacker_survives else -1), 0
    if feared:
        return 3, _apart(move.target, feared[0])
    return int(mover.origin == _IDLER), -_apart(move.target, _IDLER)


def _apart(first: int, second: int) -> float:
    return dist(divmod(first, 10), divmod(second, 10))
