import json
from itertools import islice
from statistics import fmean

import pytest
from scipy.stats import binomtest

from outflank import stratego
from outflank.core.errors import BadInput
from outflank.stratego import BLUE, RED, Game, Move, Rank, Setup, formations
from outflank.stratego.study.setup_check import Score, check, quick_games, read, sound_army
from tests.stratego.forced_wins import loses_by_force

OPEN_ROW = "...F...... ...B...... .3S9M..... 2........2"
WALLED_IN = "F233333444 4555566667 7788S9M222 BB22BB22BB"


def texts(findings):
    return [finding.text for finding in findings]


def never_leave(setup):
    """The movable pieces that could not walk to the enemy's rows if all others made way."""
    ranks = {divmod(square, 10): rank for square, rank in setup.pieces(RED)}
    walls = {at for at, rank in ranks.items() if not rank.movable}
    walls |= {(row, file) for row in (4, 5) for file in (2, 3, 6, 7)}

    def leaves(at, seen):
        row, file = at
        if at in seen or at in walls or row < 0 or not 0 <= file < 10:
            return False
        seen.add(at)
        steps = (row + 1, file), (row, file - 1), (row, file + 1), (row - 1, file)
        return row == 6 or any(leaves(step, seen) for step in steps)

    return {10 * at[0] + at[1] for at in ranks if at not in walls and not leaves(at, set())}


@pytest.mark.slow
@pytest.mark.parametrize(("army", "count"), [("classic", 60), ("barrage", 15), ("duel", 15)])
def test_findings_agree_with_brute_force(army, count):
    seen = set()
    for setup in (formations.shuffled(seed, army) for seed in range(count)):
        _, faults, remarks = check(setup)
        flag = setup.line.index("F")
        walls = [it for it in faults + remarks if " trap " in it.text or "wall in" in it.text]

        assert any(it.squares == (flag,) for it in faults) == loses_by_force(setup)
        assert {square for it in walls for square in it.squares} == never_leave(setup)
        seen |= {bool(faults)}
    assert seen == {True, False}


@pytest.mark.parametrize("side", [RED, BLUE])
def test_each_scout_line_takes_the_flag_under_the_rules(side):
    lines = 0
    for setup in (formations.shuffled(seed, "barrage") for seed in range(40)):
        _, faults, remarks = check(setup, side)
        for path in (it.path for it in faults + remarks if it.path):
            pieces = [stratego.diagram.Placed(at, side, rank) for at, rank in setup.pieces(side)]
            enemy = [(path[0], Rank.SCOUT), (stratego.Square(0 if side else 99), Rank.FLAG)]
            pieces += [stratego.diagram.Placed(at, side.opponent, rank) for at, rank in enemy]
            game = Game.from_diagram(stratego.Diagram(tuple(sorted(pieces)), side.opponent))
            for move in map(Move, path, path[1:]):  # the defender never moves
                now = stratego.Diagram.of(game)
                game = Game.from_diagram(stratego.Diagram(now.pieces, side.opponent))
                game.push(move)
            assert game.outcome().ending is stratego.Ending.FLAG_TAKEN
            lines += 1
    assert lines > 20


@pytest.mark.parametrize("army", stratego.ARMIES)
def test_a_generated_army_has_no_fault(army):
    assert [check(Setup.generate(seed, army)).faults for seed in range(30)] == [[]] * 30
    for _, faults, remarks in (check(sound_army(army)) for _ in range(10)):
        assert not faults
        assert not any("Flag" in it.text for it in remarks)


def test_findings_are_worded_for_the_side():
    assert texts(check(Setup.parse(OPEN_ROW), BLUE).faults) == [
        "Scouts can take the Flag on g10 by force within two moves.",
        "A Scout can run down the e file to e10, and next reach the Flag on g10.",
    ]
    assert texts(check(Setup.parse("MBFB333334 B2B4455556 6667778892 222222S4BB")).faults) == [
        "Your own Bombs and Flag trap the Marshal on a1, until the enemy opens a way."
    ]
    stuck = check(Setup.parse(WALLED_IN))
    assert not stuck.playable
    assert "no legal move" in stuck.faults[0].text


@pytest.mark.slow
def test_the_reading_is_what_master_believes_in_a_real_game():
    setup = Setup.generate(1)
    belief = stratego.player("master").read(Game(Setup.generate(2), setup).view(RED))
    reading = read(setup, BLUE)

    assert reading.chances == pytest.approx({at: belief[at][it] for at, it in setup.pieces(BLUE)})
    suspicions = sorted((odds[Rank.FLAG] for odds in belief.values()), reverse=True)
    assert suspicions[reading.flag_order - 1] == pytest.approx(belief[reading.flag][Rank.FLAG])
    assert reading.blind == fmean(setup.line.count(letter) / 40 for letter in setup.line)


@pytest.mark.slow
def test_quick_games_repeat_and_an_army_with_its_flag_in_front_loses_them():
    exposed = Setup.parse("BB3B3B3B4B 4545567683 2327S84756 62M2F29222")
    scores = list(islice(quick_games(exposed, seed=1), 40))

    assert scores[:4] == list(islice(quick_games(exposed, seed=1), 4))
    assert [it.games for it in scores] == list(range(1, 41))
    assert scores[-1].score < 0.5
    with pytest.raises(BadInput, match="no legal move"):
        quick_games(Setup.parse(WALLED_IN))


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (49, 70), (50, 50)])
def test_the_interval_is_scipys(wins, games):
    expected = binomtest(wins, games).proportion_ci(method="wilson")
    assert Score(wins, 0, games - wins).interval == pytest.approx(tuple(expected), abs=1e-6)


def test_the_command_checks_each_army_and_refuses_a_miscounted_one(outflank):
    armies = f"{OPEN_ROW}\n{Setup.generate(1)}\n{WALLED_IN}\n"
    done = outflank("stratego", "check", "-", "--json", "--games", 2, input=armies)
    exposed, sound, stuck = map(json.loads, done.stdout.splitlines())
    refused = outflank("stratego", "check", WALLED_IN.replace("S", "M"))

    assert exposed["faults"] == texts(check(Setup.parse(OPEN_ROW)).faults)
    assert (sound["faults"], sound["score"]["games"], len(sound["read"]["chances"])) == ([], 2, 40)
    assert (stuck["playable"], stuck["score"]) == (False, None)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "Marshal 2 instead of 1" in refused.stderr
