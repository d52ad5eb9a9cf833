"""Kills an outside program once the process that started it is gone, even by `kill -9`.

This file also runs as a script, beside each program, so it imports only the standard library.
"""

import os
import signal
import sys


def kill_tree(pid: int) -> None:
    """Kill a process that leads its own group, and all that it started."""
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        try:  # noqa: SIM105 (importing contextlib would slow the script's start)
            os.killpg(pid, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):  # macOS raises the second for a zombie
            pass


if __name__ == "__main__":
    # The parent writes a process id and holds the pipe open for as long as it lives.
    if orphan := sys.stdin.buffer.read():
        kill_tree(int(orphan))
