from dataclasses import dataclass

import numpy as np
import pytest

from outflank import BadInput, Choice
from outflank.core.player import Player, option
from outflank.core.roster import Roster

ROSTER = Roster("test", [])


@ROSTER.register("deep", "Deep", order=1)
@dataclass(kw_only=True)
class Deep(Player):
    """Looks far."""

    depth: int = option(4, "Plies", low=1, high=9)
    share: float = option(0.5, "A share", low=0, high=1)
    book: bool = option(True, "Use the book")

    def choose(self, position, limit=None, control=None):
        return Choice(position)


@ROSTER.register("shell", "Shell", order=0)
@dataclass(kw_only=True)
class Shell(Deep):
    outside = True
    cmd: str = option("", "A command")
    class_: str = option("", "A class")


def test_options_are_typed_and_defaults_fill_the_rest():
    player = ROSTER.create(" Deep: depth = 6, book=off", seed=3, depth=2, threads=8)
    assert (player.depth, player.book, player.share, player.seed) == (6, False, 0.5, 3)
    assert list(ROSTER.classes()) == ["shell", "deep"]


def test_a_value_may_hold_commas_colons_and_equals_signs():
    player = ROSTER.create(r"shell:cmd=C:\bin\x --list=a,b,class=Bot")
    assert (player.cmd, player.class_) == (r"C:\bin\x --list=a,b", "Bot")


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("shallow", "unknown test player 'shallow': choose from deep"),
        ("shell:cmd=ls", "unknown test player 'shell'"),
        ("deep:width=3", "unknown option 'width'"),
        ("deep:depth", "key=value"),
        ("deep:depth=x", "depth must be a whole number"),
        ("deep:depth=10", "depth must be at most 9"),
        ("deep:share=nan", "share must be at least 0"),
        ("deep:book=maybe", "true or false"),
        ("deep:depth=1,depth=2", "given twice"),
    ],
)
def test_a_bad_spec_names_its_cause(spec, cause):
    with pytest.raises(BadInput, match=cause):
        ROSTER.create(spec, outside=False)


def test_keyword_options_are_checked_like_those_in_a_spec():
    player = ROSTER.with_options("deep", seed=np.int64(5), depth=3)
    assert (type(player.seed), player.depth) == (int, 3)
    with pytest.raises(BadInput, match="unknown option 'width'"):
        ROSTER.with_options("deep", width=3)
    with pytest.raises(BadInput, match="depth must be a whole number"):
        ROSTER.with_options("deep", depth=2.5)


def test_a_keyword_option_of_none_keeps_its_default():
    assert ROSTER.with_options("deep", depth=None).depth == 4
