"""Where compiled kernels are kept, and the files that hold them.

Numba checks only a function's own file, so it would keep serving a kernel whose callee has changed.
Here each module has a folder named after the source of everything that it imports. Numba would
also run whatever bytes it found, so each file here starts with a checksum.
"""

import ast
import atexit
import hashlib
import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

_SOURCES = Path(__file__).parents[2]
_IMPORT = re.compile(rb"^(?:from outflank\S* import (?:\([^)]*\)|.*)|import outflank.*)", re.M)
_OUR_FOLDER = re.compile(r"[\w.]+-[0-9a-f]{16}")
_OUR_FILE = re.compile(r".+\.(lock|nb[ci](\.tmp\.\w+)?)")
_UNUSED_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder(module: str, key: str) -> Path:
    """Return the folder for a module's kernels, created and marked as in use."""
    path = root() / f"{module.removeprefix('outflank.')}-{key}"
    path.mkdir(parents=True, exist_ok=True)  # the cache may have been cleared since we started
    os.utime(path)
    return path


def read(path: Path) -> bytes | None:
    """Return what `write` put in a file, or None if it has been damaged since."""
    stored = path.read_bytes()
    checksum, payload = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    return payload if hashlib.sha256(payload).digest() == checksum else None


def write(path: Path, payload: bytes) -> None:
    """Replace a file at one stroke, so that no other process finds half of it."""
    draft = path.with_name(f"{path.name}.tmp.{secrets.token_hex(4)}")
    try:
        draft.write_bytes(hashlib.sha256(payload).digest() + payload)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
            text, imported = _scan(source)
            digest.update(text)
            waiting += imported
    return digest.hexdigest()[:16]


@cache
def _scan(path: Path) -> tuple[bytes, list[Path]]:
    """Return a file's bytes, and the project's files from which its top level imports."""
    source = path.read_bytes()
    statements = ast.parse(b"\n".join(_IMPORT.findall(source))).body
    return source, [file for statement in statements for file in _files_behind(statement)]


def _files_behind(statement: ast.stmt) -> Iterator[Path]:
    """Yield the file of each imported name: its own if it is a module, or else its module's."""
    assert isinstance(statement, ast.Import | ast.ImportFrom)
    module = getattr(statement, "module", "")
    for alias in statement.names:
        named = _SOURCES.joinpath(*module.split("."), *alias.name.split("."))
        for place in (named, named.parent):
            files = [it for it in (place / "__init__.py", place.with_suffix(".py")) if it.is_file()]
            if files:
                yield files[0]
                break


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
            if time.time() - path.stat().st_mtime > _UNUSED_SECONDS and _is_ours(path):
                shutil.rmtree(path)


def _is_ours(path: Path) -> bool:
    """Tell whether a folder is named as `folder` names them, and holds nothing but kernels."""
    return bool(_OUR_FOLDER.fullmatch(path.name)) and all(
        each.is_dir() or _OUR_FILE.fullmatch(each.name) for each in path.rglob("*")
    )
