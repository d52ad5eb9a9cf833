"""Hold the arguments of a public function to its annotations, so that a slip is named at once."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import cache, wraps
from inspect import unwrap
from itertools import chain
from numbers import Integral, Real
from os import PathLike
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from outflank.core.errors import BadInput, excerpt

_Function = TypeVar("_Function", bound=Callable[..., Any])

KIND_NAMES: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
    type: "a class",
    PathLike: "a path",
    Iterable: "a list",
    Sequence: "a list",
}
_NUMBERS = {int: Integral, float: Real}  # NumPy's are as good as Python's


class _Expected(NamedTuple):
    classes: tuple[type, ...]
    description: str


def checked(function: _Function) -> _Function:
    """Raise `BadInput` for an argument that is not of its annotated class.

    The message shows the class's `example`, if it has one. The items of a collection, flags, enums
    and protocols are left to the function. On a dataclass, it checks the fields.
    """
    if isinstance(function, type):
        function.__init__ = checked(function.__init__)  # type: ignore[misc]
        return function

    code = unwrap(function).__code__
    positional = code.co_varnames[: code.co_argcount]

    @cache
    def expectations() -> dict[str, _Expected | None]:
        """Read the annotations late, since they may name a class that is defined further on."""
        return {name: _expected(hint) for name, hint in get_type_hints(function).items()}

    @wraps(function)
    def checking(*arguments: Any, **keywords: Any) -> Any:
        known = expectations()
        for name, value in chain(zip(positional, arguments, strict=False), keywords.items()):
            if (expected := known.get(name)) and not isinstance(value, expected.classes):
                raise BadInput(f"{name} must be {expected.description}, got {described(value)}")
        return function(*arguments, **keywords)

    return cast(_Function, checking)


def described(value: object) -> str:
    """Show a wrong argument in a message."""
    if isinstance(value, Real | NoneType):
        return excerpt(value)[1:-1]
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return excerpt(value) if isinstance(value, str) else _a(type(value).__name__)


def _expected(hint: Any) -> _Expected | None:
    """Return what an annotation allows, or None if `isinstance` cannot tell."""
    choices = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
    kinds = [get_origin(choice) or choice for choice in choices]
    if not all(map(_is_checkable, kinds)):
        return None
    description = " or ".join(_name(kind) for kind in kinds if kind is not NoneType)
    return _Expected(tuple(_NUMBERS.get(kind, kind) for kind in kinds), description)


def _is_checkable(kind: object) -> bool:
    if not isinstance(kind, type) or kind in (Any, bool):
        return False
    is_struct = hasattr(kind, "dtype")  # whose values are NumPy's records
    return not (is_struct or issubclass(kind, Enum) or getattr(kind, "_is_protocol", False))


def _name(kind: type) -> str:
    name = KIND_NAMES.get(kind) or _a(kind.__name__)
    return f"{name}, such as {kind.example}" if hasattr(kind, "example") else name


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0].lower() in "aeiou" else f"a {noun}"
