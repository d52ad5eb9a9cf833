"""The files that a user's Python code depends on: its own modules, and the data that it reads."""

import dis
import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from outflank.native import cache

_OUTFLANK = str(Path(__file__).parents[2])
_NOT_THE_USERS = _OUTFLANK, sysconfig.get_path("stdlib"), "/dev", "/proc", "/sys"
_INSTALLED = {"site-packages", "dist-packages", "__pycache__"}


class Import(NamedTuple):
    """An import statement, as `__import__` takes it."""

    module: str
    names: tuple[str, ...]
    level: int


def is_users(file: Path) -> bool:
    """Tell a user's own file from one of Python's, a library's or the system's."""
    return _INSTALLED.isdisjoint(file.parts) and not any(map(file.is_relative_to, _NOT_THE_USERS))


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield some code, and that of all the functions and classes inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def imports(code: CodeType) -> Iterator[Import]:
    """Yield every import in some code, whether it has run yet or not."""
    for part in nested(code):
        steps = [it for it in dis.get_instructions(part) if it.opname != "EXTENDED_ARG"]
        for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                yield Import(step.argval, names.argval or (), level.argval)


def sources(script: Path) -> set[Path]:
    """Return a script and the modules beside it that it may import, without running it."""
    found, waiting = set(), [script]
    while waiting:
        if (file := waiting.pop()) not in found and file.is_file():
            found.add(file)
            for module, names, level in _imports_of(file.read_bytes()):
                place = file.joinpath(*[".."] * level).resolve() if level else script.parent
                for part in filter(None, module.split(".")):
                    waiting += _module_files(place := place / part)
                for name in names:
                    waiting += _module_files(place / name)
    return found


def watch_files() -> Callable[[], set[Path]]:
    """Return a function that lists the user's files which this process has imported or read."""
    read, written = set[Path](), set[Path]()

    def note(event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(details[0], int):
            name, _, flags = details
            files = written if flags & (os.O_WRONLY | os.O_RDWR) else read
            files.add(Path(os.fsdecode(name)).absolute())

    def used() -> set[Path]:
        names = (getattr(it, "__dict__", {}).get("__file__") for it in list(sys.modules.values()))
        files = filter(is_users, read.union(map(Path, filter(None, names))) - written)
        return {it for it in files if it.is_file() and not it.is_relative_to(kernels)}

    kernels = cache.root().absolute()
    sys.addaudithook(note)
    return used


def _module_files(place: Path) -> list[Path]:
    return [place.with_suffix(".py"), place / "__init__.py"]


@lru_cache(maxsize=256)
def _imports_of(source: bytes) -> list[Import]:
    with suppress(SyntaxError, ValueError):  # which importing it will report
        return list(imports(compile(source, "", "exec")))
    return []
