"""Finds the real programs that the protocols are proved against."""

import os
import shutil
import sys

import pytest


def peer(name):
    """Return the path of a launcher in the folder `OUTFLANK_PEERS`, or skip the test."""
    if not (path := shutil.which(name, path=os.environ.get("OUTFLANK_PEERS", ""))):
        pytest.skip(f"set OUTFLANK_PEERS to a folder that holds a launcher called {name}")
    return path


def gtp_rhino():
    """Return the path of Debian's gtp-rhino, which CI must have."""
    if not (path := shutil.which("gtp-rhino") or shutil.which("/usr/games/gtp-rhino")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("install grhino")
    return path


def python_command(*arguments):
    """Return a `cmd=` that runs this Python."""
    return " ".join(f'"{word}"' for word in (sys.executable, *arguments))
