"""A server whose library is empty at the start of each test."""

import sqlite3
from contextlib import closing

import pytest

from outflank.store import Library
from tests.web.harness import Api, Server, wait_for_engines


@pytest.fixture(scope="session")
def empty_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("library")) as running:
        wait_for_engines(running)
        yield running


@pytest.fixture
def server(empty_server):
    library = Library(empty_server.home / "games.sqlite")
    for batch in library.batches():
        library.remove_batch(batch.id)
    for game in library.games():
        library.delete(game.id)
    with closing(sqlite3.connect(library.path)) as database, database:
        database.execute("DELETE FROM settings")
    return empty_server


@pytest.fixture
def api(server):
    with Api(server) as client:
        yield client
