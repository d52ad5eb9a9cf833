import json
import os
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

from outflank import BadInput, Limit, arena, othello
from outflank.core.concurrency.workers import core_count
from outflank.othello import formats
from tests.processes import dask_cluster, started, wait_until

PLAYERS = ["alphabeta:depth=2", "random"]


def records(game="othello", players=PLAYERS, **options):
    return [result.record for result in arena.Contest(game, players, **options).run().games]


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_pair_shares_its_opening_and_swaps_colours():
    games = arena.Contest("othello", PLAYERS, games=40, seed=1).run().games
    for first, second in zip(games[::2], games[1::2], strict=True):
        assert first.record[:16] == second.record[:16]
        assert first.players == second.players[::-1]
    assert len({game.record[:16] for game in games}) == 20


def test_the_totals_agree_with_replaying_the_games():
    results = arena.Contest("othello", ["greedy", "greedy:discs=1"], games=200, seed=2).run()
    margins = [
        othello.Board(game.record).outcome().score * (1 if game.players[0] == "greedy" else -1)
        for game in results.games
    ]
    tally = results.tallies[0]
    assert tally.wins == sum(margin > 0 for margin in margins)
    assert tally.draws == margins.count(0) > 0
    assert tally.losses == sum(margin < 0 for margin in margins)
    assert sum(k * count for k, count in enumerate(tally.pairs)) == 2 * tally.wins + tally.draws
    assert tally.interval[0] < tally.elo < tally.interval[1]


@pytest.mark.parametrize(
    ("game", "players"), [("othello", ["mcts", "random"]), ("stratego", ["random", "random"])]
)
@pytest.mark.slow
def test_the_seed_alone_decides_the_games(game, players):
    options = {"games": 6, "limit": Limit(nodes=200)}
    alone = records(game, players, seed=3, **options)
    assert alone == records(game, players, seed=3, jobs=2, **options)
    assert alone != records(game, players, seed=4, **options)


@pytest.mark.parametrize(
    ("game", "spec", "limit", "jobs"),
    [
        ("othello", "alphabeta", Limit(), 8),
        ("othello", "mcts", Limit(), 8),
        ("othello", "champion", Limit(depth=4), 8),
        ("othello", "champion:level=3", Limit(), 8),
        ("stratego", "medium", Limit(), 8),
        ("stratego", "master", Limit(nodes=9), 8),
        ("othello", "champion", Limit(), 1),
        ("othello", "alphabeta", Limit(depth=4, time=1), 1),
        ("stratego", "hard", Limit(), 1),
        ("othello", "python:path=tests/peers.py", Limit(depth=4), 1),
    ],
)
def test_all_cores_play_where_no_clock_or_outside_code_can_tell(
    game, spec, limit, jobs, monkeypatch
):
    monkeypatch.setattr(arena.contest, "core_count", lambda: 8)
    assert arena.Contest(game, [spec, "random"], limit=limit, jobs=None).jobs == jobs
    assert arena.Contest(game, [spec, "random"], limit=limit).jobs == 1


@pytest.mark.skipif(core_count() < 2, reason="needs two cores")
@pytest.mark.slow
def test_the_command_uses_the_cores_unasked():
    command = "-m", "outflank", "match", "othello", *PLAYERS, "--games", 100_000, "--json"
    with started(*command, stdout=subprocess.PIPE) as run:
        assert run.stdout.readline()
        assert sum("spawn_main" in " ".join(it.cmdline()) for it in run.children()) >= 2


def test_each_side_may_have_its_own_limit():
    limits = [Limit(depth=1), Limit(depth=3)]
    assert records(players=["alphabeta"] * 2, limit=limits, seed=5) == records(
        players=["alphabeta:depth=1", "alphabeta:depth=3"], seed=5
    )


@pytest.mark.parametrize(
    ("players", "verdict"), [(PLAYERS, "accepted"), (PLAYERS[::-1], "rejected")]
)
def test_a_sequential_test_stops_early_on_a_whole_pair(players, verdict):
    tally = arena.match("othello", *players, games=100_000, sprt=(0, 100), seed=6)
    assert (tally.verdict, tally.games % 2) == (verdict, 0)
    assert tally.games < 100


def test_copies_of_one_pair_do_not_narrow_the_interval(tmp_path):
    (file := tmp_path / "one.txt").write_text("f5d6c3")
    once, often = (
        arena.match("othello", "greedy", "alphabeta:depth=3", games=games, openings=file)
        for games in (2, 20)
    )
    assert (often.games, often.repeated_pairs, often.interval) == (20, 9, once.interval)


def test_a_tournament_ranks_the_players_and_its_table_adds_up():
    standings = arena.tournament(
        "othello", "greedy", "random", "alphabeta:depth=3", games=30, seed=7
    )
    assert [it.player for it in standings] == ["alphabeta:depth=3", "greedy", "random"]
    points = {it.player: it.points for it in standings}
    assert all(points[a][b] + points[b][a] == 30 for a in points for b in points[a])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 3}, "games come in pairs"),
        ({"games": 10**9}, "at most 1,000,000 games"),
        ({"rules": "ucc"}, "othello matches take no rules"),
        ({"depth": 3}, r"give the depth as limit=Limit\(depth=3\)"),
        ({"limit": 0.1}, r"limit must be a Limit, such as Limit\(time=0.1\)"),
        ({"limit": [0.1, 0.2]}, "limit must be a Limit"),
        ({"games": "20"}, "games must be a whole number"),
        ({"sprt": 20}, "sprt must be a list"),
        ({"sprt": [20]}, "sprt must be two Elo values"),
        ({"openings": ["f5d6"]}, "openings must be text or a path"),
        ({"limit": [Limit()] * 3}, "one for each of the 2 players"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(BadInput, match=message):
        arena.Contest("othello", PLAYERS, **options)


def test_a_run_cut_off_at_any_byte_resumes_to_the_same_games(tmp_path, monkeypatch):
    monkeypatch.setattr(arena.Results, "save", lambda *_: None)
    whole = records(games=6, seed=8, out=tmp_path)
    journal = tmp_path / "games.jsonl"
    content = journal.read_bytes()
    for cut in range(0, len(content), 97):
        journal.write_bytes(content[:cut])
        assert records(games=6, seed=8, out=tmp_path) == whole
        assert [line.get("record") for line in json_lines(journal.read_text())] == [None, *whole]


def test_numbers_from_numpy_are_saved_as_plain_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(arena.Results, "save", lambda *_: None)
    saved = records(games=2, seed=np.int64(1), limit=Limit(depth=np.int64(2)), out=tmp_path)
    assert saved == records(games=2, seed=1, limit=Limit(depth=2))


def test_a_run_can_be_extended_but_not_mixed_with_another(tmp_path):
    first = records(games=2, out=tmp_path)
    assert records(games=4, out=tmp_path)[:2] == first
    before = (tmp_path / "games.jsonl").read_bytes()
    with pytest.raises(BadInput, match="different limits"):
        records(limit=Limit(depth=1), out=tmp_path)
    with pytest.raises(BadInput, match="different players"):
        records(players=PLAYERS[::-1], out=tmp_path)
    assert (tmp_path / "games.jsonl").read_bytes() == before


@pytest.mark.parametrize("text", ['{"mine": 1}\n', "notes"])
def test_another_file_of_the_same_name_is_left_alone(text, tmp_path):
    (tmp_path / "games.jsonl").write_text(text)
    with pytest.raises(BadInput, match="line 1: not a line of a match"):
        records(out=tmp_path)
    assert (tmp_path / "games.jsonl").read_text() == text


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
def test_the_command_resumes_after_kill_and_ctrl_c(tmp_path, outflank):
    players, journal = ["alphabeta:depth=5", "random"], tmp_path / "games.jsonl"
    command = "match", "othello", *players, "--games", 120, "--seed", 9, "--out", tmp_path, "--json"
    for signal, games in (9, 5), (2, 40):
        with started("-m", "outflank", *command, "--jobs", 2, stdout=subprocess.PIPE) as run:
            for _ in range(games):
                assert run.stdout.readline()
            os.killpg(run.pid, signal)
            assert run.wait(30) in (-9, 130)
    *games, summary = json_lines(outflank(*command).stdout)

    assert [game["record"] for game in games] == records(players=players, games=120, seed=9)
    assert sorted(line["game"] for line in json_lines(journal.read_text())[1:]) == [*range(1, 121)]
    assert summary == json.loads((tmp_path / "summary.json").read_text())
    assert summary["wins"] + summary["draws"] + summary["losses"] == 120
    assert summary["elo_low"] <= summary["elo"] <= summary["elo_high"]
    assert summary["faults"] == [0, 0]
    assert summary["seconds_per_move"][0] > summary["seconds_per_move"][1] > 0
    saved = list(formats.read(tmp_path / "games.pgn"))
    assert [(it.transcript(), it.black) for it in saved] == [
        (game["record"], game["players"][0]) for game in games
    ]


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_plays_the_same_games(tmp_path):
    options = {"players": ["alphabeta:depth=4", "random"], "games": 40, "seed": 10}
    with dask_cluster(tmp_path) as (address, workers):
        played = []
        out = tmp_path / "out"
        for result in arena.Contest("othello", scheduler=address, out=out, **options).play():
            played.append(result.record)
            if len(played) == 6:
                workers[0].kill()
        wait_until(lambda: workers[0].poll() is not None)
    assert played == records(**options) == records(out=out, **options)


def test_names_stay_text_in_the_table_and_the_plot(tmp_path, outflank):
    (bot := tmp_path / "[red]$x^$&\x1b.py").write_text(
        "class Bot:\n    def choose(self, board, limit): return board.legal_moves[0]\n"
    )
    specs = "random", "greedy", f"python:path={bot.name}"
    run = outflank("tournament", "othello", *specs, "--games", 2, "--out", "out", cwd=tmp_path)
    shown = r"python:path=[red]$x^$&\x1b.py"
    assert shown in run.stdout
    assert shown in ElementTree.parse(tmp_path / "out" / "ratings.svg").getroot().itertext()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "a match has two players"),
        (["random", "random", "--time", "0,5"], "--time takes a number"),
        (["random", "random", "--depth", "1:2:3"], "one for each of the 2 players"),
        (["random", "random", "--time", "nan"], "time must be positive"),
    ],
)
def test_the_command_refuses_bad_usage_in_one_line(arguments, message, outflank):
    run = outflank("match", "othello", *arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert message in run.stderr
