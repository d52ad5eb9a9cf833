"""The decorators that compile a Python function to machine code.

A kernel has exactly one signature, taken from its annotations (see `native.types`), and arguments
are converted to it. It compiles, or loads from the cache, when it is first needed. It cannot
allocate, so Python hands it its arrays. It may call itself, but two kernels may not call each
other: Numba's cache cannot link that.
"""

import gc
import inspect
import pickle
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from filelock import FileLock
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from outflank.native import cache
from outflank.native.types import machine_type

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Without reference counts a recursion over arrays is five times faster.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PATIENCE_SECONDS = 60


def kernel(function: _Function) -> _Function:
    """Compile a function for Python and other kernels to call. Other threads run meanwhile."""
    return cast(_Function, _Kernel(function, nogil=True))


def brief_kernel(function: _Function) -> _Function:
    """Compile a function that returns within microseconds, too soon to give up the GIL."""
    return cast(_Function, _Kernel(function))


def subroutine(function: _Function) -> _Function:
    """Compile a function that only kernels call, which saves compiling an entrance for Python."""
    return cast(_Function, _Kernel(function, no_cpython_wrapper=True))


def inline(function: _Function) -> _Function:
    """Compile a step into each kernel that calls it. Python cannot call it."""
    return cast(_Function, _Kernel(function, forceinline=True, no_cpython_wrapper=True))


def prepare(*kernels: Callable[..., Any]) -> None:
    """Compile or load kernels now, so that the wait does not fall inside a timed search.

    Processes that prepare the same kernels share the work: each passes over one that another is
    compiling, and loads it from the cache afterwards.
    """
    waiting = [each for each in cast(list[_Kernel], kernels) if not each.compile_if_free(0)]
    for each in waiting:
        if not each.compile_if_free(_PATIENCE_SECONDS):
            each.compile()


@contextmanager
def _without_collection() -> Iterator[None]:
    """Pause the garbage collector, which would only sweep the compiler's live objects."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Cache(NullCache):  # type: ignore[misc]
    """A kernel's file. One that is missing, damaged or cannot be written only means compiling."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._source_key = cache.source_key(Path(function.__code__.co_filename))

    def folder(self) -> Path:
        return cache.folder(self._function.__module__, self._source_key)

    def load_overload(self, _signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            payload = cache.read(self._path(context))
        except OSError:
            return None
        return CompileResult._rebuild(context, *pickle.loads(payload)) if payload else None

    def save_overload(self, _signature: Any, compiled: Any) -> None:
        # The source does not say what a closure holds, nor where a large array will lie next time.
        if not (self._function.__closure__ or compiled.library.has_dynamic_globals):
            with suppress(OSError):
                payload = serialize.dumps(compiled._reduce())
                cache.write(self._path(compiled.target_context), payload)

    def _path(self, context: Any) -> Path:
        """Name the file for the machine too, since several may share a home folder."""
        code = self._function.__code__
        machine = repr((sys.implementation.cache_tag, context.codegen().magic_tuple()))
        name = f"{code.co_name}-{code.co_firstlineno}-{zlib.crc32(machine.encode()):08x}.nbc"
        return self.folder() / name


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    """A Numba dispatcher that answers every request with the one declared signature."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        super().__init__(function, targetoptions=_OPTIONS | options)
        self._cache = _Cache(function)
        self._entry: Any = None

    def compile(self, _requested: Any = None) -> Any:
        if self._entry is None:
            with global_compiler_lock, _without_collection():
                if self._can_compile:
                    self._entry = super().compile(self._declared())
                    self.disable_compile()
        return self._entry

    def compile_if_free(self, seconds: float) -> bool:
        """Compile, unless another process is doing so and goes on for longer than `seconds`."""
        if self._entry is None:
            try:
                with FileLock(self._cache.folder() / f"{self.__name__}.lock", timeout=seconds):
                    self.compile()
            except OSError:  # which a timeout is too
                return False
        return True

    def fold_argument_types(self, args: Any, kws: Any) -> tuple[Any, Any]:
        """Type a recursive call as declared: any other types would crash when loaded again."""
        return inspect.signature(self.py_func), self._declared().args

    def _compile_for_args(self, *args: Any) -> Any:
        """Send the first call through the type check that later calls get."""
        self.compile()
        return self

    def _declared(self) -> Any:
        annotations = inspect.get_annotations(self.py_func, eval_str=True)
        result = machine_type(annotations.pop("return"))
        return result(*map(machine_type, annotations.values()))
