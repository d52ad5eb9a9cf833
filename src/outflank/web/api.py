"""Gathers the route modules into one API, whose errors all have one form."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from outflank.core.discovery import import_modules
from outflank.core.errors import OutflankError
from outflank.store import Library, Store
from outflank.web.failures import explain, refusal
from outflank.web.validation import describe_problem


def create_api(store: Store) -> FastAPI:
    """Return the API. Its description is at openapi.json; FastAPI's viewers need other hosts."""
    api = FastAPI(title="outflank", docs_url=None, redoc_url=None)
    api.state.store, api.state.library = store, Library.of(store)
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
