"""Find the modules of a package, so that adding a player or a command means adding one file."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


@cache
def import_modules(package: str) -> tuple[ModuleType, ...]:
    """Import and return the public modules directly inside a package, in order of name."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    names = [module.name for module in found if not module.name.startswith("_")]
    return tuple(importlib.import_module(f"{package}.{name}") for name in names)
