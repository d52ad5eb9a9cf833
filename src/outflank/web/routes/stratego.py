"""Stratego's own routes: armies, new games, and what the bot believes."""

from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field, NonNegativeInt, StringConstraints

from outflank.core.errors import BadInput
from outflank.store import SavedGame, Seat
from outflank.stratego import Game, Setup, Side
from outflank.stratego.replay import bluffs
from outflank.stratego.roster import StrategoPlayer
from outflank.stratego.study.setup_check import require_playable, sound_army
from outflank.web.access import any_guest, guests
from outflank.web.engines import POOL, analyst, create_player, new_player, parse_spec
from outflank.web.fields import Body, ClockChoice, Id, Seats, TheStore
from outflank.web.games.credit import take_seats
from outflank.web.games.session import GameSession, new_seed
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.searches import MOVES, Search, Streamed
from outflank.web.jobs.warmup import WARMUP

GAME = "stratego"

router = APIRouter(prefix="/stratego")

SetupLine = Annotated[str, Field(max_length=200)]


class NewGame(Body):
    """A person plays `setup`, or a generated army without one. A bot brings its own."""

    seats: Seats
    army: Annotated[str, Field(max_length=20)] = "classic"
    setup: SetupLine | None = None
    clock: ClockChoice | None = None


class NamedSetup(Body):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
    line: SetupLine


@router.get("/formation")
@guests(any_guest)
def formation(army: Annotated[str, Field(max_length=20)] = "classic") -> dict[str, str]:
    """Generate a sound setup, a different one each time."""
    return {"line": str(sound_army(army))}


@router.get("/setups")
def setups(store: TheStore) -> list[dict[str, Any]]:
    """List the saved setups."""
    return [asdict(setup) for setup in store.setups()]


@router.post("/setups", status_code=201)
def save_setup(store: TheStore, named: NamedSetup) -> dict[str, Any]:
    """Save a setup under a new name."""
    setup = Setup.parse(named.line)
    return asdict(store.add_setup(named.name, setup.army, setup.line))


@router.delete("/setups/{setup_id}", status_code=204)
def delete_setup(store: TheStore, setup_id: Id) -> None:
    """Delete a saved setup."""
    store.delete_setup(setup_id)


@router.post("/games", status_code=201)
def new_game(store: TheStore, request: NewGame) -> dict[str, Any]:
    """Start a game."""
    seats, seed = take_seats(GAME, request.seats), new_seed()
    if all(seat.player is None for seat in seats):
        raise BadInput(
            "two people cannot hide their armies on one screen: choose a bot, or invite a friend"
        )
    own = sound_army(request.army) if request.setup is None else Setup.parse(request.setup)
    if own.army != request.army:
        raise BadInput(f"the setup is a {own.army} army, not a {request.army!r} one")
    WARMUP.wait(GAME, RULES)
    require_playable(own)

    # Setting up needs no kernel, so a first run can start before the bot is compiled.
    specs = {side: spec for side in Side if (spec := seats[side].player)}
    bots = {side: new_player(GAME, spec, seed=seed + side) for side, spec in specs.items()}
    red, blue = (bots[side].setup(side, request.army) if side in bots else own for side in Side)
    session = GameSession.begin(store, GAME, Game(red, blue), seats, seed, clock=request.clock)
    for side, bot in bots.items():
        if bot.outside:  # the program that brought an army has to play it
            POOL.keep(session.seat_key(side), GAME, specs[side], bot)
    return session.state()


@router.get("/games/{game_id}/read")
def read(store: TheStore, game_id: Id, ply: NonNegativeInt | None = None) -> dict[str, Any]:
    """Give each bot's probabilities for its enemy's pieces, by their starting squares."""
    session = GameSession.open(store, game_id, ply=ply, kind=GAME)
    answer: dict[str, Any] = {"ranks": {}, "readers": {}}
    for side, spec in _readers(session.saved, session.ply).items():
        view = session.game.view(side)
        with create_player(GAME, spec) as bot:
            answer["readers"][str(side.opponent)] = bot.title
            for square, chances in bot.read(view).items():
                ranks = {str(rank): float(chance) for rank, chance in chances.items()}
                answer["ranks"][str(view[square].origin)] = ranks
    return answer


@router.post("/games/{game_id}/bluffs")
def list_bluffs(store: TheStore, game_id: Id) -> Streamed:
    """List the moves of a finished game that a bot made because it misread a hidden piece."""
    saved = GameSession.open(store, game_id, kind=GAME).saved
    record: Any = saved.record
    if record.result is None:
        raise BadInput("bluffs are shown once the game is over")
    bots = {(it.side, it.seat) for it in saved.stints if _keeps_belief(it.seat.player)}

    def work(search: Search) -> list[dict[str, Any]]:
        found = []
        for side, seat in bots:
            with create_player(GAME, seat.player or "", search) as bot:
                fooled = bluffs(record.game(), bot, Side(side))
            found += [(it, seat.name) for it in fooled if saved.seat_at(side, it.ply) == seat]
        return [
            {"ply": it.ply, "square": str(it.square), "text": it.text, "by": name}
            for it, name in sorted(found)
        ]

    return Streamed(work, MOVES)


def _readers(saved: SavedGame, ply: int) -> dict[Side, str]:
    """Return the bots that keep a belief after `ply` moves. Where none played, the analyst does."""
    record: Any = saved.record
    specs = {side: _seat_to_come(saved, side, ply).player for side in Side}
    if not any(specs.values()):
        return dict.fromkeys(Side, analyst(GAME)) if record.playable else {}
    return {side: spec for side, spec in specs.items() if spec and _keeps_belief(spec)}


def _seat_to_come(saved: SavedGame, side: Side, ply: int) -> Seat:
    """Return who makes a side's next move after `ply`."""
    turn = ply + (saved.record.mover(ply) != side)
    made = saved.seat_at(side, turn) if turn < len(saved.record.moves) else None
    return made or saved.seats[side]


def _keeps_belief(spec: str | None) -> bool:
    kind: Any = StrategoPlayer
    with suppress(BadInput):  # an outside player that this server does not have
        kind = parse_spec(GAME, spec)[0] if spec else kind
    return kind.read is not StrategoPlayer.read
