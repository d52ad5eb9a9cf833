"""A digest of a user's object and all that it refers to, the same from one run to the next.

A pickle will not do: it holds a class or a function by name, whatever its code and its globals.
"""

import hashlib
import importlib.util
import pickle
import random
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from outflank.core.external.dependencies import imports, is_users, nested
from outflank.core.player import Player

_ATOMS = {type(None), bool, int, float, complex, str, bytes}
_GENERATORS = random.Random, np.random.Generator, np.random.RandomState
_BOOKKEEPING = re.compile(
    "__(annotations|builtins|cached|dict|doc|file|firstlineno|loader|module|path|slotnames|spec"
    "|warningregistry|weakref)__"
)


def graph_digest(root: object, home: str) -> str:
    """Hash code, attributes, globals and closures, stopping at the names of installed libraries.

    The package of the module `home` counts as the user's own, even if it is installed.
    """
    graph, digest = _Graph(home.partition(".")[0]), hashlib.sha256()
    seen: dict[int, tuple[int, object]] = {}  # keeps each alive, so that no id is used twice
    waiting = [root]
    while waiting:
        if type(value := waiting.pop()) in _ATOMS:
            digest.update(pickle.dumps(value, 4))
        elif id(value) in seen:
            digest.update(b"seen %d" % seen[id(value)][0])
        else:
            if type(value) is not tuple:  # equal tuples may be one object or two
                seen[id(value)] = len(seen), value
            parts = graph.parts(value)
            digest.update(f"{type(value).__qualname__} {len(parts)}".encode())
            waiting += parts
    return digest.hexdigest()


class _Graph:
    """What each kind of object refers to."""

    def __init__(self, package: str) -> None:
        self._package = package

    def parts(self, value: Any) -> list[Any]:
        if type(value) in (tuple, list):
            return list(value)
        if type(value) in (set, frozenset):
            return sorted(value, key=repr)
        if type(value) in (dict, MappingProxyType):
            return list(value.items())
        match value:
            case ModuleType() if self._is_own(value.__name__):
                return _attributes(vars(value))
            case ModuleType():
                return _library(value.__name__)
            case type() if self._is_own(value.__module__):
                return [value.__bases__, *_attributes(vars(value))]
            case type():
                return [*_library(value.__module__), value.__qualname__]
            case FunctionType() if self._is_own(value.__globals__.get("__name__", "")):
                return list(self._function(value))
            case FunctionType():
                return [*_library(str(value.__module__)), value.__qualname__, _wrapped(value)]
            case CodeType():
                return [value.co_code, value.co_consts, value.co_names]
            case staticmethod() | classmethod():
                return [value.__func__]
            case property():
                return [value.fget, value.fset]
            case Player():
                return [value.fingerprint(), *_contents(value)]
        return [type(value), *_contents(value)]

    def _function(self, function: FunctionType) -> Iterator[object]:
        code, scope = function.__code__, function.__globals__
        yield from (code, function.__defaults__, function.__kwdefaults__, vars(function))
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # a variable with no value yet
                yield cell.cell_contents
        names = dict.fromkeys(name for part in nested(code) for name in part.co_names)
        yield from _attributes({name: scope[name] for name in names if name in scope})
        for module, imported, level in imports(code):
            with suppress(ImportError):
                if level or self._is_own(module.partition(".")[0]):
                    yield __import__(module, scope, None, imported, level)

    def _is_own(self, module: str) -> bool:
        package = module.partition(".")[0]
        if package == self._package or not module:
            return True
        if module in sys.modules:
            file = getattr(sys.modules[module], "__file__", None)
        else:
            spec = importlib.util.find_spec(package)
            file = spec.origin if spec and spec.has_location else None
        return is_users(Path(file)) if file else package not in sys.stdlib_module_names


def _attributes(namespace: Mapping[str, object]) -> list[object]:
    return [item for item in namespace.items() if not _BOOKKEEPING.fullmatch(item[0])]


def _library(module: str) -> list[object]:
    package = sys.modules.get(module.partition(".")[0])
    return [module, getattr(package, "__dict__", {}).get("__version__")]


def _wrapped(value: object) -> object:
    """Return the function behind a decorator, such as `functools.cache` or `numba.njit`."""
    return getattr(value, "__dict__", {}).get("__wrapped__")


def _contents(value: Any) -> list[object]:
    """Return what an instance holds, as far as pickle could see it."""
    if isinstance(value, _GENERATORS):
        return []  # luck does not make another player
    if wrapped := _wrapped(value):
        return [wrapped]
    is_tensor = hasattr(type(value), "__dlpack__") and not isinstance(value, np.ndarray)
    if is_tensor and hasattr(value, "tolist"):
        return [pickle.dumps(value.tolist(), 4)]  # its own pickle may hold its address
    try:
        recipe = value.__reduce_ex__(4)
    except Exception:  # a lock, a file or the like, which refuses in a way of its own
        return [getattr(value, "__dict__", None)]
    if isinstance(recipe, str):
        return [recipe]
    return [*recipe[:3], *(list(items or ()) for items in recipe[3:5])]
