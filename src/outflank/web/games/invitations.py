"""An invitation's life: it is accepted, both sides set up, they play, and they may play again."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from outflank.core.errors import BadInput
from outflank.core.game import game_spec
from outflank.core.record import Reason, Result
from outflank.store import Conflict, NotFound, SavedGame, Seat, Store
from outflank.store.sharing import Invitation, Invitations
from outflank.web.games.adapter import adapter
from outflank.web.games.clocks import ended
from outflank.web.games.pushes import PUSHES
from outflank.web.games.session import GameSession, new_game
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.warmup import WARMUP


class Party:
    """The host or the guest of an invitation. Each method has committed when it returns."""

    def __init__(self, store: Store, invitation_id: int, *, guest: bool) -> None:
        self._store, self._invitations, self._guest = store, Invitations(store), guest
        self.invitation = self._invitations.load(invitation_id)

    def state(self) -> dict[str, Any]:
        """Return the invitation and its present game, as this party may see them."""
        invitation, session = self.invitation, self._session()
        side = self._side(invitation)
        saved = session and session.saved
        return summary(invitation) | {
            "side": side,
            "setup": invitation.setups.get(side),
            "ready": [each in invitation.setups for each in (0, 1)],
            "online": PUSHES.online(invitation.id, guest=not self._guest),
            "draw": sorted(_draw_offers(invitation, saved)) if saved else [],
            "rematch": invitation.rematch,
            "state": session and session.state(),
        }

    def accept(self, name: str, seat: str) -> None:
        """Take the guest's seat, with the hash of a secret. Only the first to come gets it."""

        def accepted(invitation: Invitation) -> Invitation:
            if invitation.seat not in (None, seat):
                raise Conflict("somebody else has just accepted this invitation")
            return invitation if invitation.seat else replace(invitation, guest=name, seat=seat)

        self._update(accepted)

    def set_up(self, line: str | None) -> None:
        """Hand in an army for the next game, or with None take it back."""

        def handed_in(invitation: Invitation) -> Invitation:
            if invitation.started:
                raise Conflict("the game has started already")
            setups = {**invitation.setups, self._side(invitation): line}
            return replace(invitation, setups={side: it for side, it in setups.items() if it})

        self._update(handed_in)

    def draw(self, agree: bool) -> None:
        """Offer or accept a draw; or else decline one, or withdraw the offer."""
        saved = self._live_game()

        def offered(invitation: Invitation) -> Invitation:
            draws = _draw_offers(invitation, saved)
            draws[self._side(invitation)] = len(saved.record.moves)
            return replace(invitation, draws=draws if agree else {})

        self._update(offered)
        if len(self.invitation.draws) == 2:
            ended(self._store, self._live_game(), Result(None, Reason.AGREED))

    def rematch(self, agree: bool) -> None:
        """As `draw`, for another game with the sides swapped."""
        session, played = self._session(), self.invitation.present

        def offered(invitation: Invitation) -> Invitation:
            if (
                played is None
                or invitation.present != played
                or (session and session.saved.session)
            ):
                raise BadInput("a rematch can be offered once the game is over")
            sides = {*invitation.rematch, self._side(invitation)} if agree else set()
            if len(sides) < 2:
                return replace(invitation, rematch=tuple(sides))
            swapped = 1 - invitation.host_side
            return replace(invitation, host_side=swapped, started=False, rematch=(), draws={})

        self._update(offered)

    def revoke(self) -> None:
        """Shut the guest out. The host gives up a game that is still being played."""
        self._invitations.delete(self.invitation.id)
        PUSHES.changed(self.invitation.id)
        if (session := self._session()) and session.saved.session:
            winner = self.invitation.side_of(guest=True)
            ended(self._store, session.saved, Result(winner, Reason.ABANDONED))

    def _side(self, invitation: Invitation) -> int:
        return invitation.side_of(guest=self._guest)

    def _session(self) -> GameSession | None:
        """Open the present game, unless there is none or the owner has deleted it."""
        with suppress(NotFound):
            if (game_id := self.invitation.present) is not None:
                return GameSession.seated(self._store, game_id, guest=self._guest)
        return None

    def _live_game(self) -> SavedGame:
        if (session := self._session()) is None or session.saved.session is None:
            raise BadInput("no game is being played")
        return session.saved

    def _update(self, change: Callable[[Invitation], Invitation]) -> None:
        WARMUP.wait(self.invitation.game, RULES)
        self.invitation = self._invitations.update(self.invitation.id, change, _next_game)
        PUSHES.changed(self.invitation.id)


def summary(invitation: Invitation) -> dict[str, Any]:
    """Return what both parties know of an invitation."""
    return {
        "id": invitation.id,
        "game": invitation.game,
        "sides": adapter(invitation.game).sides,
        "army": invitation.army if game_spec(invitation.game).hidden_information else None,
        "clock": invitation.control and asdict(invitation.control),
        "host": invitation.host,
        "guest": invitation.guest,
        "accepted": invitation.seat is not None,
        "started": invitation.started,
        "link": f"#/friend/join/{invitation.secret}",
    }


def _next_game(invitation: Invitation) -> SavedGame | None:
    """Make the next game, if all is ready for it."""
    spec = game_spec(invitation.game)
    setting_up = spec.hidden_information and len(invitation.setups) < 2
    if invitation.started or invitation.seat is None or setting_up:
        return None
    game = adapter(spec.name).start([line for _, line in sorted(invitation.setups.items())])
    seats = Seat(invitation.host), Seat(invitation.guest, invitation=invitation.id)
    by_side = seats[::-1] if invitation.host_side else seats
    return new_game(spec.record.of(game), by_side, control=invitation.control)


def _draw_offers(invitation: Invitation, saved: SavedGame) -> dict[int, int]:
    """Return the offers that stand. The other side's next move declines one."""
    record = saved.record
    return {
        side: ply
        for side, ply in invitation.draws.items()
        if saved.session and all(record.mover(it) == side for it in range(ply, len(record.moves)))
    }
