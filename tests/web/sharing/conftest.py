"""A server that is shared on a second loopback address."""

import pytest

from tests.web.harness import Api, Server
from tests.web.sharing.people import FRIENDS_ADDRESS


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared"), flags=["--host", FRIENDS_ADDRESS]) as running:
        yield running


@pytest.fixture
def owner(shared):
    with Api(shared, shared.secret) as client:
        yield client
