"""Who a request comes from, and what they may do.

A route is the owner's alone, unless `@guests(rule)` opens it. The secret comes in the header
`Authorization: Bearer SECRET`. A guest's is `INVITATION.SEAT`: the first part is from the link, and
the second is made by the guest's browser, so the owner never sees it.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from enum import Enum, auto
from hashlib import sha256
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from outflank.core.errors import BadInput, OutflankError
from outflank.store import SavedGame
from outflank.store.sharing import Invitation, Invitations, Links
from outflank.web.failures import Exhausted, Forbidden, Unauthorized, explain, refusal
from outflank.web.sharing import Sharing

SHORTEST_SEAT_SECRET = 22
ENGINES_FOR_GUESTS = 2
"""How many long searches all guests together may have running. The rest wait."""
ENGINE_SECONDS_AN_HOUR = 300
"""For each guest."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """The owner, the holder of an invitation, or the holder of a read-only link."""

    invitation: Invitation | None = None
    seat: str | None = None
    """A hash of the seat secret that came with the invitation's."""
    link: int | None = None
    """The game or study that the read-only link shows."""

    @property
    def guest(self) -> bool:
        """Whether it is anyone but the owner."""
        return self.invitation is not None or self.link is not None

    def side_in(self, saved: SavedGame) -> int | None:
        """Return the side that this visitor plays or played, if it is just one."""
        return saved.side_of(guest=self.guest)


OWNER = Visitor()


def identify(request: Request) -> Visitor:
    """Say whose secret a request has. Unless the server is shared, a stranger is its owner."""
    store, sharing = request.app.state.store, request.app.state.sharing
    secret = request.headers.get("authorization", "").removeprefix("Bearer ")
    if secret:
        if sharing and sharing.is_owners(secret):
            return OWNER
        link, _, own = secret.partition(".")
        if invitation := Invitations(store).opened_by(link):
            seat = sha256(own.encode()).hexdigest() if len(own) >= SHORTEST_SEAT_SECRET else None
            if invitation.seat not in (None, seat):
                raise Unauthorized("this invitation has been used already, in another browser")
            return Visitor(invitation, seat)
        if (game_id := Links(store).opened_by(secret)) is not None:
            return Visitor(link=game_id)
    if sharing is None:
        return OWNER
    raise Unauthorized(
        "this link has been revoked, or is incomplete"
        if secret
        else "this server is shared, so it opens only with a link from its owner"
    )


class Authentication:
    """Turns a stranger away before anything of the request is read."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            if "authorization" in request.headers:
                request.state.visitor = await run_in_threadpool(identify, request)
            else:
                request.state.visitor = identify(request)  # which then reads no file
        except (OutflankError, OSError) as error:
            await refusal(*explain(error))(scope, receive, send)
        else:
            await self._app(scope, receive, send)


async def _visitor(request: Request) -> Visitor:
    return request.state.visitor


async def _sharing(request: Request) -> Sharing:
    if request.app.state.sharing is None:
        raise BadInput("nobody else can reach this server: start it with outflank serve --share")
    return request.app.state.sharing


TheVisitor = Annotated[Visitor, Depends(_visitor)]
TheSharing = Annotated[Sharing, Depends(_sharing)]

# The rules. Each is given a guest, and the parameters in the request's path.

Rule = Callable[[Visitor, dict[str, str]], bool]


def any_link(visitor: Visitor, path: dict[str, str]) -> bool:
    """For a route that answers each visitor about their own link."""
    return True


def any_guest(visitor: Visitor, path: dict[str, str]) -> bool:
    """For a route that reads nothing of the owner's."""
    return visitor.invitation is not None


def own_invitation(visitor: Visitor, path: dict[str, str]) -> bool:
    """The invitation is `invitation_id`, whether or not it has been accepted."""
    return visitor.invitation is not None and path["invitation_id"] == str(visitor.invitation.id)


def own_seat(visitor: Visitor, path: dict[str, str]) -> bool:
    """The guest has accepted `invitation_id`."""
    return own_invitation(visitor, path) and bool(visitor.invitation and visitor.invitation.seat)


def own_game(visitor: Visitor, path: dict[str, str]) -> bool:
    """The guest plays `game_id`, or played it."""
    return visitor.invitation is not None and path["game_id"] in map(str, visitor.invitation.games)


def shown_game(visitor: Visitor, path: dict[str, str]) -> bool:
    """As `own_game`, or `game_id` is what a read-only link shows."""
    return own_game(visitor, path) or path["game_id"] == str(visitor.link or "")


class Cost(Enum):
    """What a route asks of the engines. A guest's time with them is rationed."""

    NONE = auto()
    BRIEF = auto()
    LONG = auto()
    """It also waits for other guests' searches."""


_Route = TypeVar("_Route", bound=Callable[..., Any])
_OPENED: dict[object, tuple[Rule, Cost]] = {}


def guests(rule: Rule, cost: Cost = Cost.NONE) -> Callable[[_Route], _Route]:
    """Open a route to those whom `rule` admits."""

    def opened(route: _Route) -> _Route:
        _OPENED[route] = rule, cost
        return route

    return opened


async def authorize(request: Request, visitor: TheVisitor) -> AsyncIterator[None]:
    """Let a request through, or refuse it. Every route depends on this."""
    rule, cost = _OPENED.get(request.scope["endpoint"], (None, Cost.NONE))
    if visitor.guest and not (rule and rule(visitor, request.path_params)):
        raise Forbidden("your link does not open this")
    if cost is not Cost.NONE and visitor.invitation:
        async with _RATIONS[visitor.invitation.id].spend(cost):
            yield
    else:
        yield


@dataclass(slots=True)
class Ration:
    """One guest's time with the engines: one search at a time, from a token bucket of seconds."""

    seconds: float = ENGINE_SECONDS_AN_HOUR
    counted: float = field(default_factory=time.monotonic)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    @asynccontextmanager
    async def spend(self, cost: Cost) -> AsyncIterator[None]:
        """Wait for an engine, and charge the time that the block takes."""
        async with self.lock, _ENGINES if cost is Cost.LONG else nullcontext():
            began = time.monotonic()
            earned = (began - self.counted) * ENGINE_SECONDS_AN_HOUR / 3600
            self.seconds, self.counted = min(self.seconds + earned, ENGINE_SECONDS_AN_HOUR), began
            if self.seconds <= 0:
                raise Exhausted("you have had your share of the engines for now: try again later")
            try:
                yield
            finally:
                self.seconds -= time.monotonic() - began


_RATIONS = defaultdict[int, Ration](Ration)
_ENGINES = asyncio.Semaphore(ENGINES_FOR_GUESTS)
