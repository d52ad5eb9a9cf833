import itertools
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from outflank.core.external.outside import find_command
from outflank.core.program import EngineFault, Program
from tests.peers import python_command


def test_a_program_that_has_failed_is_not_waited_for_again():
    program = Program(find_command(python_command("-S", "-c", "raise SystemExit(3)"), Path()))
    for _ in range(2):
        program.send("go", seconds=20)
        with pytest.raises(EngineFault, match="crashed with exit status 3"):
            program.receive()


def test_a_program_that_never_reads_cannot_block_us():
    program = Program(find_command(python_command("-c", "import time; time.sleep(600)"), Path()))
    program.send("x" * 1_000_000, seconds=0.2)
    with pytest.raises(EngineFault, match="hung"):
        program.receive()


@pytest.mark.skipif(os.name == "nt", reason="marks a file executable")
def test_a_program_is_found_in_its_folder_whatever_its_name(tmp_path):
    (program := tmp_path / "mon moteur é").touch(0o755)
    assert find_command("mon moteur é", tmp_path) == [str(program)]
    assert find_command("'./mon moteur é' $HOME #1", tmp_path) == [str(program), "$HOME", "#1"]


def test_time_spent_suspended_is_not_held_against_a_program(monkeypatch):
    echo = Program(find_command(python_command("-S", "-c", "print('a'); print(input())"), Path()))
    monkeypatch.setattr("outflank.core.program.perf_counter", itertools.count(step=3600).__next__)
    echo.send("b", seconds=60)
    assert (echo.receive(), echo.receive()) == ("a", "b")


def test_on_windows_a_path_needs_no_exe(tmp_path, monkeypatch):
    (program := tmp_path / "edax.exe").touch(0o755)
    monkeypatch.setattr("outflank.core.external.outside.sys", SimpleNamespace(platform="win32"))
    assert find_command(f"{tmp_path / 'edax'} -gtp", Path()) == [str(program), "-gtp"]
