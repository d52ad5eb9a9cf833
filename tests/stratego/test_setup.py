from collections import Counter

import numpy as np
import pytest

from outflank.core.errors import BadInput
from outflank.stratego import BLUE, RED, Rank, Setup

LINE = "423F4353BBB76568B73423M829S56B2274526B22"


def test_a_setup_reads_as_people_type_it():
    typed = "\ufeff" + "\r\n".join(LINE[row : row + 10].lower() for row in range(0, 40, 10))
    assert str(Setup.parse(typed)) == LINE
    assert {rank: str(at) for at, rank in Setup.parse(LINE).pieces(BLUE)}[Rank.FLAG] == "g10"


def test_a_side_may_be_given_by_its_name():
    assert list(Setup(LINE).pieces("red")) == list(Setup(LINE).pieces(RED))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LINE[1:], "40 squares, got 39"),
        ("X" + LINE[1:], "character 1 of the setup is 'X'"),
        ("M" + LINE[1:], "Sergeant 3 instead of 4, Marshal 2 instead of 1"),
        ("." + LINE[1:], "not a classic army: Sergeant 3 instead of 4"),
    ],
)
def test_a_bad_setup_names_its_fault(line, cause):
    with pytest.raises(BadInput, match=cause):
        Setup.parse(line)


def test_generated_setups_are_sound_and_varied():
    lines = [str(Setup.generate(seed)) for seed in range(150)]
    assert len(set(lines)) == len(lines)
    assert str(Setup.generate(np.int64(7))) == lines[7]
    for line in lines:
        assert Setup.parse(line).army == "classic"
        flag = line.index("F")
        assert flag < 10
        assert {line[at] for at in (flag - 1, flag + 1) if 0 <= at < 10} | {line[flag + 10]} == {
            "B"
        }
        assert all(line[lane : lane + 2] != "BB" for lane in (30, 34, 38))
    assert max(Counter(line.index("F") for line in lines).values()) < 0.25 * len(lines)
    front, back = "".join(line[20:] for line in lines), "".join(line[:20] for line in lines)
    assert front.count("2") > 2 * back.count("2")
    assert back.count("3") > 2 * front.count("3")


@pytest.mark.parametrize("army", ["barrage", "duel"])
def test_the_short_armies_generate(army):
    assert {Setup.generate(seed, army).army for seed in range(20)} == {army}
