"""Pushes an invitation's state to the pages that are showing it, whenever that changes."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from outflank.core.errors import OutflankError
from outflank.web.failures import explain

HEARTBEAT_SECONDS = 15
"""The longest silence. It shows a page that the line is alive, and what another process did."""
PAGES_A_SEAT = 8
"""One more ends the oldest, which is most likely a connection that died unnoticed."""


@dataclass(eq=False, slots=True)
class _Listener:
    invitation: int
    guest: bool
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    stale: asyncio.Event = field(default_factory=asyncio.Event)
    ended: bool = False

    def wake(self) -> None:
        with suppress(RuntimeError):  # the server has closed its loop
            self.loop.call_soon_threadsafe(self.stale.set)

    def end(self) -> None:
        self.ended = True
        self.wake()


class Pushes:
    """The pages that are listening. Only the event loop changes them; any thread may look."""

    def __init__(self) -> None:
        self._listeners: tuple[_Listener, ...] = ()

    def changed(self, invitation: int | None) -> None:
        """Have an invitation's pages sent its state."""
        for listener in self._listeners:
            if listener.invitation == invitation:
                listener.wake()

    def online(self, invitation: int, *, guest: bool) -> bool:
        """Tell whether the guest, or else the host, has a page open."""
        return bool(self._at(invitation, guest))

    def close(self) -> None:
        """End every stream. Safe in a signal handler."""
        for listener in self._listeners:
            listener.end()

    def join(self, listener: _Listener) -> None:
        others = self._at(listener.invitation, listener.guest)
        if len(others) >= PAGES_A_SEAT:
            others[0].end()
        self._listeners += (listener,)
        if not others:
            self.changed(listener.invitation)

    def leave(self, listener: _Listener) -> None:
        self._listeners = tuple(it for it in self._listeners if it is not listener)
        if not self._at(listener.invitation, listener.guest):
            self.changed(listener.invitation)

    def _at(self, invitation: int, guest: bool) -> list[_Listener]:
        seat = invitation, guest
        return [it for it in self._listeners if (it.invitation, it.guest) == seat and not it.ended]


PUSHES = Pushes()


class Pushed(Response):
    """Sends `{"report": look()}` now and after each change, a line each, as a search's are sent."""

    media_type = "application/x-ndjson"

    def __init__(self, invitation: int, look: Callable[[], object], *, guest: bool) -> None:
        self._seat, self._look = (invitation, guest), look
        self.status_code, self.background = 200, None
        self.init_headers({"X-Accel-Buffering": "no"})  # or nginx would hold the lines back

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def end_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            listener.end()

        listener = _Listener(*self._seat)
        watcher = asyncio.create_task(end_on_disconnect())
        PUSHES.join(listener)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while not listener.ended:
                listener.stale.clear()
                line = await run_in_threadpool(self._line, listener)
                await send({"type": "http.response.body", "body": line, "more_body": True})
                with suppress(TimeoutError):
                    await asyncio.wait_for(listener.stale.wait(), HEARTBEAT_SECONDS)
            await send({"type": "http.response.body"})
        finally:
            watcher.cancel()
            PUSHES.leave(listener)

    def _line(self, listener: _Listener) -> bytes:
        try:
            event = {"report": self._look()}
        except OutflankError as error:
            listener.end()
            status, message = explain(error)
            event = {"error": message, "status": status}
        return json.dumps(event).encode() + b"\n"
