"""A library of its own for each test."""

from tests.store.conftest import add, library

__all__ = ["add", "library"]
