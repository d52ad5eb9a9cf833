"""The armies that players bring and that training plays with, made by `placement`."""

from collections.abc import Sequence
from math import exp
from random import Random
from typing import NamedTuple

from outflank.stratego.pieces import LETTERS
from outflank.stratego.placement import FAMILIES, generator, sound_line
from outflank.stratego.setup import Setup, army_counts

_DRAFTS = 8  # the best of more would be too easy to predict
_TEMPERATURE = 0.1  # the merit that makes a family e times as common
_RAREST = 0.15  # a family's least share, beside 1 for an average one
PLACEMENTS = 20 * len(LETTERS)
"""Each rank in each place of half a setup."""


class Preferences(NamedTuple):
    """What results say that the parts of an army add to a game's expected result, from -1 to 1."""

    families: Sequence[float]
    """In the order of `FAMILIES`."""
    places: Sequence[float]
    """Indexed as `placements` gives."""


def generate(seed: int | None, army: str, preferences: Preferences) -> Setup:
    """Draw a family by its results, and return the best of a few setups of it."""
    rng = generator(seed)
    shares = [max(_RAREST, exp(merit / _TEMPERATURE)) for merit in preferences.families]
    (family,) = rng.choices(list(FAMILIES.values()), shares)
    drafts = (Setup(sound_line(rng, army_counts(army), family)) for _ in range(_DRAFTS))
    return max(drafts, key=lambda setup: sum(preferences.places[it] for it in placements(setup)))


def of_family(seed: int, army: str, family: int) -> Setup:
    """Return a setup of the family with this index."""
    return Setup(sound_line(Random(seed), army_counts(army), list(FAMILIES.values())[family]))


def placements(setup: Setup) -> list[int]:
    """Number each piece's rank and place together, below `PLACEMENTS`, mirror images alike."""
    return [
        20 * LETTERS.index(letter) + 5 * (place // 10) + min(place % 10, 9 - place % 10)
        for place, letter in enumerate(setup.line)
        if letter != "."
    ]


def shuffled(seed: int | None, army: str) -> Setup:
    """Return a setup in which every arrangement is equally likely."""
    letters = list("".join(map(str.__mul__, LETTERS, army_counts(army))).ljust(40, "."))
    generator(seed).shuffle(letters)
    return Setup("".join(letters))
