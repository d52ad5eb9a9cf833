import random

import pytest

from outflank import stratego
from outflank.stratego import BLUE, Setup, formations
from outflank.stratego.exposure import is_exposed
from outflank.stratego.setup import ARMIES
from tests.stratego.forced_wins import loses_by_force


def huddled(seed, army):
    """Return a shuffled army in a few files, where its pieces block and guard each other."""
    rng = random.Random(seed)
    first, pieces = rng.randrange(8), formations.shuffled(seed, army).line.replace(".", "")
    places = rng.sample([at for at in range(40) if first <= at % 10 < first + 3], len(pieces))
    return Setup("".join(dict(zip(places, pieces, strict=True)).get(at, ".") for at in range(40)))


@pytest.mark.parametrize(
    ("draw", "army", "count"),
    [
        (formations.shuffled, "classic", 300),
        (formations.shuffled, "barrage", 60),
        (formations.shuffled, "duel", 60),
        (huddled, "barrage", 60),
        (huddled, "duel", 60),
    ],
)
def test_it_agrees_with_brute_force(draw, army, count):
    setups = [draw(seed, army) for seed in range(count)]
    lost = list(filter(loses_by_force, setups))
    assert [setup for setup in setups if is_exposed(setup.line)] == lost
    assert 0 < len(lost) < count


@pytest.mark.parametrize(
    ("line", "exposed"),
    [
        (".......3F. M.....S.B. .......... ....92..2.", True),  # along the back row
        ("FB........ 2......... ........M9 .......3S2", True),  # Scout for Scout opens the file
        ("FB........ 3......... ........M9 .......2S2", False),
        ("..BF...... ....3..... .......... 2M9S.....2", False),  # the Miner steps in between
        ("...BF..... ....3..... .......... 2M9S.....2", True),  # here it may not leave its file
    ],
)
def test_known_armies(line, exposed):
    setup = Setup.parse(line)
    assert is_exposed(setup.line) == loses_by_force(setup) == exposed


@pytest.mark.parametrize("army", ARMIES)
@pytest.mark.parametrize("spec", ["random", "easy", "medium", "hard", "master"])
def test_no_player_brings_an_army_that_loses_by_force(spec, army):
    player = stratego.player(spec, seed=len(spec))
    assert not any(loses_by_force(player.setup(BLUE, army)) for _ in range(12))


@pytest.mark.parametrize("army", ARMIES)
def test_no_generated_army_loses_by_force(army):
    assert not any(loses_by_force(Setup.generate(seed, army)) for seed in range(30))
