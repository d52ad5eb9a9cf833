"""Neither trainer destroys a file in its folder, or shares the folder."""

import re

import pytest

from outflank import BadInput
from outflank.othello.training.run import OthelloRun
from outflank.stratego.training.run import StrategoRun

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _shallow_searches(monkeypatch):
    monkeypatch.setattr("outflank.othello.training.book_building.DEPTH", 2)
    monkeypatch.setattr("outflank.othello.training.calibration._DEEPEST", 3)
    monkeypatch.setattr("outflank.othello.training.calibration._SOLVED_FROM", 8)


def othello_run(folder, rounds=1):
    return OthelloRun(folder=folder, rounds=rounds, seed=0, games=4, book_size=1)


def stratego_run(folder):
    return StrategoRun(folder=folder, rounds=1, seed=0, games=1, replicas=1)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def assert_refused_and_untouched(run, message):
    before = contents(run.folder)
    with pytest.raises(BadInput, match=re.escape(message)):
        list(run.train())
    assert contents(run.folder) == before


@pytest.mark.parametrize(
    ("run_in", "name"),
    [
        (othello_run, "network.npz"),
        (othello_run, "book.npz"),
        (othello_run, "round-01-model.npy"),
        (othello_run, "run.txt"),
        (stratego_run, "weights.npz"),
        (stratego_run, "student.npz"),
        (stratego_run, "course.json"),
    ],
)
def test_a_file_that_the_run_did_not_write_is_left_alone(tmp_path, run_in, name):
    (tmp_path / name).write_bytes(b"mine \xff")
    assert_refused_and_untouched(run_in(tmp_path), "another folder")


@pytest.mark.parametrize("run_in", [othello_run, stratego_run])
def test_a_folder_has_one_run_at_a_time_and_may_hold_other_files(tmp_path, run_in):
    (tmp_path / "log.txt").write_text("mine")
    running = run_in(tmp_path).train()
    report = next(running)
    assert_refused_and_untouched(run_in(tmp_path), "another run is using")
    running.close()
    assert list(run_in(tmp_path).train()) == [report]
    assert (tmp_path / "log.txt").read_text() == "mine"


@pytest.mark.parametrize(("run_in", "work"), [(othello_run, "round-*"), (stratego_run, "student*")])
def test_a_result_outlives_the_rounds_that_made_it(tmp_path, run_in, work):
    list(run_in(tmp_path).train())
    for path in list(tmp_path.glob(work)):
        path.unlink()
    assert_refused_and_untouched(run_in(tmp_path), "would be lost")


def test_asking_for_fewer_rounds_keeps_the_later_result(tmp_path):
    reports = list(othello_run(tmp_path, rounds=2).train())
    before = contents(tmp_path)
    assert list(othello_run(tmp_path, rounds=1).train()) == reports
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["report.json", "games-0.npy", "network.npz", "model.npz"])
def test_a_damaged_file_is_named(tmp_path, name):
    reports = othello_run(tmp_path, rounds=3).train()
    assert [next(reports).round, next(reports).round] == [1, 2]
    reports.close()
    path = tmp_path / f"round-02-{name}"
    path.write_bytes(path.read_bytes()[:20])
    with pytest.raises(BadInput, match=re.escape(str(path))):
        list(othello_run(tmp_path, rounds=3).train())


@pytest.mark.parametrize("game", ["othello", "stratego"])
def test_the_command_refuses_a_file_for_a_folder(outflank, tmp_path, game):
    (path := tmp_path / "notes").write_text("mine")
    done = outflank("train", game, "--out", path)
    assert (done.returncode, "is a file" in done.stderr, path.read_text()) == (2, True, "mine")
