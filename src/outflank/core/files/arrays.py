"""Files of named NumPy arrays, which is how weights, books and collections of games are kept."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from outflank.core.errors import OutflankError


@contextmanager
def reading_arrays(path: Path, complaint: OutflankError) -> Iterator[Mapping[str, NDArray[Any]]]:
    """Open a `.npz` file, and raise `complaint` if it is damaged or the block finds it unfit."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            yield arrays
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise complaint from error
