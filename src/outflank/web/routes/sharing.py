"""The owner's link, read-only links, and their QR codes."""

from typing import Annotated, Any

import segno
from fastapi import APIRouter, Request
from pydantic import Field

from outflank.core.errors import BadInput
from outflank.store import Origin
from outflank.store.sharing import Invitations, Links
from outflank.web.access import TheSharing, TheVisitor, any_link, guests
from outflank.web.fields import Body, Id, TheLibrary, TheStore
from outflank.web.games.pushes import PUSHES

router = APIRouter()


class Code(Body):
    text: Annotated[str, Field(min_length=1, max_length=400, pattern=r"^[ -~]*$")]


@router.get("/visitor")
@guests(any_link)
def show_visitor(request: Request, visitor: TheVisitor) -> dict[str, Any]:
    """Say whether the request is the owner's, and if so where other computers find the page."""
    sharing = request.app.state.sharing
    return {
        "owner": not visitor.guest,
        "invitation": visitor.invitation and visitor.invitation.id,
        "game": visitor.link,
        "addresses": sharing.addresses if sharing and not visitor.guest else [],
    }


@router.get("/owner-link")
def owner_link(sharing: TheSharing) -> str:
    """Give what follows the page's address in the owner's link."""
    return sharing.link()


@router.post("/owner-link")
def renew_owner_link(store: TheStore, sharing: TheSharing) -> str:
    """Revoke the owner's link, and give a new one. Invitations and read-only links stay."""
    sharing.renew()
    for invitation in Invitations(store).all():
        PUSHES.changed(invitation.id)
    return sharing.link()


@router.post("/games/{game_id}/link")
def make_link(store: TheStore, _: TheSharing, game_id: Id) -> str:
    """Give the read-only link to a study or a finished game, which is made if it has none."""
    saved = store.load(game_id)
    if saved.record.result is None and saved.origin is not Origin.STUDY:
        raise BadInput("a game can be shown by a link once it is over")
    return _link(Links(store).add(game_id))


@router.delete("/games/{game_id}/link", status_code=204)
def revoke_link(store: TheStore, game_id: Id) -> None:
    """Revoke a read-only link."""
    Links(store).delete(game_id)


@router.get("/links")
def list_links(store: TheStore, library: TheLibrary) -> list[dict[str, Any]]:
    """List the games and studies that have a read-only link."""
    secrets = Links(store).all()
    return [it.as_json() | {"link": _link(secrets[it.id])} for it in library.listings([*secrets])]


@router.post("/qr")
@guests(any_link)
def qr_code(code: Code) -> str:
    """Draw a link's QR code, as a `data:` address."""
    return segno.make_qr(code.text, error="m").svg_data_uri(light="white", omitsize=True)


def _link(secret: str) -> str:
    return f"#/shared/{secret}"
