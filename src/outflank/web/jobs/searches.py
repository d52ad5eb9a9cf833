"""Work that is streamed to the page as it goes, and stops when the page stops listening.

The answer is a JSON object a line: any number of `{"report": …}`, then `{"result": …}` or
`{"error": …, "status": …}`.
"""

import asyncio
import json
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from outflank.core.search import Choice, Control
from outflank.web.failures import explain

# Each kind has its own threads, so that no number of analyses makes a move wait for one.
MOVES = ThreadPoolExecutor(32, "move")
ANALYSES = ThreadPoolExecutor(4, "analysis")

Describe = Callable[[Choice[Any]], object]

_running: dict[Control, ThreadPoolExecutor] = {}
"""Each search, with its lane."""


class Cancelled(Exception):
    """Nobody is listening any more."""


class Search(Control):
    """The `Control` to hand a player, which passes the player's reports on to the page."""

    def __init__(self, emit: Callable[[dict[str, Any]], None], reports: Describe | None) -> None:
        super().__init__(None if reports is None else lambda choice: self.send(reports(choice)))
        self._emit = emit

    def send(self, report: object) -> None:
        """Send the page any JSON."""
        self._emit({"report": report})

    def check(self) -> None:
        """End the work here if it has been cancelled."""
        if self.cancelled:
            raise Cancelled


class Streamed(Response):
    """Return one from a route to run `work` on a thread and send the JSON that it returns.

    `reports` turns a player's interim choices into JSON. With None, they stay on the server.
    """

    media_type = "application/x-ndjson"

    def __init__(
        self,
        work: Callable[[Search], object],
        lane: ThreadPoolExecutor = ANALYSES,
        *,
        reports: Describe | None = Choice.as_json,
    ) -> None:
        self._work, self._lane, self._reports = work, lane, reports
        self.status_code, self.background = 200, None
        self.init_headers()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        lines: asyncio.Queue[bytes] = asyncio.Queue()  # an empty one ends the answer

        def put(line: bytes = b"") -> None:
            with suppress(RuntimeError):  # the server has closed its loop
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def emit(event: dict[str, Any]) -> None:
            put(json.dumps(event, allow_nan=False).encode() + b"\n")

        def run() -> None:
            try:
                search.check()
                emit({"result": self._work(search)})
            except Cancelled:
                pass
            except Exception as error:
                status, message = explain(error)
                if status == HTTPStatus.INTERNAL_SERVER_ERROR:
                    logging.getLogger("outflank").exception("a search failed")
                emit({"error": message, "status": status})
            put()

        async def cancel_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            search.cancel()

        search = Search(emit, self._reports)
        listener = asyncio.create_task(cancel_on_disconnect())
        _running[search] = self._lane
        try:
            with search.on_cancel(put):
                self._lane.submit(run)
                await send(
                    {"type": "http.response.start", "status": 200, "headers": self.raw_headers}
                )
                while line := await lines.get():
                    await send({"type": "http.response.body", "body": line, "more_body": True})
                await send({"type": "http.response.body"})
        finally:
            del _running[search]
            listener.cancel()
            search.cancel()


def detach(work: Callable[[Search], object], lane: ThreadPoolExecutor) -> None:
    """Run work that no page listens to. It stops only with the server."""

    def run() -> None:
        try:
            work(search)
        except Cancelled:
            pass
        except Exception:
            logging.getLogger("outflank").exception("background work failed")
        finally:
            del _running[search]

    search = Search(lambda event: None, None)
    _running[search] = lane
    lane.submit(run)


def is_busy(lane: ThreadPoolExecutor) -> bool:
    """Tell whether any search is running in a lane."""
    return lane in list(_running.values())


def cancel_all() -> None:
    """Stop every search. Safe in a signal handler, which may have interrupted a lock's holder."""
    for search in list(_running):
        asyncio.get_running_loop().call_soon_threadsafe(search.cancel)
