"""Playing a friend. The moves themselves go to `games`, like any others."""

import secrets
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import Field, StringConstraints

from outflank.core.errors import BadInput
from outflank.core.game import game_spec
from outflank.store.sharing import Invitation, Invitations
from outflank.stratego import Setup
from outflank.stratego.study.setup_check import require_playable
from outflank.web.access import (
    SHORTEST_SEAT_SECRET,
    TheSharing,
    TheVisitor,
    guests,
    identify,
    own_invitation,
    own_seat,
)
from outflank.web.fields import Body, ClockChoice, Id, Name, TheStore
from outflank.web.games.invitations import Party, summary
from outflank.web.games.pushes import Pushed
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.warmup import WARMUP

router = APIRouter(prefix="/invitations")

PersonsName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40)]


class NewInvitation(Body):
    """`name` and `side` are the host's. Without a side, it is drawn by lot."""

    game: Name
    name: PersonsName = ""
    side: Annotated[int, Field(ge=0, le=1)] | None = None
    clock: ClockChoice | None = None
    army: Annotated[str, Field(max_length=20)] = "classic"


class Acceptance(Body):
    name: PersonsName = ""


class Army(Body):
    """Null takes it back."""

    line: Annotated[str, Field(max_length=200)] | None


class Offer(Body):
    """True offers or accepts. False declines or withdraws."""

    agree: bool = True


def _party(store: TheStore, invitation_id: Id, visitor: TheVisitor) -> Party:
    return Party(store, invitation_id, guest=visitor.guest)


TheParty = Annotated[Party, Depends(_party)]


@router.post("", status_code=201)
def invite(store: TheStore, _: TheSharing, request: NewInvitation) -> dict[str, Any]:
    """Make an invitation to one seat. `link` follows the page's address."""
    spec = game_spec(request.game)
    new = Invitation(
        game=spec.name,
        host=_printable(request.name) or "Host",
        host_side=secrets.randbelow(2) if request.side is None else request.side,
        control=request.clock.control() if request.clock else None,
        army=Setup.generate(0, request.army).army if spec.hidden_information else "",
    )
    return Party(store, Invitations(store).add(new).id, guest=False).state()


@router.get("")
def list_invitations(store: TheStore) -> list[dict[str, Any]]:
    """List the invitations that have not been revoked, the newest first."""
    return list(map(summary, Invitations(store).all()))


@router.get("/{invitation_id}")
@guests(own_invitation)
def show_invitation(party: TheParty) -> dict[str, Any]:
    """Show an invitation, with its present game as `state`."""
    return party.state()


@router.get("/{invitation_id}/events")
@guests(own_seat)
def events(request: Request, store: TheStore, party: TheParty, visitor: TheVisitor) -> Pushed:
    """Report the same now, and after every change."""
    number = party.invitation.id

    def look() -> dict[str, Any]:
        identify(request)  # its secret may have been revoked since
        return Party(store, number, guest=visitor.guest).state()

    return Pushed(number, look, guest=visitor.guest)


@router.post("/{invitation_id}/accept")
@guests(own_invitation)
def accept(party: TheParty, visitor: TheVisitor, acceptance: Acceptance) -> dict[str, Any]:
    """Take the seat. From then on it opens only with the seat secret that this request has."""
    if visitor.seat is None:
        raise BadInput(
            "accept with the invitation's secret, a full stop, and a random secret of your own"
            f" of at least {SHORTEST_SEAT_SECRET} characters"
        )
    party.accept(_printable(acceptance.name) or "Guest", visitor.seat)
    return party.state()


@router.post("/{invitation_id}/army")
@guests(own_seat)
def hand_in(party: TheParty, army: Army) -> dict[str, Any]:
    """Hand in a Stratego army. The game starts when both are in."""
    wanted, setup = party.invitation.army, None if army.line is None else Setup.parse(army.line)
    if setup and setup.army != wanted:
        raise BadInput(f"this game needs {f'a {wanted}' if wanted else 'no'} army")
    if setup:
        WARMUP.wait(party.invitation.game, RULES)
        require_playable(setup)
    party.set_up(setup.line if setup else None)
    return party.state()


@router.post("/{invitation_id}/draw")
@guests(own_seat)
def draw(party: TheParty, offer: Offer) -> dict[str, Any]:
    """Offer a draw, or answer an offer. The other side's next move declines one too."""
    party.draw(offer.agree)
    return party.state()


@router.post("/{invitation_id}/rematch")
@guests(own_seat)
def rematch(party: TheParty, offer: Offer) -> dict[str, Any]:
    """Offer another game with the sides swapped, or answer an offer."""
    party.rematch(offer.agree)
    return party.state()


@router.delete("/{invitation_id}", status_code=204)
def revoke(party: TheParty) -> None:
    """Revoke an invitation and its seat. The host gives up a game that is still being played."""
    party.revoke()


def _printable(name: str) -> str:
    """Drop control characters, which a terminal would obey when it lists the game."""
    return "".join(filter(str.isprintable, name)).strip()
