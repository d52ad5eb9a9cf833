"""Take over a journal of version 0.1, which has no fingerprints.

It has one digest, of bot files, programs and the methods of classes. Whether anything else in a
player has changed is worked out here, once, from what else there is to go on.
"""

import inspect
from contextlib import suppress
from typing import Any

from outflank.arena.play import play
from outflank.arena.schedule import Schedule
from outflank.arena.storage.fingerprint import signature
from outflank.arena.storage.journal import Journal
from outflank.core.concurrency.jobs import run_jobs
from outflank.core.digests import digest, file_digest
from outflank.core.external.outside import OutsidePlayer, ProgramPlayer
from outflank.core.external.user_bot import UserBot
from outflank.core.player import Player
from outflank.core.search import Limit

_Players = dict[str, Player[Any, Any] | None]
"""By name. None stands for one whose files are only on a cluster."""

_CODE = "code in a player"
_REPLAYED_ROUNDS = 2
_SIGNATURES = {
    "othello": {
        "random": "33cfb47abc059cbe",
        "greedy": "4fc1d8f48ae02025",
        "minimax": "e0f510a8e800a003",
        "alphabeta": "cd418df2ee8347ca",
        "mcts": "2912748f611f9ad4",
        "champion": "26a5bd81b1ac7bf8",
        "diana-1.0": "431819d2dc9f328a",
        "diana-1.1": "68c1fcf5eaff8aaa",
        "diana-1.5": "68c1fcf5eaff8aaa",
        "diana-2.0": "7185b787681c51b5",
        "diana-java": "083ca8e3fc444c00",
    },
    "stratego": {
        "random": "20c30c6fe7618450",
        "easy": "8d6c060b155d9cd8",
        "medium": "1d8894b941354cc3",
        "hard": "2da1ff94a91e61c9",
        "master": "cc9248083abd3b60",
    },
}
"""Of the players of version 0.1, with their default options. These never change."""


def is_needed(journal: Journal) -> bool:
    return _CODE in journal.settings


def require_same_players(journal: Journal, schedule: Schedule, scheduler: str | None) -> None:
    """Refuse a journal if one of its players has changed since its games were played."""
    built = (entrant.create_if_here(schedule.game) for entrant in schedule.entrants)
    players = dict(zip(schedule.names, built, strict=True))
    if digest(list(map(_code, players.values()))) != journal.settings[_CODE]:
        raise journal.changed([name for name, it in players.items() if _code(it)] or list(players))
    for (name, player), entrant in zip(players.items(), schedule.entrants, strict=True):
        if player is None:
            continue
        if isinstance(player, ProgramPlayer):  # the digest covers all that we can see of it
            changed = _was_denied_its_time(player, entrant.limit)
        elif not (changed := _engine_changed(schedule.game, player)) and player.outside:
            same = _replays(journal, schedule, players, name, scheduler)
            changed = _files_are_newer(player, journal) if same is None else not same
        if changed:
            raise journal.changed([name])


def _was_denied_its_time(player: ProgramPlayer[Any, Any], limit: Limit) -> bool:
    """Version 0.1 gave Edax 0.1 s a move under GTP, whatever the time limit."""
    return player.name == "gtp" and "edax" in player.cmd.lower() and (limit.time or 0) > 0.1


def _engine_changed(game: str, player: Player[Any, Any]) -> bool:
    if isinstance(player, OutsidePlayer):
        return False
    # A trained player's weights are its own, but it searches as the one that it is derived from.
    kind: Any = next(it for it in type(player).__mro__ if not getattr(it, "outside", False))
    return signature(game, kind(seed=0)) != _SIGNATURES[game].get(kind.name)


def _code(player: Player[Any, Any] | None) -> str:
    """Return what version 0.1 took for a player's code."""
    if isinstance(player, ProgramPlayer):
        return " ".join(map(file_digest, player.command_files()))
    if isinstance(player, UserBot):
        if player.kind is None:
            return file_digest(player.file)
        methods = inspect.getmembers(player.kind, inspect.isfunction)
        with suppress(OSError):  # a class typed at a prompt has no source
            return "".join(inspect.getsource(method) for _, method in methods)
    return ""


def _replays(
    journal: Journal, schedule: Schedule, players: _Players, name: str, scheduler: str | None
) -> bool | None:
    """Tell whether a player's first games go as they did, or return None if none of them repeat."""
    timed = {
        each
        for (each, player), entrant in zip(players.items(), schedule.entrants, strict=True)
        if player is None or player.is_timed(entrant.limit)
    }
    same = None
    for number, result in journal.games.items():
        early = schedule.place(number)[0] < _REPLAYED_ROUNDS
        if early and name in result.players and timed.isdisjoint(result.players):
            twice = run_jobs(play, [schedule.fixture(number)] * 2, scheduler=scheduler)
            records = {again.record for _, again in twice}
            if len(records) > 1:
                return None
            if records != {result.record}:
                return False
            same = True
    return same


def _files_are_newer(player: Player[Any, Any], journal: Journal) -> bool:
    """Tell whether a file that the digest leaves out was written after the last game."""
    covered = player.file if isinstance(player, UserBot) else None
    last_game = journal.path.stat().st_mtime
    return any(file.stat().st_mtime > last_game for file in player.files() if file != covered)
