"""Place an army at random: a Flag and its Bombs first, then the ranks by where they serve best.

Places are indices into a setup line: 0 to 9 is the back row and 30 to 39 the front.
"""

from collections.abc import Mapping, Sequence
from operator import index
from random import Random
from typing import NamedTuple

from outflank.stratego.exposure import is_exposed
from outflank.stratego.pieces import LETTERS

LANES = ((30, 31), (34, 35), (38, 39))
"""The front-row places that face open ground and not a lake."""


class Family(NamedTuple):
    """A way to hide the Flag behind Bombs."""

    flag_places: tuple[int, ...]
    """On the left half; every other army is mirrored."""
    decoys: int
    """Groups of Bombs that enclose something else."""


_CORNER, _WING, _CENTRE = (0,), (1, 2, 3), (4,)
_FAMILIES = [Family(places, decoys) for places in (_CORNER, _WING, _CENTRE) for decoys in (0, 1)]

# How much each rank likes each row, back row first. They choose in this order.
_ROW_WEIGHTS: Mapping[str, tuple[float, ...]] = {
    "B": (0.6, 2.0, 2.0, 1.0),
    "9": (0.0, 0.5, 4.0, 1.5),
    "S": (0.2, 3.0, 3.0, 0.0),
    "M": (0.0, 1.0, 4.0, 1.5),
    "3": (6.0, 3.0, 0.5, 0.0),
    "8": (0.0, 0.8, 3.0, 2.0),
    "2": (0.5, 1.2, 2.5, 4.0),
    "7": (0.3, 2.0, 2.0, 1.0),
    "6": (0.3, 1.0, 1.3, 3.0),
    "5": (1.0, 2.0, 1.5, 1.5),
    "4": (1.0, 1.0, 1.0, 1.0),
}
_OFFICERS = "M98"
NEIGHBOURS = [
    [to for to in range(40) if abs(to // 10 - at // 10) + abs(to % 10 - at % 10) == 1]
    for at in range(40)
]


def generator(seed: int | None) -> Random:
    return Random(None if seed is None else index(seed))  # `index` admits NumPy's integers


def sound_line(rng: Random, counts: tuple[int, ...]) -> str:
    """Return a setup line with so many of each rank."""
    (family,) = rng.choices(_FAMILIES)
    while True:
        places = _Draft(rng, counts).fill(family)
        if _is_sound(places) and not is_exposed(line := "".join(places)):
            return mirrored_line(line) if rng.random() < 0.5 else line


def mirrored_line(line: str) -> str:
    return "".join(line[row : row + 10][::-1] for row in range(0, 40, 10))


class _Draft:
    """A setup being filled in."""

    def __init__(self, rng: Random, counts: tuple[int, ...]) -> None:
        self.rng = rng
        self.spare = dict(zip(LETTERS, counts, strict=True))
        self.places = ["."] * 40

    def fill(self, family: Family) -> list[str]:
        self.put("F", flag := self.rng.choice(family.flag_places))
        self.enclose(flag)
        for _ in range(family.decoys):
            self.add_decoy()
        for letter in _ROW_WEIGHTS:
            for _ in range(self.spare[letter]):
                free = [at for at in range(40) if self.places[at] == "."]
                weight = [self.weight(letter, at) + 1e-6 for at in free]
                self.put(letter, self.rng.choices(free, weight)[0])
        return self.places

    def put(self, letter: str, place: int) -> None:
        self.places[place] = letter
        self.spare[letter] -= 1

    def enclose(self, place: int) -> None:
        """Put Bombs round `place`, the front one first, as far as they last."""
        for beside in reversed(NEIGHBOURS[place]):
            if self.spare["B"] and self.places[beside] == ".":
                self.put("B", beside)

    def add_decoy(self) -> None:
        """Enclose a Sergeant, who looks like a Flag and takes the Miner that comes for it."""
        sites = [
            at
            for at in range(10)
            if all(self.places[near] == "." for near in (at, *NEIGHBOURS[at]))
            and len(NEIGHBOURS[at]) <= self.spare["B"]
        ]
        if sites and self.spare["4"]:
            self.put("4", site := self.rng.choice(sites))
            self.enclose(site)

    def weight(self, letter: str, place: int) -> float:
        weight = _ROW_WEIGHTS[letter][place // 10]
        beside = [self.places[near] for near in NEIGHBOURS[place]]
        if letter == "S" and "9" in beside:
            return 40 * weight  # it avenges the General
        if letter in _OFFICERS:
            for other, there in enumerate(self.places):
                if there in _OFFICERS and abs(other % 10 - place % 10) <= 2:
                    weight *= 0.15  # each lane needs its own
        if letter == "2" and any(place in lane for lane in LANES):
            return 2 * weight
        return weight


def walled_in(places: Sequence[str], lanes: Sequence[Sequence[int]] = LANES) -> list[int]:
    """Return the places of the movable pieces that have no way out to any of some lanes."""
    reached = [at for lane in lanes for at in lane if places[at] not in "BF"]
    for at in reached:
        reached += [to for to in NEIGHBOURS[at] if to not in reached and places[to] not in "BF"]
    return [at for at in range(40) if at not in reached and places[at] not in "BF."]


def _is_sound(places: list[str]) -> bool:
    """Whether every lane is open and no piece but a decoy's Sergeant is walled in."""
    if any(all(places[at] in "BF" for at in lane) for lane in LANES):
        return False
    return all(places[at] == "4" and at < 10 for at in walled_in(places, LANES[1:2]))
