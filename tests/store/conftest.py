"""A library of its own for each test."""

import pytest

from outflank.core.files import Source
from outflank.store import Library


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "home" / "games.sqlite")


@pytest.fixture
def add(library):
    """Import text or bytes. What is reported goes to `add.warnings`."""

    def run(content, name="games"):
        return library.import_file(Source.of(content, name), warn=run.warnings.append)

    run.warnings = []
    return run
