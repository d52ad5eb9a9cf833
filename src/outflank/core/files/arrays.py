"""Files of named NumPy arrays, which is how weights, books and collections of games are kept."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from outflank.core.errors import BadInput, OutflankError, excerpt
from outflank.core.files.output import replacing

Arrays = Mapping[str, NDArray[Any]]

_DAMAGE = BadZipFile, EOFError, IndexError, KeyError, TypeError, ValueError, zlib.error


class _Unreadable(Exception):
    """A file is sound, but of a kind that this version cannot use."""


def write_arrays(path: Path, version: int, arrays: Arrays) -> None:
    """Write a `.npz` file in a version of its format."""
    with replacing(path) as file:
        np.savez_compressed(file, allow_pickle=False, version=version, **arrays)


@contextmanager
def reading_arrays(path: Path, complaint: OutflankError) -> Iterator[Arrays]:
    """Open a `.npz` file, and raise `complaint` if it is damaged or the block finds it unfit."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            yield arrays
    except _Unreadable as error:
        raise BadInput(f"{path} {error}: it was made by another version of outflank") from None
    except _DAMAGE as error:
        raise complaint from error


def read_array(path: Path, complaint: OutflankError) -> NDArray[Any]:
    """Return the one array of a `.npy` file, or raise `complaint` if it is damaged."""
    try:
        return np.load(path, allow_pickle=False)
    except _DAMAGE as error:
        raise complaint from error


def version_of(arrays: Arrays, latest: int) -> int:
    """Return the format version of a file that is being read. One that gives none is version 1."""
    if (version := int(arrays.get("version", 1))) > latest:
        raise _Unreadable(f"is in format {version}, and {latest} is the latest known")
    return version


def places_of(stored: Iterable[str], known: Sequence[str]) -> NDArray[np.intp]:
    """Return where each input that a file being read names is among the inputs known now."""
    places = {name: place for place, name in enumerate(known)}
    try:
        return np.array([places[name] for name in stored], np.intp)
    except KeyError as error:
        raise _Unreadable(f"has weights for the unknown input {excerpt(error.args[0])}") from None
