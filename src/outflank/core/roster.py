"""A game's registry of players, and the specs that name them: `name` or `name:key=value,…`."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from outflank.core.arguments import checked
from outflank.core.discovery import import_modules
from outflank.core.errors import BadInput, excerpt
from outflank.core.player import Player

Member = TypeVar("Member", bound=Player[Any, Any])
_Class = TypeVar("_Class", bound=type[Player[Any, Any]])

# A value may hold commas, as a command line does: only `,key=` starts the next option.
_NEXT_OPTION = re.compile(r",(?=\s*[\w-]+\s*=)")


class Roster(Generic[Member]):
    """The players of one game. They register themselves from the modules of `packages`."""

    def __init__(
        self, game: str, packages: list[str], *, opponent: str = "random", analyst: str = "random"
    ) -> None:
        self.game = game
        self.opponent = opponent
        """The spec that a person meets unless they pick another."""
        self.analyst = analyst
        """The spec behind hints and analysis."""
        self._packages = packages
        self._entries: dict[str, tuple[float, Any]] = {}

    def register(self, name: str, title: str, *, order: float) -> Callable[[_Class], _Class]:
        """Return a class decorator that enters a player. Lists show low `order` first."""

        def enter(player: _Class) -> _Class:
            player.name, player.title = name, title
            self._entries[name] = order, player
            return player

        return enter

    def classes(self) -> dict[str, type[Member]]:
        """Return every player's class by name, in order."""
        for package in self._packages:
            import_modules(package)
        ordered = sorted(self._entries.items(), key=lambda entry: entry[1][0])
        return {name: player for name, (_, player) in ordered}

    @checked
    def parse(self, spec: str, *, outside: bool = True) -> tuple[type[Member], dict[str, Any]]:
        """Check a spec, and return its class and the fields that it sets.

        With `outside=False`, players that run a program or read a file do not exist.
        """
        name, _, settings = spec.partition(":")
        known = {key: kind for key, kind in self.classes().items() if outside or not kind.outside}
        if (player := known.get(name.strip().lower())) is None:
            raise BadInput(
                f"unknown {self.game} player {excerpt(name)}: choose from {', '.join(known)}"
            )
        try:
            return player, _parse_options(player, settings)
        except BadInput as error:
            raise BadInput(f"{player.name}: {error}") from None

    def create(self, spec: str, *, outside: bool = True, **defaults: Any) -> Member:
        """Build the player that a spec names.

        `defaults`, such as `seed` and `threads`, fill the options that this player has and the
        spec leaves out. None leaves an option at the player's own default.
        """
        player, fields = self.parse(spec, outside=outside)
        offered = {each.name for each in player.options()}
        filled = {key: it for key, it in defaults.items() if key in offered and it is not None}
        return player(**filled | fields)

    def with_options(self, spec: str, **options: Any) -> Member:
        """`create`, for options that a user gave, so that a misspelt one is refused."""
        player, _ = self.parse(spec)
        offered = [each.name for each in player.options()]
        for key in options.keys() - offered:
            raise BadInput(f"{player.name}: {_unknown_option(key, offered)}")
        return self.create(spec, **options)


def _parse_options(player: type[Player[Any, Any]], settings: str) -> dict[str, Any]:
    # A field named after a Python keyword, such as `class_`, is written without its underscore.
    options = {each.name.rstrip("_"): each for each in player.options()}
    fields = {}
    for setting in _NEXT_OPTION.split(settings) if settings.strip() else ():
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise BadInput(f"write options as key=value, got {excerpt(setting)}")
        if (option := options.get(key)) is None:
            raise BadInput(_unknown_option(key, options))
        if option.name in fields:
            raise BadInput(f"{key} is given twice")
        fields[option.name] = option.checked(option.parse(text))
    return fields


def _unknown_option(key: str, offered: Iterable[str]) -> str:
    return f"unknown option {excerpt(key)}: choose from {', '.join(offered)}"
