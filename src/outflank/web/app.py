"""The whole application: the page's files, which are served at once, and the API behind them."""

import json
import mimetypes
from asyncio import shield, wrap_future
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from outflank.store import Store
from outflank.web.jobs.warmup import WARMUP
from outflank.web.sharing import Sharing
from outflank.web.trust import Gate

STATIC = Path(__file__).parent / "static"

# Windows takes these from its registry, where other programs often leave wrong ones.
FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(store: Store, sharing: Sharing | None = None) -> ASGIApp:
    """Return the application, serving the games in `store`. With `sharing` they need a secret."""
    for suffix, kind in FILE_TYPES.items():
        mimetypes.add_type(kind, suffix)
    routes = [
        Route("/views.json", _views),
        Route("/warmup.json", _warmup),
        Mount("/api", _LateApi(store, sharing)),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Gate(Starlette(routes=routes), shared=sharing is not None)


async def _views(_: Request) -> JSONResponse:
    """List the folders under static/views, in the order of the navigation."""
    views = [
        json.loads(path.read_bytes())
        | {"name": path.parent.name, "styled": path.with_suffix(".css").exists()}
        for path in STATIC.glob("views/*/view.json")
    ]
    return JSONResponse(sorted(views, key=lambda view: view.get("order", 0)))


async def _warmup(_: Request) -> JSONResponse:
    return JSONResponse(WARMUP.progress())


class _LateApi:
    """Imports the API on a thread, so that the page need not wait for FastAPI and Numba."""

    def __init__(self, store: Store, sharing: Sharing | None) -> None:
        def load() -> ASGIApp:
            from outflank.web.api import create_api

            api = create_api(store, sharing)
            WARMUP.follow()
            return api

        importer = ThreadPoolExecutor(1)
        self._api = importer.submit(load)
        importer.shutdown(wait=False)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._api.done():
            await shield(wrap_future(self._api))
        await self._api.result()(scope, receive, send)
