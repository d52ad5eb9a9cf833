"""Which games are wanted, and how a typed name is compared with a recorded one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from outflank.core.errors import BadInput, excerpt
from outflank.core.game import GAMES, game_spec
from outflank.core.record import GameRecord

RESULTS = "win", "loss", "draw", "unfinished"
MAX_TEXT = 200

_Record = TypeVar("_Record", bound=GameRecord[Any, Any])
_WORD = re.compile(r"\w+")
_ACCENT = re.compile("[\u0300-\u036f]")


@lru_cache(2**16)
def folded(name: str) -> str:
    """Return a name's words without case or accents, sorted, with a space on each side of each.

    >>> folded("Müller, Zoë")
    ' muller zoe '
    """
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", name)).casefold()
    words = _WORD.findall(plain) or plain.encode(errors="replace").decode().split()
    return f" {' '.join(sorted(words))} "


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """Conditions that a game must all meet. Case, accents and the order of words are ignored."""

    game: str | None = None
    player: str = ""
    """Whole words of either player's name."""
    side: str | None = None
    """The colour that `player` had. Without a player, see `is_about_me`."""
    result: str | None = None
    """One of `RESULTS`, for that player or side."""
    since: int | None = None
    until: int | None = None
    """Years, both included."""
    event: str = ""
    """Any parts of the event's name."""
    search: str = ""
    """Any parts of the players' or the event's names."""
    mine: bool = False
    """Only the games played here, or under one of my names."""
    bots: bool = True
    """Whether to include games in which a bot played."""
    batch: str | None = None
    """Only the games of this import."""
    studies: bool | None = False
    """Whether studies are wanted in place of games. None admits both."""

    def __post_init__(self) -> None:
        for name in ("game", "side", "result"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, str(value).lower())
        if self.game is not None:
            game_spec(self.game)
        if self.side is not None and not self.games():
            sides = (side for game in self._kinds for side in game_spec(game).sides)
            choices = ", ".join(map(str, sides))
            raise BadInput(f"unknown side {excerpt(self.side)}: choose from {choices}")
        if self.result not in (None, *RESULTS):
            choices = ", ".join(RESULTS)
            raise BadInput(f"unknown result {excerpt(self.result)}: choose from {choices}")
        for year in (self.since, self.until):
            if year is not None and not (isinstance(year, int) and 1000 <= year <= 9999):
                raise BadInput(f"a year has four digits, got {excerpt(year)}")
        if self.since and self.until and self.since > self.until:
            raise BadInput(f"no year is from {self.since} until {self.until}")
        for text in (self.player, self.event, self.search, self.batch or ""):
            if not isinstance(text, str) or len(text) > MAX_TEXT:
                raise BadInput(f"a name has at most {MAX_TEXT} characters, got {excerpt(text)}")

    @property
    def _kinds(self) -> tuple[str, ...]:
        return GAMES if self.game is None else (self.game,)

    def games(self) -> list[str]:
        """List the games that `game` and `side` leave."""
        return [game for game in self._kinds if self.side is None or self.seats(game)]

    def seats(self, game: str) -> list[int]:
        """List the sides of a game, as 0 and 1, that `side` leaves."""
        return [int(side) for side in game_spec(game).sides if self.side in (None, str(side))]

    @property
    def is_about_me(self) -> bool:
        """Whether `side` and `result` are mine. Otherwise they are `player`'s, or anyone's."""
        named = self.side is not None or self.result is not None
        return named and not self.player_parts() and (self.mine or self.result is None)

    def player_parts(self) -> list[str]:
        """List what the `folded` name of the player must contain."""
        return [f" {word} " for word in folded(self.player).split()]

    def event_parts(self) -> list[str]:
        """List what the `folded` name of the event must contain."""
        return folded(self.event).split()

    def among(self, records: Iterable[_Record]) -> Iterator[_Record]:
        """Choose from a file's records by player, side, years and event. The library uses SQL."""
        if self.is_about_me:
            raise BadInput("a side needs a player: whose games as that colour?")
        player, event = self.player_parts(), self.event_parts()
        years = range(self.since or 0, (self.until or 9999) + 1)
        for record in records:
            names = [record.players[it] for it in self.seats(record.GAME)] if player else []
            if (
                (not (self.since or self.until) or (record.year or -1) in years)
                and _holds(record.event, event)
                and (not player or any(_holds(name, player) for name in names))
            ):
                yield record


EVERY_GAME = Filter()


def _holds(name: str, parts: list[str]) -> bool:
    return all(part in folded(name) for part in parts)
