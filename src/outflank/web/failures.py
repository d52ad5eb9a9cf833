"""How an error reaches the page: a status, and one line under `error`."""

import json

from starlette.responses import Response

from outflank.core.errors import BadInput, OutflankError
from outflank.store import Conflict, NotFound, StoreError


class Unauthorized(OutflankError):
    """The request has no secret that opens anything."""


class Forbidden(BadInput):
    """The sender may not do this, or not yet."""


class Exhausted(OutflankError):
    """A guest has had their share."""


STATUSES = {
    Unauthorized: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Exhausted: 429,
    StoreError: 503,
    BadInput: 400,
    OutflankError: 503,
}


def explain(error: Exception) -> tuple[int, str]:
    """Return an error's status and message."""
    for kind, status in STATUSES.items():
        if isinstance(error, kind):
            return status, str(error)
    if isinstance(error, OSError):  # from the temporary file of an import or an export
        return 503, f"{error.filename or 'a file'} cannot be read or written: {error.strerror}"
    return 500, "outflank has hit a fault of its own; its terminal has the details"


def refusal(status: int, message: str) -> Response:
    """Return the answer to a request that changed nothing."""
    headers = {"WWW-Authenticate": "Bearer"} if status == STATUSES[Unauthorized] else None
    return Response(json.dumps({"error": message}), status, headers, "application/json")
