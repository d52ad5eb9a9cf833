"""Where compiled kernels are kept.

Numba checks only a function's own file, so it would keep serving a kernel whose callee has changed.
Here each module has a folder named after the source of everything that it imports.
"""

import atexit
import hashlib
import os
import re
import shutil
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_SOURCES = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (outflank[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
_UNUSED_SECONDS = 30 * 24 * 3600


def folder(module: str, key: str) -> Path:
    """Return the folder for a module's kernels, created and marked as in use."""
    path = root() / f"{module.removeprefix('outflank.')}-{key}"
    path.mkdir(parents=True, exist_ok=True)  # the cache may have been cleared since we started
    os.utime(path)
    return path


@cache
def source_key(path: Path) -> str:
    """Hash a source file, the project's files that it imports, and the compiler's settings."""
    import numba  # not at the top: the server asks for `root` before it shows the page

    settings = numba.__version__, numba.config.BOUNDSCHECK, numba.config.CPU_NAME
    digest = hashlib.sha256(repr(settings).encode())
    reached, waiting = set(), [path]
    while waiting:
        if (source := waiting.pop()) not in reached:
            reached.add(source)
            text, imported = _read(source)
            digest.update(text)
            waiting += imported
    return digest.hexdigest()[:16]


@cache
def _read(path: Path) -> tuple[bytes, list[Path]]:
    """Return a file's bytes and the project's modules that its top level imports from."""
    source = path.read_bytes()
    imported = []
    for module, names in _IMPORT.findall(source.decode()):
        place = _SOURCES.joinpath(*module.split("."))
        imported += [place.with_suffix(".py")]
        imported += [place / f"{name}.py" for name in re.findall(r"\w+", names)]
    return source, [file for file in imported if file.is_file()]


@cache
def root() -> Path:
    """Return the user's cache folder, or a temporary one where that cannot be written.

    Child processes that start after this call share the temporary one.
    """
    try:
        return _open(os.environ.get("OUTFLANK_CACHE") or platformdirs.user_cache_path("outflank"))
    except OSError:
        spare = os.environ["OUTFLANK_CACHE"] = tempfile.mkdtemp(prefix="outflank-")
        atexit.register(shutil.rmtree, spare, ignore_errors=True)
        return _open(spare)


def _open(home: str | Path) -> Path:
    kernels = Path(home, "kernels")
    kernels.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=kernels).close()
    _prune(kernels)
    return kernels


def _prune(kernels: Path) -> None:
    for path in kernels.iterdir():
        with suppress(OSError):  # another process may be pruning too
            if time.time() - path.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(path)
