"""Runs the server on a loopback port."""

import errno
import logging
import os
import socket
from types import FrameType

import uvicorn

from outflank.core.errors import OutflankError
from outflank.store import Store
from outflank.web.app import create_app
from outflank.web.jobs import searches
from outflank.web.jobs.warmup import WARMUP

HOST = "127.0.0.1"
USUAL_PORT = 8064
PORTS_TRIED = 100
CLOSING_SECONDS = 3


def listen(port: int | None) -> socket.socket:
    """Listen on `port`, or without one on the first free port from the usual one up."""
    for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((HOST, candidate))
        except OSError as error:
            if port is not None:
                busy = error.errno == errno.EADDRINUSE
                cause = "it is in use" if busy else os.strerror(error.errno or 0)
                raise OutflankError(f"cannot listen on port {port}: {cause}") from None
        else:
            # Connections inherit this. Without it each answer's body waits 40 ms for its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise OutflankError(f"no port is free from {USUAL_PORT} to {candidate}: name one with --port")


def serve(listener: socket.socket, store: Store) -> None:
    """Answer requests until Ctrl-C."""
    with WARMUP.children(), store.in_use():
        config = uvicorn.Config(
            create_app(store),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        _Server(config).run([listener])


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn waits for open requests, and an analysis may never end.
        searches.cancel_all()
        WARMUP.stop()
        logging.getLogger("uvicorn.error").disabled = True  # a request cut short now is no fault
        super().handle_exit(sig, frame)
