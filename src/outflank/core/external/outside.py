"""What the players that run someone else's code have in common."""

import os
import shlex
import shutil
import sys
from abc import abstractmethod
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from outflank.core.errors import BadInput, excerpt
from outflank.core.external.dependencies import sources
from outflank.core.player import Move, Player, Position, option
from outflank.core.program import EngineFault, Program
from outflank.core.search import MAX_SECONDS, NO_LIMIT, Limit


@dataclass(kw_only=True, eq=False)
class OutsidePlayer(Player[Position, Move]):
    """A player whose code is not ours. It fails by raising `EngineFault`."""

    outside = True

    timeout: float = option(
        60.0, "Seconds past its time limit after which it has hung", low=0.001, high=MAX_SECONDS
    )

    def patience(self, limit: Limit = NO_LIMIT) -> float:
        """Return how long to wait for an answer."""
        return self.timeout + (limit.clock or limit.time or 0)

    @abstractmethod
    def read_move(self, text: str) -> Move:
        """Return the move that an answer names, or raise `BadInput`."""

    def legal_move(self, position: Any, text: str) -> Move:
        """Return the move that an answer names, if the rules allow it."""
        try:
            move = self.read_move(text)
            if move not in position.legal_moves:
                position.copy().push(move)  # which says why not
        except BadInput as error:
            raise EngineFault(f"played an illegal move: {error}") from None
        return move


@dataclass(kw_only=True, eq=False)
class ProgramPlayer(OutsidePlayer[Position, Move]):
    """A player that is a program, started from a command line when it is first needed."""

    farewell: ClassVar[str] = "quit"
    """The line that asks the program to exit."""

    cmd: str = option("", "The program and its arguments")
    dir: str | None = option(None, "The folder to run it in")
    _program: Program | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.cmd.strip():
            raise BadInput(f"{self.name}: name the program, as in {self.name}:cmd=./engine")
        self._folder = Path(self.dir or ".").expanduser()
        if not self._folder.is_dir():
            raise BadInput(f"{self.name}: there is no folder {excerpt(self.dir, 200)}")
        self._command = find_command(self.cmd, self._folder)

    def command_files(self) -> list[Path]:
        """List the program, and those of its arguments that name a file."""
        files = (self._folder / word for word in self._command)
        return [file for file in files if os.path.isfile(file)]  # noqa: PTH113 (a word may be too long)

    def files(self) -> set[Path]:
        named = self.command_files()
        return set(named).union(*(sources(file) for file in named if file.suffix == ".py"))

    @property
    def program(self) -> Program:
        """The running program."""
        if self._program is None:
            self._program = Program(self._command, str(self._folder))
        return self._program

    def close(self) -> None:
        if self._program is not None:
            self._program.close(self.farewell)
            self._program = None


def find_command(line: str, folder: Path) -> list[str]:
    """Split a command line, and find its program in `folder` or on the search path.

    No shell is involved. A path that is the whole line needs no quotes, even with spaces in it.
    """

    def find(name: str) -> str | None:
        places = [str((folder / Path(name).expanduser()).absolute()), name]
        if folder == Path():  # a file that happens to lie here must not hide an installed program
            places.reverse()
        if sys.platform == "win32":  # Python 3.11 adds no suffix to a path
            places = [place + suffix for place in places for suffix in (".exe", "")]
        found = next(filter(None, map(shutil.which, places)), None)
        return found and str(Path(found).absolute())

    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # a backslash separates folders there
    try:
        name, *arguments = [line] if find(line) else words
        program = find(name)
    except (ValueError, RuntimeError) as error:  # an open quote, or an unknown ~user
        raise BadInput(f"cannot read the command {excerpt(line, 200)}: {error}") from None
    if program is None:
        raise BadInput(f"there is no program {excerpt(name, 200)}, or it is not executable")
    return [program, *arguments]
