"""An outside program that talks in lines, and is trusted with nothing.

Whatever it does, a call here returns or raises `EngineFault` in bounded time and memory.
"""

import os
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import IO, Any

from outflank.core.errors import BadInput, OutflankError, excerpt
from outflank.core.external import reaper

MAX_REPLY_BYTES = 4_000_000
"""What a program may write between two of our messages. Real engines stay under 100 kB."""
_LINE_COST = 100  # bytes charged for each line, so that a flood of short ones ends as soon
_WAKE_SECONDS = 0.1  # Windows delivers Ctrl-C only between waits
_GRACE_SECONDS = 0.5

# In a group of its own, a program misses our Ctrl-C and can be killed with all its children.
if sys.platform == "win32":
    _OWN_GROUP: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _OWN_GROUP: dict[str, Any] = {"process_group": 0}


class EngineFault(OutflankError):
    """An outside engine crashed, hung, flooded its output or broke the rules."""


class Resigned(EngineFault):
    """An outside engine gave up, which loses the game but is no fault of its protocol."""


class Program:
    """A running program. It is killed when closed, when dropped, and when this process dies."""

    def __init__(
        self, command: list[str], folder: str | None = None, *, show_errors: bool = False
    ) -> None:
        pipe = subprocess.PIPE
        guard = subprocess.Popen(
            [sys.executable, "-I", "-S", reaper.__file__], stdin=pipe, bufsize=0, **_OWN_GROUP
        )
        errors = None if show_errors else pipe
        try:
            process = subprocess.Popen(
                command, cwd=folder, stdin=pipe, stdout=pipe, stderr=errors, **_OWN_GROUP
            )
        except OSError as error:
            guard.communicate()
            raise BadInput(f"cannot run {excerpt(command[0], 200)}: {error.strerror}") from None
        assert guard.stdin is not None
        guard.stdin.write(b"%d" % process.pid)

        self._process, self._pipes = process, _Pipes(process)
        self._kill = weakref.finalize(self, _kill, process, guard, self._pipes)
        self._seconds = self._left = 0.0
        self._failure: str | None = None

    def send(self, *lines: str, seconds: float | None = None) -> None:
        """Write lines without waiting. `seconds` is how long the replies to them may take."""
        self._pipes.allowance = MAX_REPLY_BYTES
        self._pipes.outgoing.put("".join(f"{line}\n" for line in lines).encode())
        if seconds is not None:
            self._seconds = self._left = seconds

    def receive(self) -> str:
        """Return the next line, stripped. After one fault, every call raises it again at once."""
        if self._failure:
            raise EngineFault(self._failure)
        while self._left > 0:
            began = perf_counter()
            try:
                line = self._pipes.incoming.get(timeout=min(self._left, _WAKE_SECONDS))
            except Empty:
                continue
            finally:  # a far longer wait means that we were suspended, which is not its fault
                self._left -= min(perf_counter() - began, 2 * _WAKE_SECONDS)
            if line is None:
                raise self._fault(self._why_output_ended())
            return line.decode(errors="replace").strip()
        raise self._fault(f"hung: no answer in {self._seconds:g} s")

    def close(self, *farewell: str) -> None:
        """Send any last lines, give the program a moment to exit, and kill what is left."""
        if self._kill.alive:
            self.send(*farewell)
            self._pipes.outgoing.put(None)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE_SECONDS)
            self._kill()

    def _why_output_ended(self) -> str:
        if self._pipes.flooded:
            return "flooded its output"
        try:
            status = self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its output"
        how = f"signal {-status}" if status < 0 else f"exit status {status}"
        said = self._pipes.last_error()
        return f"crashed with {how}" + (f": {excerpt(said, 200)}" if said else "")

    def _fault(self, reason: str) -> EngineFault:
        self._kill()
        self._failure = reason
        return EngineFault(reason)


class _Pipes:
    """A thread for each pipe, since a read or a write may block for ever. None marks an end."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.incoming: SimpleQueue[bytes | None] = SimpleQueue()
        self.outgoing: SimpleQueue[bytes | None] = SimpleQueue()
        self.allowance = MAX_REPLY_BYTES
        self.flooded = False
        self._errors: deque[bytes] = deque(maxlen=2)
        self._start(self._write, process.stdin)
        self._start(self._read, process.stdout)
        self._error_reader = self._start(self._keep_last_errors, process.stderr)

    def last_error(self) -> str:
        """Return the last line on the standard error of a program that has exited."""
        self._error_reader.join(_GRACE_SECONDS)
        return b"".join(self._errors).decode(errors="replace").strip().rpartition("\n")[2]

    @staticmethod
    def _start(serve: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> threading.Thread:
        def run() -> None:
            if pipe is not None:
                with suppress(OSError), pipe:
                    serve(pipe)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def _write(self, pipe: IO[bytes]) -> None:
        for message in iter(self.outgoing.get, None):
            pipe.write(message)
            pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        while line := pipe.readline(MAX_REPLY_BYTES):
            self.allowance -= len(line) + _LINE_COST
            if self.allowance < 0 or self.incoming.qsize() > MAX_REPLY_BYTES // _LINE_COST:
                self.flooded = True
                break
            self.incoming.put(line)
        self.incoming.put(None)

    def _keep_last_errors(self, pipe: IO[bytes]) -> None:
        while chunk := os.read(pipe.fileno(), 65_536):
            self._errors.append(chunk)


def _kill(process: subprocess.Popen[bytes], guard: subprocess.Popen[bytes], pipes: _Pipes) -> None:
    reaper.kill_tree(process.pid)
    guard.kill()
    guard.communicate()
    process.wait()
    pipes.outgoing.put(None)
