"""Games on a clock. Time here is what the players say that they take, so load changes nothing."""

import pytest

from outflank import BadInput, Limit, arena, othello, stratego
from outflank.core.game import game_spec
from outflank.core.record import Reason
from outflank.othello import formats


@pytest.fixture
def now(monkeypatch):
    seconds = [0.0]
    monkeypatch.setattr("outflank.arena.play.perf_counter", lambda: seconds[0])
    return seconds


def bot(now, spend, limits):
    class Bot:
        def choose(self, position, limit):
            limits.append(limit)
            now[0] += spend(limit)
            return position.legal_moves[0]

    return Bot


@pytest.mark.parametrize("game", ["othello", "stratego"])
@pytest.mark.parametrize("increment", [0, 0.5, 60])
def test_a_bot_that_keeps_to_its_time_never_runs_out(game, increment, now):
    limits = []
    punctual = bot(now, lambda limit: limit.time, limits)
    tally = arena.match(
        game, punctual, "random", games=2, limit=Limit(clock=10, increment=increment)
    )

    assert tally.faults == [0, 0]
    first, second = limits[:2]
    assert first.clock == 10
    assert second.clock == pytest.approx(10 - first.time + increment)


def test_an_othello_clock_is_spent_and_not_hoarded(now):
    punctual = bot(now, lambda limit: limit.time, [])
    arena.match("othello", punctual, "random", games=2, limit=Limit(clock=10), seed=1)
    assert 16 < now[0] < 20


def test_running_out_loses_and_a_time_limit_does_not(now, tmp_path):
    slow = bot(now, lambda limit: 4, [])
    assert arena.match("othello", slow, "random", games=2, limit=Limit(time=1)).faults == [0, 0]

    run = arena.Contest("othello", [slow, "random"], games=2, limit=Limit(clock=10), out=tmp_path)
    first, _ = run.run().games
    assert (first.reason, first.points, first.moves[0]) == ("Black ran out of time", (0, 1), 3)
    results = [record.result for record in formats.read(tmp_path / "games.pgn")]
    assert [(it.winner, it.reason) for it in results] == [(1, Reason.TIME), (0, Reason.TIME)]


def test_a_folder_is_not_resumed_on_another_clock(tmp_path):
    arena.match("othello", "random", "random", games=2, limit=Limit(clock=600), out=tmp_path)
    with pytest.raises(BadInput, match="different limits"):
        arena.match("othello", "random", "random", games=2, limit=Limit(clock=60), out=tmp_path)


def built_in_players():
    for game in ("othello", "stratego"):
        for name, kind in game_spec(game).roster.classes().items():
            if not kind.outside:
                yield game, name


@pytest.mark.parametrize(("game", "name"), list(built_in_players()))
def test_every_player_budgets_its_clock(game, name, monkeypatch):
    armies = stratego.Setup.generate(1), stratego.Setup.generate(2)
    position = (
        othello.Board("f5") if game == "othello" else stratego.Game(*armies).view(stratego.RED)
    )
    player, asked = game_spec(game).roster.create(name, threads=1, memory=1), []
    monkeypatch.setattr(type(player), "budget", lambda *it: asked.append(it[2]) or Limit(nodes=50))

    assert player.choose(position, Limit(clock=3600)).move in position.legal_moves
    assert asked == [Limit(clock=3600)]


@pytest.mark.parametrize(
    ("clock", "said"),
    [("600+1:60", None), ("5m", "such as 60 or 60+0.5"), ("60+", "such as"), ("0+1", "positive")],
)
def test_the_command_takes_a_clock(outflank, clock, said):
    done = outflank("match", "othello", "random", "random", "--games", 2, "--clock", clock)
    assert said in done.stderr if said else done.returncode == 0
