"""The players that the page may offer, straight from each game's roster."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter

from outflank.core.game import game_spec, roster
from outflank.core.player import Player
from outflank.web.engines import CEILINGS, OWN_PLAYERS, analyst, parse_spec

router = APIRouter()


@router.get("/players/{game}")
def players(game: str) -> dict[str, Any]:
    """List a game's players with their options, and name the usual opponent and analyst."""
    game, found = game_spec(game).name, roster(game)
    own = [_describe_own(game, name) for name in OWN_PLAYERS[game]]
    return {
        "players": [_describe(kind) for kind in found.classes().values() if not kind.outside] + own,
        "opponent": found.opponent,
        "analyst": analyst(game),
    }


def _describe_own(game: str, name: str) -> dict[str, Any]:
    kind, _ = parse_spec(game, name)
    summary = f"{kind.title}, as named by outflank serve --player."
    return _describe(kind) | {"name": name, "title": name, "summary": summary, "options": []}


def _describe(kind: type[Player[Any, Any]]) -> dict[str, Any]:
    options = [option for option in kind.options() if option.name not in {"seed", *CEILINGS}]
    return {
        "name": kind.name,
        "title": kind.title,
        "summary": kind.summary(),
        "timed": not kind.fixed_level,
        "options": [asdict(option) | {"kind": option.kind.__name__} for option in options],
    }
