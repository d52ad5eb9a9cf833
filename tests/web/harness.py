"""Starts `outflank serve` as a user would, and talks to it as the page does."""

import json
import os
import re
import subprocess
import sys
import time

import httpx
import psutil

from tests.processes import wait_until


class Server:
    """A server process. It must have shown no traceback by the time that it stops."""

    def __init__(
        self, home, port=0, program=(sys.executable, "-m", "outflank"), flags=(), **options
    ):
        self.home = home
        home.mkdir(parents=True, exist_ok=True)
        self._log = home.parent / f"{home.name}-{time.monotonic_ns()}.log"
        command = [*program, "serve", "--no-browser", *flags]
        command += [] if port is None else ["--port", str(port)]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                command,
                env=os.environ | {"OUTFLANK_HOME": str(home)} | options.pop("env", {}),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                **options,
            )
        found = re.search(
            r"(http://[\d.]+:(\d+))/(?:#/\?key=(\S+))?", self.process.stdout.readline()
        )
        assert found, self._log.read_text()
        self.url, self.port, self.secret = found[1], int(found[2]), found[3]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.terminate()
        assert "Traceback" not in (log := self._log.read_text()), log[-2000:]


class Api(httpx.Client):
    """`ok` and `search` return the answer's JSON, and fail the test on an error."""

    def __init__(self, server, secret=None):
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        super().__init__(
            base_url=f"{server.url}/api/",
            headers=headers,
            timeout=300,
            trust_env=False,
            verify=False,
        )

    def ok(self, path, body=None):
        """GET, or POST if there is a body."""
        answer = self.get(path) if body is None else self.post(path, json=body)
        assert answer.is_success, answer.text
        return answer.json()

    def events(self, path, body):
        """Every line of a streamed search."""
        answer = self.post(path, json=body)
        assert answer.is_success, answer.text
        return [json.loads(line) for line in answer.text.splitlines()]

    def search(self, path, body):
        last = self.events(path, body)[-1]
        assert "result" in last, last
        return last["result"]

    def new_game(self, game, first=None, second=None, **fields):
        """Start a game between two specs, of which None is a person."""
        return self.ok(
            f"{game}/games", {"seats": [{"player": first}, {"player": second}], **fields}
        )

    def command(self, state, action, **fields):
        return self.ok(f"games/{state['id']}/{action}", {"revision": state["revision"], **fields})

    def reply(self, state):
        """Have the bot move, and return the new state."""
        return self.search(f"games/{state['id']}/reply", {"revision": state["revision"]})["state"]


def square(page, name):
    """A square of the first board in the page."""
    return page.locator(f'[data-square="{name}"]').first


def discs_of(page):
    """The 64 cells of the Othello board, as a screen reader hears them."""
    said = page.get_by_role("gridcell").evaluate_all("all => all.map(it => it.ariaLabel)")
    return "".join({"black": "X", "white": "O", "empty": "-"}[it.split(", ")[1]] for it in said)


def expect_discs(page, cells):
    wait_until(lambda: discs_of(page) == cells[:64], 30)


def pieces_of(page):
    """Each Stratego piece by its square, as "red Scout"."""
    said = page.get_by_role("gridcell").evaluate_all("all => all.map(it => it.ariaLabel)")
    squares = dict(it.split(", ")[:2] for it in said)
    return {name: piece for name, piece in squares.items() if piece not in ("empty", "lake")}


def cut_off(page, pattern="**/api/**"):
    """Fail the page's requests as a stopped server would, until `page.unroute_all()`."""
    page.route(pattern, lambda route: route.abort("connectionrefused"))


def wait_for_engines(server):
    progress = f"{server.url}/warmup.json"
    with httpx.Client(timeout=60, trust_env=False) as client:
        wait_until(lambda: client.get(progress).json() is None, 600)


def wait_until_busy(server):
    process = psutil.Process(server.process.pid)
    wait_until(lambda: process.cpu_percent(0.2) > 10)


def wait_until_idle(server):
    process = psutil.Process(server.process.pid)
    wait_until(lambda: process.cpu_percent(0.3) < 4)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def upload(name, text):
    """A file for Playwright's `set_input_files`."""
    return {"name": name, "mimeType": "application/octet-stream", "buffer": text.encode()}


def hurry(page):
    """Cut short the pauses that let a person follow the moves."""
    page.add_init_script("{ const later = setTimeout; setTimeout = (work) => later(work, 5); }")
