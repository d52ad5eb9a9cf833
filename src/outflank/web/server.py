"""Runs the server, on loopback and on any addresses that it is shared on."""

import errno
import logging
import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from ipaddress import ip_address
from types import FrameType

import uvicorn

from outflank.core.errors import BadInput, OutflankError, excerpt
from outflank.store import Store
from outflank.web.app import create_app
from outflank.web.games.pushes import PUSHES
from outflank.web.jobs import searches
from outflank.web.jobs.warmup import WARMUP
from outflank.web.sharing import Sharing, local_addresses

HOST = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
USUAL_PORT = 8064
PORTS_TRIED = 100
CLOSING_SECONDS = 3


@contextmanager
def listen(port: int | None, hosts: Sequence[str] = ()) -> Iterator[list[socket.socket]]:
    """Listen on loopback and on `hosts`: at `port`, or at the first free one from the usual."""
    addresses = list(dict.fromkeys([HOST, *hosts]))
    if EVERYWHERE in addresses:
        addresses = [EVERYWHERE]
    for candidate in range(USUAL_PORT, USUAL_PORT + PORTS_TRIED) if port is None else [port]:
        with ExitStack() as opened:
            listeners = []
            try:
                for address in addresses:
                    listeners.append(opened.enter_context(_listener(address, candidate)))
                    candidate = listeners[0].getsockname()[1]
            except OSError as error:
                if error.errno == errno.EADDRNOTAVAIL:
                    raise BadInput(f"{address} is not an address of this computer") from None
                if port is None:
                    continue
                busy = error.errno == errno.EADDRINUSE
                cause = "it is in use" if busy else os.strerror(error.errno or 0)
                raise OutflankError(f"cannot listen on port {candidate}: {cause}") from None
            yield listeners
            return
    raise OutflankError(f"no port is free from {USUAL_PORT} to {candidate}: name one with --port")


def hosts(host: str | None, *, share: bool) -> list[str]:
    """Return the addresses to share on: the one that is named, or with `share` the local ones."""
    found = [_checked(host)] if host is not None else local_addresses() if share else []
    if share and not found:
        raise OutflankError("this computer is on no local network: name its address with --host")
    return found


def pages(hosts: Sequence[str], port: int) -> list[str]:
    """Return the page's address on each host."""
    named = (local_addresses() or [HOST]) if EVERYWHERE in hosts else hosts
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in named]


def serve(listeners: list[socket.socket], store: Store, sharing: Sharing | None = None) -> None:
    """Answer requests until Ctrl-C."""
    with WARMUP.children(), store.in_use():
        config = uvicorn.Config(
            create_app(store, sharing),
            log_level="error",
            # Windows's default loop logs a traceback whenever the page aborts a request.
            loop="asyncio:SelectorEventLoop",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=CLOSING_SECONDS,
        )
        _Server(config).run(listeners)


def _checked(host: str) -> str:
    try:
        return str(ip_address(HOST if host == "localhost" else host))
    except ValueError:
        raise BadInput(
            f"--host takes an IP address, such as 192.168.1.5, got {excerpt(host)}"
        ) from None


def _listener(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    listener = socket.create_server((address, port), family=family)
    # Connections inherit this. Without it each answer's body waits 40 ms for its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Uvicorn waits for open requests, and an analysis may never end.
        searches.cancel_all()
        PUSHES.close()
        WARMUP.stop()
        logging.getLogger("uvicorn.error").disabled = True  # a request cut short now is no fault
        super().handle_exit(sig, frame)
