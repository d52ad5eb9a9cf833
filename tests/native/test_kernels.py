import os
import shutil
import subprocess
import sys
from typing import Annotated

import numpy as np
import pytest

from outflank.native import cache
from outflank.native.intrinsics import atomic_load, atomic_store, clear, offset, pointer, pointer_at
from outflank.native.kernels import kernel
from outflank.native.random import new_generator, random_below
from outflank.native.types import I8, I16, U64, F32s, I16s, I64s, Pointer, Struct, U8s, U64s
from outflank.native.vectors import load, spread, store, total


class Frame(Struct):
    score: I16


class State(Struct):
    flag: I8
    nodes: int
    grid: Annotated[U8s, 3, 4]
    frames: Annotated[list[Frame], 5]


@kernel
def fill(state: State, rows: Annotated[I16s, "rows", "columns"]) -> None:
    state.nodes += 1
    state.grid[2, 3] = rows[1, 0]
    state.frames[4].score = -7


@kernel
def clear_frame(state: State, ply: int) -> None:
    clear(state.frames[ply])


@kernel
def add_to_three(numbers: F32s, amount: float) -> float:
    vector = load(pointer(numbers, 0), 3)
    vector += spread(amount, vector)
    store(pointer(numbers, 0), vector)
    return total(vector)


@kernel
def second(place: Pointer[I16]) -> int:
    return offset(place, 1)[0]


@kernel
def through_pointers(address: U64, counter: I64s) -> int:
    before = atomic_load(pointer(counter, 0))
    atomic_store(pointer(counter, 0), before + second(pointer_at(address, np.int16)))
    return before


@kernel
def tally(generator: U64s, counts: I64s) -> None:
    for _ in range(6000):
        counts[random_below(generator, len(counts))] += 1


def test_a_struct_is_passed_by_reference():
    state = State.new()
    fill(state, np.array([[0], [9]], np.int16))
    assert (state.nodes, state.grid[2, 3], state.frames[4]["score"]) == (1, 9, -7)


def test_a_nested_struct_is_aligned_as_its_widest_field_is():
    class Outer(Struct):
        flag: I8
        state: State
        last: I8

    assert Outer.dtype.fields["state"][1] == 8
    assert Outer.dtype.itemsize == State.dtype.itemsize + 16


def test_clearing_a_nested_struct_leaves_its_neighbours():
    state = State.new()
    state.frames["score"] = 7
    clear_frame(state, 2)
    assert state.frames["score"].tolist() == [7, 7, 0, 7, 7]


def test_a_vector_of_any_length_keeps_to_its_own_lanes():
    numbers = np.arange(5, dtype=np.float32)
    assert add_to_three(numbers, 10) == 33
    assert numbers.tolist() == [10, 11, 12, 3, 4]


def test_an_array_of_the_wrong_type_is_refused_from_the_first_call():
    with pytest.raises(TypeError):
        through_pointers(0, np.zeros(1, np.float64))


def test_pointers_reach_the_array_behind_an_address():
    items, counter = np.array([1, 5], np.int16), np.array([10])
    assert (through_pointers(items.ctypes.data, counter), counter[0]) == (10, 15)


def test_the_generator_is_even_and_repeats_with_its_seed():
    counts = np.zeros((2, 6), np.int64)
    for row in counts:
        tally(new_generator(1), row)
    assert (counts[0] == counts[1]).all()
    assert abs(counts - 1000).max() < 100


@pytest.mark.parametrize(
    "statement",
    [
        "from outflank import (\n    middle,  # a module\n)",
        "from outflank import middle as other",
        "import outflank.middle",
        "from outflank.package import SIZE",
        "from outflank import package",
    ],
)
def test_the_cache_key_follows_imports(tmp_path, monkeypatch, statement):
    monkeypatch.setattr(cache, "_SOURCES", tmp_path)
    keys, top = [], tmp_path / "outflank"
    (top / "package").mkdir(parents=True)
    (top / "__init__.py").write_text("from outflank.unrelated import x\n")
    (top / "caller.py").write_text(f"{statement}\n")
    for between in ("middle.py", "package/__init__.py"):
        (top / between).write_text("from outflank.callee import SIZE\n")
    for edited, text in [("callee", "SIZE = 1"), ("unrelated", "x = 1"), ("callee", "SIZE = 2")]:
        (top / f"{edited}.py").write_text(text)
        cache.source_key.cache_clear()
        cache._scan.cache_clear()
        keys.append(cache.source_key(top / "caller.py"))
    assert keys[0] == keys[1] != keys[2]


RECURSION = """
from outflank.native.kernels import kernel
from outflank.native.types import I32

@kernel
def count(depth: I32, flag: bool) -> int:
    return 1 if depth == 0 else count(depth - 1, True) + 1

print(count(5, False), len(count.signatures), sum(count.stats.cache_hits.values()))
"""


def run_recursion(tmp_path, cache_folder):
    (script := tmp_path / "script.py").write_text(RECURSION)
    settings = os.environ | {"OUTFLANK_CACHE": str(cache_folder)}
    return subprocess.check_output([sys.executable, script], env=settings, text=True).split()


@pytest.mark.slow
def test_recursion_with_other_types_survives_the_cache(tmp_path):
    assert run_recursion(tmp_path, tmp_path / "cache") == ["6", "1", "0"]
    assert run_recursion(tmp_path, tmp_path / "cache") == ["6", "1", "1"]


@pytest.mark.slow
def test_kernels_run_where_the_cache_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert run_recursion(tmp_path, tmp_path / "file" / "cache") == ["6", "1", "0"]
    assert not (tmp_path / "__pycache__").exists()


def test_kernels_run_where_only_their_own_folder_cannot_be_made(tmp_path):
    run_recursion(tmp_path, tmp_path / "cache")
    [folder] = (tmp_path / "cache" / "kernels").iterdir()
    shutil.rmtree(folder)
    folder.touch()
    assert run_recursion(tmp_path, tmp_path / "cache") == ["6", "1", "0"]


def test_the_cache_may_be_cleared_while_a_program_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "root", lambda: tmp_path / "cleared")
    assert cache.folder("module", "key").is_dir()


def zeroed_in_the_middle(stored):
    start = stored.index(b"\x7fELF") + 64 if b"\x7fELF" in stored else len(stored) // 4
    return stored[:start] + bytes(400) + stored[start + 400 :]


@pytest.mark.parametrize("damage", [lambda stored: stored[:100], zeroed_in_the_middle])
@pytest.mark.slow
def test_a_damaged_kernel_is_compiled_again_once(tmp_path, damage):
    run_recursion(tmp_path, tmp_path / "cache")
    [file] = (tmp_path / "cache").rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert run_recursion(tmp_path, tmp_path / "cache") == ["6", "1", "0"]
    assert run_recursion(tmp_path, tmp_path / "cache") == ["6", "1", "1"]


def test_pruning_removes_only_old_folders_of_kernels(tmp_path):
    key = "0123456789abcdef"
    stale = [f"othello.rules-{key}/flips-85-0a1b2c3d.nbc", f"native.random-{key}/native_1/a.nbi"]
    theirs = ["python3/kernel.json", "notes/a.lock", f"build-{key}/inner/main.c"]
    fresh = f"stratego.rules-{key}/play-9-0a1b2c3d.nbc"
    for name in [*stale, *theirs, fresh]:
        (path := tmp_path / "kernels" / name).parent.mkdir(parents=True)
        path.touch()
        if name != fresh:
            os.utime(tmp_path / "kernels" / name.split("/")[0], (0, 0))
    kernels = cache._open(tmp_path)
    left = {path.relative_to(kernels).as_posix() for path in kernels.rglob("*") if path.is_file()}
    assert left == {*theirs, fresh}


POINTING = """
from typing import Annotated
from outflank.native.intrinsics import pointer
from outflank.native.kernels import kernel
from outflank.native.types import I16s, Struct

class Grid(Struct):
    cells: Annotated[I16s, 3, 4]
    after: int

@kernel
def peek(grid: Grid, index: int) -> int:
    return pointer(grid.cells, index)[0]

for index in (-1, 0, 11, 12):
    try:
        print(peek(Grid.new(), index))
    except IndexError:
        print("refused")
"""


def test_a_run_with_bounds_checks_checks_pointers(tmp_path):
    (script := tmp_path / "script.py").write_text(POINTING)
    settings = os.environ | {"OUTFLANK_CACHE": str(tmp_path), "NUMBA_BOUNDSCHECK": "1"}
    printed = subprocess.check_output([sys.executable, script], env=settings, text=True)
    assert printed.split() == ["refused", "0", "0", "refused"]
