"""Fixtures that every part of the suite uses."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, and our child processes would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Count as slow every test that runs the command or a server, or reads the public games."""
    for item in items:
        if {"outflank", "server", "shared", "data"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def data():
    """The folder of public games and positions, which is no part of the project."""
    default = Path(__file__).parents[2] / "shared" / "data"
    folder = Path(os.environ.get("OUTFLANK_TEST_DATA", default)).resolve()
    if not folder.is_dir():
        pytest.skip("the public games are absent: set OUTFLANK_TEST_DATA")
    return folder


@pytest.fixture(autouse=True, scope="session")
def _private_home(tmp_path_factory):
    """Keep tests out of the user's saved games."""
    os.environ["OUTFLANK_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def outflank():
    """Run the command in a new process: `outflank("othello", "perft", 3, input="…")`."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "outflank", *map(str, arguments)]
        defaults = {"capture_output": True, "encoding": "utf-8", "timeout": 600}
        return subprocess.run(command, **defaults | options)

    return run
