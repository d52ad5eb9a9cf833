"""Keeps other sites away from the server, and the page away from other sites."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from outflank.core.files import MAX_SIZE
from outflank.web.failures import refusal

MAX_JSON_BYTES = 1 << 20
IMPORT = "/api/import"
"""The one path whose body is a file, and not JSON."""

# Any port, so that a forwarded one works; any other name could be rebound to loopback.
LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none';"
        " frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # after an upgrade, old and new modules must not mix
}


class Gate:
    """Refuses a request that is foreign or too large, and adds `HEADERS` to every answer.

    A `shared` server answers to any name, since a site that borrows its address has no secret.
    """

    def __init__(self, app: ASGIApp, *, shared: bool) -> None:
        self._app, self._shared = app, shared

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        objection = _objection(scope, self._shared) if scope["type"] == "http" else None
        await (refusal(*objection) if objection else self._app)(scope, receive, send_with_headers)


def _objection(scope: Scope, shared: bool) -> tuple[int, str] | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not (shared or LOOPBACK.fullmatch(host)):
        return 403, "this server answers only to localhost and 127.0.0.1"
    # Another site may link to the page. Its other requests carry one of these two headers.
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    own = (None, f"http://{host}", *[f"https://{host}"] * shared)  # as through a TLS proxy
    if headers.get("origin") not in own or (from_elsewhere and scope["path"] != "/"):
        return 403, "requests from other sites are refused"
    if "transfer-encoding" in headers:
        return 411, "a request must state its length"
    most = MAX_SIZE if scope["path"] == IMPORT else MAX_JSON_BYTES
    if int(headers.get("content-length", 0)) > most:
        return 413, f"the request is larger than the limit of {most >> 20:,} MB"
    return None
