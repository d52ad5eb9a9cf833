"""Gathers the route modules into one API, whose errors all have one form."""

from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from outflank.core.discovery import import_modules
from outflank.core.errors import OutflankError
from outflank.store import Library, Store
from outflank.web.access import Authentication, authorize
from outflank.web.failures import explain, refusal
from outflank.web.sharing import Sharing
from outflank.web.validation import describe_problem


def create_api(store: Store, sharing: Sharing | None = None) -> FastAPI:
    """Return the API. Its description is at openapi.json; FastAPI's viewers need other hosts."""
    api = FastAPI(title="outflank", openapi_url=None, dependencies=[Depends(authorize)])
    api.state.store, api.state.library, api.state.sharing = store, Library.of(store), sharing
    api.add_middleware(Authentication)

    @api.get("/openapi.json", include_in_schema=False)  # FastAPI's own would skip `authorize`
    def describe() -> dict[str, Any]:
        return api.openapi() | {"servers": [{"url": "/api"}]}

    for module in import_modules("outflank.web.routes"):
        api.include_router(module.router)
    expected = OutflankError, OSError, RequestValidationError, HTTPException, ClientDisconnect
    for kind in (*expected, Exception):
        api.add_exception_handler(kind, _answer)
    return api


async def _answer(_: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return refusal(400, describe_problem(error.errors()[0]))
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail)
    if isinstance(error, ClientDisconnect):
        return refusal(400, "the request was cut short")
    return refusal(*explain(error))
