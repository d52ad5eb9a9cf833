"""The types that kernels are annotated with. mypy sees the Python type, Numba the machine type.

Mixing `U64` with signed integers, literals included, silently gives int64 or float64: write masks
as `uint64(0xFF)` and start bitboards at `uint64(0)`.
"""

from collections.abc import Callable
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    Self,
    TypeVar,
    get_args,
    get_origin,
)

import numba
import numpy as np
from numba import types
from numpy.typing import NDArray

# Casts, in kernels and for their constants.
uint64: Callable[[Any], int] = np.uint64  # type: ignore[assignment]
int64: Callable[[Any], int] = np.int64  # type: ignore[assignment]
float32: Callable[[Any], float] = np.float32  # type: ignore[assignment]

I8 = Annotated[int, types.int8]
U8 = Annotated[int, types.uint8]
I16 = Annotated[int, types.int16]
U16 = Annotated[int, types.uint16]
I32 = Annotated[int, types.int32]
U32 = Annotated[int, types.uint32]
U64 = Annotated[int, types.uint64]
F32 = Annotated[float, types.float32]

# Contiguous arrays. Dimensions are added by annotating again: see `machine_type`.
Bools = Annotated[NDArray[np.bool_], types.boolean[::1]]
I8s = Annotated[NDArray[np.int8], types.int8[::1]]
U8s = Annotated[NDArray[np.uint8], types.uint8[::1]]
I16s = Annotated[NDArray[np.int16], types.int16[::1]]
U16s = Annotated[NDArray[np.uint16], types.uint16[::1]]
I32s = Annotated[NDArray[np.int32], types.int32[::1]]
U32s = Annotated[NDArray[np.uint32], types.uint32[::1]]
I64s = Annotated[NDArray[np.int64], types.int64[::1]]
U64s = Annotated[NDArray[np.uint64], types.uint64[::1]]
F32s = Annotated[NDArray[np.float32], types.float32[::1]]
F64s = Annotated[NDArray[np.float64], types.float64[::1]]

_PLAIN = {int: types.int64, float: types.float64, bool: types.boolean, None: types.void}

_Item = TypeVar("_Item")


class Pointer(Generic[_Item]):
    """A raw address inside a kernel, such as `Pointer[I16]`. Its indexing is never checked."""

    if TYPE_CHECKING:

        def __getitem__(self, index: int) -> _Item: ...

        def __setitem__(self, index: int, value: _Item) -> None: ...


class _Record(np.void):  # type: ignore[misc]
    """A NumPy record whose fields are attributes. `np.record` would slow every kernel call."""

    @property
    def data(self) -> Any:
        """The buffer that Numba asks for at each call. NumPy's own would spell out every field."""
        return self

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.names or ()):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class Struct:
    """A fixed block of memory with named fields, which kernels take by reference.

    It is passed in one register where an array takes seven, so a search keeps its state in one:

        class Search(Struct):
            nodes: int
            moves: Annotated[U8s, 64, 32]       # an array of that shape
            frames: Annotated[list[Frame], 64]  # an array of other structs
    """

    dtype: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = [(name, *_field_layout(kind)) for name, kind in cls.__annotations__.items()]
        # NumPy would put a nested `_Record` at any byte, so the offsets are those of plain ones.
        plain = _plain(np.dtype(fields))
        names, formats = list(cls.__annotations__), [field[1:] for field in fields]
        offsets = [plain.fields[name][1] for name in names]
        layout: Any = {
            "names": names,
            "formats": formats,
            "offsets": offsets,
            "itemsize": plain.itemsize,
        }
        cls.dtype = np.dtype((_Record, np.dtype(layout, align=True)))

    @classmethod
    def new(cls) -> Self:
        """Return a zeroed one. It is a NumPy record, which `copy()` duplicates."""
        return cls.array(1)[0]

    @classmethod
    def array(cls, count: int) -> Any:
        """Return `count` zeroed ones, which a kernel takes as `list[TheStruct]`."""
        return np.zeros(count, cls.dtype)


def machine_type(annotation: Any) -> Any:
    """Translate an annotation into a Numba type.

    `int`, `float` and `bool` are 64-bit or boolean; `Annotated[U8s, "games", "squares"]` is an
    array with an axis for each name or size; tuples, pointers and structs are themselves.
    """
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, *axes = parts[1:]
        return base.copy(ndim=len(axes)) if axes else base
    if origin is tuple:
        return types.Tuple([machine_type(part) for part in parts])
    if origin is list:
        return types.Array(machine_type(parts[0]), 1, "C")
    if origin is Pointer:
        return types.CPointer(machine_type(parts[0]))
    if annotation in _PLAIN:
        return _PLAIN[annotation]
    return numba.from_dtype(annotation.dtype)


def _plain(dtype: Any) -> Any:
    """Return a dtype as C would lay it out, with no `_Record` in it."""
    if not dtype.names:
        return dtype
    fields = [(name, _plain(dtype[name].base), dtype[name].shape) for name in dtype.names]
    return np.dtype(fields, align=True)


def _field_layout(annotation: Any) -> tuple[np.dtype[Any], tuple[int, ...]]:
    """Return the element type and the shape of a struct's field."""
    if get_origin(annotation) is not Annotated:
        return np.dtype(getattr(annotation, "dtype", annotation)), ()
    python_type, *details = get_args(annotation)
    if get_origin(python_type) is list:
        return get_args(python_type)[0].dtype, tuple(details)
    base, *shape = details
    return np.dtype(str(base.dtype if shape else base)), tuple(shape)
