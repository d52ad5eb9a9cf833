"""Judge an army before the game: its faults, how easily Master reads it, and how it scores.

Places are indices into a setup line, which `exposure` carries on through the rows of lakes.
"""

from collections.abc import Iterator
from itertools import count
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.stratego.exposure import is_exposed, scout_lines
from outflank.stratego.game import Game
from outflank.stratego.pieces import BLUE, LETTERS, RANKS, RED, Rank, Side, Square, decode
from outflank.stratego.placement import LANES, walled_in
from outflank.stratego.players.master import Master
from outflank.stratego.setup import Setup, home_square
from outflank.stratego.training.learner import Actor

_STUCK = "has no legal move: swap a Bomb or the Flag out of its front row"
_DECOYS, _MOST_DECOYS = "45", 2
_LANE_NAMES = "left", "middle", "right"
_TIE = 1e-5  # mirror squares are equally suspect, but for rounding
_Z_95 = 1.959964


class Finding(NamedTuple):
    """Something to know about an army."""

    text: str
    squares: tuple[Square, ...] = ()
    """The pieces that it is about."""
    path: tuple[Square, ...] = ()
    """Where an enemy Scout would start, stop and strike."""


class Check(NamedTuple):
    """What can be said of an army from the rules alone."""

    playable: bool
    faults: list[Finding]
    """What no player would choose, the worst first."""
    remarks: list[Finding]
    """What a player may have chosen, and should know of."""


class Reading(NamedTuple):
    """What Master makes of an army before any move."""

    chances: dict[Square, float]
    """The probability that it gives each piece's true rank."""
    blind: float
    """The mean of those for someone who knows only how many there are of each rank."""
    flag: Square
    flag_order: int
    """Which of its suspects for the Flag is the real one, from 1."""

    @property
    def mean(self) -> float:
        return fmean(self.chances.values())

    def as_json(self) -> dict[str, Any]:
        return {
            "mean": self.mean,
            "blind": self.blind,
            "flag": self.chances[self.flag],
            "flag_order": self.flag_order,
            "chances": {str(square): chance for square, chance in self.chances.items()},
        }

    def __str__(self) -> str:
        rivals, chance = self.flag_order - 1, self.chances[self.flag]
        order = f"finds {rivals} other{'s' * (rivals > 1)} likelier" if rivals else "ranks it first"
        return (
            f"Before a move, Master gives a piece's true rank {self.mean:.0%} on average, where a"
            f" blind guess gives {self.blind:.0%}. Looking for the Flag, it gives the right square"
            f" {f'{chance:.0%}' if chance >= 0.005 else 'under 1%'}, and {order}."
        )


class Score(NamedTuple):
    """How an army has done."""

    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return sum(self)

    @property
    def score(self) -> float:
        """From 0 to 1, with a draw as half a win."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the score."""
        games, score, extra = self.games, self.score, _Z_95**2
        centre = games * score + extra / 2
        spread = _Z_95 * sqrt(games * score * (1 - score) + extra / 4)
        return (centre - spread) / (games + extra), (centre + spread) / (games + extra)

    def as_json(self) -> dict[str, Any]:
        low, high = self.interval
        return self._asdict() | {"games": self.games, "score": self.score, "low": low, "high": high}

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"It scores {self.score:.0%} in {self.games:,} quick game{'s' * (self.games != 1)}"
            f" against Master's armies (95% interval: {low:.0%} to {high:.0%})."
        )


@checked
def require_playable(setup: Setup) -> Setup:
    """Return an army, unless it would lose before its first move."""
    if not _can_move(setup):
        raise BadInput(f"this army {_STUCK}")
    return setup


def sound_army(army: str, seed: int | None = None) -> Setup:
    """Draw one of Master's armies with no fault, and no risk to its Flag that is easy to miss."""
    master = Master(seed=seed)
    while True:
        drawn, found = _Army(master.setup(RED, army).line, RED), Check(True, [], [])
        _flag(drawn, found)
        if not found.remarks:
            _trapped_pieces(drawn, found)
            if not found.faults:
                return Setup(drawn.line)


@checked
def check(setup: Setup, side: Side = RED) -> Check:
    """Find an army's open Scout lines and trapped pieces. `side` only names the squares."""
    army = _Army(setup.line, Side.parse(side))
    if not _can_move(setup):
        stuck = Finding(f"This army {_STUCK}.", army.squares(*sum(LANES, ())))
        return Check(False, [stuck], [])
    found = Check(True, [], [])
    for examine in (_flag, _trapped_pieces, _lanes):
        examine(army, found)
    return found


@checked
def read(setup: Setup, side: Side = RED) -> Reading:
    """Return what Master believes of an army that it faces, having seen only where pieces stand."""
    side = Side.parse(side)
    belief, ranks = Master().read(Game(setup, setup).view(side.opponent)), dict(setup.pieces(side))
    flag = home_square(side, setup.line.index("F"))
    suspicion = {square: odds.get(Rank.FLAG, 0.0) for square, odds in belief.items()}
    return Reading(
        chances={square: belief[square].get(rank, 0.0) for square, rank in ranks.items()},
        blind=sum(each**2 for each in setup.counts) / len(ranks) ** 2,
        flag=flag,
        flag_order=1 + sum(chance > suspicion[flag] + _TIE for chance in suspicion.values()),
    )


@checked
def quick_games(setup: Setup, seed: int | None = None) -> Iterator[Score]:
    """Play an army, as Red and Blue by turns, and yield its score after each game, without end.

    Each game is against a new army of Master's. Both sides move by Master's rollout policy, from
    their own views, so 50% is as good as Master's own armies.
    """
    if require_playable(setup).army == "custom":
        raise BadInput("quick games need a classic, Barrage or Duel army")
    return _quick_games(setup, Random(seed))


def _quick_games(setup: Setup, rng: Random) -> Iterator[Score]:
    master, winners = Master(seed=rng.getrandbits(64)), [0, 0, 0]
    for number in count():
        side = Side(number % 2)
        other = master.setup(side.opponent, setup.army)
        game = Game(other, setup) if side is BLUE else Game(setup, other)
        actors = [Actor(master.agent, 1, rng.getrandbits(62)) for _ in Side]
        while not (outcome := game.outcome()):
            game.push(decode(actors[game.turn].choose(game)))
        winners[1 if outcome.winner is None else 0 if outcome.winner is side else 2] += 1
        yield Score(*winners)


def _can_move(setup: Setup) -> bool:
    return bool(Game(setup, setup).legal_moves)


class _Army(NamedTuple):
    """A setup line, and the side whose squares name its places."""

    line: str
    side: Side

    def squares(self, *places: int) -> tuple[Square, ...]:
        return tuple(home_square(self.side, place) for place in places)

    def file(self, place: int) -> str:
        return f"the {str(home_square(self.side, place))[0]} file"

    def name(self, *places: int) -> str:
        """Say which pieces stand on some places, as "the Spy on a1 and the Miner on b1"."""
        *others, last = (
            f"the {RANKS[LETTERS.index(self.line[at])].title} on {home_square(self.side, at)}"
            for at in places
        )
        return f"{', '.join(others)} and {last}" if others else last


def _flag(army: _Army, found: Check) -> None:
    flag = army.line.index("F")
    its_name, its_square = army.name(flag), army.squares(flag)
    lines = sorted(scout_lines(army.line), key=lambda it: (len(it), abs(it[1] - flag)))
    if lines and len(lines[0]) == 2:
        text = f"A Scout can run down {army.file(flag)} and take {its_name} at once."
        found.faults.append(Finding(text, its_square, army.squares(*lines[0])))
        return
    if forced := is_exposed(army.line):
        text = f"Scouts can take {its_name} by force within two moves."
        found.faults.append(Finding(text, its_square))
    for head, stop, _ in lines[:1]:
        path = army.squares(head, stop, flag)
        text = f"A Scout can run down {army.file(head)} to {path[1]}, and next reach {its_name}."
        if forced:
            found.faults.append(Finding(text, its_square, path))
        else:
            found.remarks.append(Finding(f"{text} You would have one move to stop it.", (), path))
    screens = [at for at in range(flag + 10, 40, 10) if army.line[at] != "."]
    if _is_open(flag) and len(screens) == 1 and army.line[screens[0]] != "B":
        text = f"Only {army.name(*screens)} hides the Flag from Scouts on {army.file(flag)}."
        found.remarks.append(Finding(text, army.squares(*screens)))


def _trapped_pieces(army: _Army, found: Check) -> None:
    trapped = walled_in(army.line)
    if not trapped:
        return
    if len(trapped) <= _MOST_DECOYS and all(army.line[at] in _DECOYS for at in trapped):
        text = (
            f"Bombs wall in {army.name(*trapped)}: a decoy, which can beat the Miner that digs in."
        )
        found.remarks.append(Finding(text, army.squares(*trapped)))
        return
    named = army.name(*trapped) if len(trapped) <= 4 else f"{len(trapped)} pieces"
    text = f"Your own Bombs and Flag trap {named}, until the enemy opens a way."
    found.faults.append(Finding(text, army.squares(*trapped)))


def _lanes(army: _Army, found: Check) -> None:
    for name, lane in zip(_LANE_NAMES, LANES, strict=True):
        if all(army.line[at] == "B" for at in lane):
            text = f"Bombs close the {name} lane, to your pieces too."
            found.remarks.append(Finding(text, army.squares(*lane)))
    spy = army.line.find("S")
    if spy >= 0 and _is_open(spy) and set(army.line[spy + 10 :: 10]) <= {"."}:
        text = f"Any Scout on {army.file(spy)} can take {army.name(spy)}."
        found.remarks.append(Finding(text, army.squares(spy)))


def _is_open(place: int) -> bool:
    """Tell whether a place's file runs past the lakes."""
    return any(30 + place % 10 in lane for lane in LANES)
