"""The owner and the guests of a shared server, as clients of its API."""

import secrets

from tests.web.armies import LINE
from tests.web.harness import Api

FRIENDS_ADDRESS = "127.0.0.2"
"""It stands in for the local network."""


def secret_of(link):
    return link.rpartition("/")[2]


def holder(server, invitation):
    """A client with an invitation's link, and a seat secret of its own."""
    return Api(server, f"{secret_of(invitation['link'])}.{secrets.token_urlsafe(16)}")


class Friends:
    """An accepted invitation. The host moves first unless `side` says otherwise."""

    def __init__(self, server, game, armies=(LINE, LINE), **terms):
        self.host = Api(server, server.secret)
        self.invitation = self.host.ok(
            "invitations", {"game": game, "name": "Ada", "side": 0} | terms
        )
        self.guest = holder(server, self.invitation)
        self.path = f"invitations/{self.invitation['id']}"
        self.guest.ok(f"{self.path}/accept", {"name": "Bo"})
        for who, line in (
            zip((self.host, self.guest), armies, strict=False) if game == "stratego" else ()
        ):
            who.ok(f"{self.path}/army", {"line": line})

    def state(self, who=None):
        """The present game, as the host or another sees it."""
        return (who or self.host).ok(self.path)["state"]

    def play(self, *moves):
        """Make moves, each from the seat whose turn it is, and return the host's state."""
        for move in moves:
            state = self.state()
            mover = self.host if state["turn"] == state["side"] else self.guest
            mover.command(state, "moves", move=str(move))
        return self.state()
