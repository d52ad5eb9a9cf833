"""A real server on a store of its own, for the suites that time the page."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from outflank.bench import Settings
from outflank.core.errors import OutflankError

JSON = {"Content-Type": "application/json"}
BROWSER_FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


@dataclass(frozen=True, slots=True)
class Server:
    """A running server, and one open connection to it."""

    url: str
    pid: int
    home: Path
    connection: HTTPConnection
    secret: str = ""

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.secret}"} if self.secret else {}

    def visitor(self, secret: str) -> "Server":
        """Return the server as the holder of a secret has it, on a connection of their own."""
        connection = HTTPConnection(self.connection.host, self.connection.port)
        return replace(self, connection=connection, secret=secret)

    def ask(self, path: str, body: object = None) -> Any:
        """Return an answer's JSON, or a search's result. Bytes are sent as they are."""
        if body is None or isinstance(body, bytes):
            self.connection.request("GET" if body is None else "POST", path, body, self.headers)
        else:
            self.connection.request("POST", path, json.dumps(body), JSON | self.headers)
        response = self.connection.getresponse()
        answer = json.loads(response.read().splitlines()[-1])
        if answer and "error" in answer:
            raise OutflankError(f"{path}: {answer['error']}")
        return answer["result"] if "ndjson" in response.headers["Content-Type"] else answer

    def ask_nothing(self) -> None:
        """Make the cheapest request that the API has, which is part of the floor for any other."""
        self.ask("/api/analysis/weights")

    @contextmanager
    def listening(self, path: str, body: object) -> Iterator[None]:
        """Keep a search running, from its first report until the block ends."""
        with closing(HTTPConnection(self.connection.host, self.connection.port)) as other:
            other.request("POST", path, json.dumps(body), JSON)
            with other.getresponse() as reports:
                reports.readline()
                yield

    def start(self, game: str, first: str | None, second: str | None) -> Any:
        """Start a game between two specs, of which None is a person."""
        return self.ask(f"/api/{game}/games", {"seats": [{"player": first}, {"player": second}]})

    def command(self, state: Any, action: str, **fields: object) -> Any:
        """Send a command about a game."""
        body = {"revision": state["revision"], **fields}
        return self.ask(f"/api/games/{state['id']}/{action}", body)

    def wait_for_engines(self) -> None:
        """Return once every player is compiled and loaded."""
        while self.ask("/warmup.json"):
            time.sleep(0.1)


@contextmanager
def server(*, cold: bool = False, shared: bool = False) -> Iterator[Server]:
    """Run `outflank serve`, with an empty compile cache if `cold`. It stays on loopback."""
    command = [sys.executable, "-m", "outflank", "serve", "--no-browser", "--port", "0"]
    command += ["--host", "127.0.0.1"] * shared
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = os.environ | {"OUTFLANK_HOME": home} | ({"OUTFLANK_CACHE": home} if cold else {})
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert process.stdout is not None
                link = next(it for it in process.stdout.readline().split() if "://" in it)
                url, _, secret = link.partition("#/?key=")
                with closing(HTTPConnection(url.split("/")[2])) as connection:
                    yield Server(url, process.pid, Path(home), connection, secret)
            finally:
                process.terminate()


@contextmanager
def browser_tab(settings: Settings) -> Iterator[Any]:
    """Open a tab in the browser that `--peer chromium=PATH` names, or give None without one."""
    if "chromium" not in settings.peers:
        yield None
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = settings.peers["chromium"]
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS).new_page()
