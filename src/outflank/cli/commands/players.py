"""`outflank players`: list the players and their options."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli.common import Json, print_json
from outflank.cli.groups import root
from outflank.core.game import GAMES, roster

if TYPE_CHECKING:
    from outflank.core.player import Option


@root.command()
def players(
    game: Annotated[str | None, typer.Argument(help="othello or stratego. Default: both.")] = None,
    as_json: Json = False,
) -> None:
    """List the players and their options. Name one as NAME or NAME:KEY=VALUE,KEY=VALUE."""
    for name in [game.lower()] if game else GAMES:
        classes = roster(name).classes().values()
        if not as_json:
            print(f"{name.title()} players, each of which also takes a seed")
        described: dict[Option, str] = {}
        for player in classes:
            options = player.options()
            if as_json:
                about = {"name": player.name, "title": player.title, "summary": player.summary()}
                fields = [asdict(each) | {"kind": each.kind.__name__} for each in options]
                print_json({"game": name, **about, "options": fields})
                continue
            print(f"\n  {player.name:12}{player.summary()}")
            shared = [each for each in options if each in described and each.name != "seed"]
            for each in options:
                if each not in described and each.name != "seed":
                    print(f"    {_setting(each):20}{each.help}{_range(each)}")
                described.setdefault(each, player.name)
            if shared:
                names = ", ".join(each.name.rstrip("_") for each in shared)
                print(f"    As for {described[shared[0]]}: {names}")
        if not as_json:
            print()


def _setting(option: "Option") -> str:
    default = "…" if option.default in (None, "") else str(option.default)
    return f"{option.name.rstrip('_')}={default.lower() if option.kind is bool else default}"


def _range(option: "Option") -> str:
    return "" if None in (option.low, option.high) else f" ({option.low:,} to {option.high:,})"
