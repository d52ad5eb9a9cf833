"""`outflank stratego check`: what is wrong with an army, and what Master makes of it."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.cli.common import Json, Seed, print_json, progress, warn
from outflank.cli.groups import stratego
from outflank.core.errors import BadInput

if TYPE_CHECKING:
    from outflank.stratego import Setup
    from outflank.stratego.study.setup_check import Score


@stratego.command()
def check(
    source: Annotated[
        str,
        typer.Argument(
            metavar="SETUP", help="A setup line, a file of them, or - for standard input."
        ),
    ],
    games: Annotated[
        int, typer.Option(min=0, max=100_000, help="Also score it over so many quick games.")
    ] = 0,
    side: Annotated[str, typer.Option(help="red or blue: whose squares to name.")] = "red",
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Check each army for open Scout lines and trapped pieces, and see how Master reads it."""
    from outflank.stratego import Side
    from outflank.stratego.study import setup_check

    seat = Side.parse(side)
    for setup in _armies(source):
        found, reading = setup_check.check(setup, seat), setup_check.read(setup, seat)
        faults, remarks = ([it.text for it in each] for each in (found.faults, found.remarks))
        if not as_json:
            print(setup, *([f"Fault: {it}" for it in faults] or ["No fault."]), sep="\n")
            print(*remarks, reading, sep="\n", flush=True)
        score = _score(setup, games, seed) if games and found.playable else None
        if as_json:
            fields: dict[str, Any] = {"setup": setup.line, "army": setup.army}
            fields |= {"playable": found.playable, "faults": faults, "remarks": remarks}
            print_json(fields | {"read": reading.as_json(), "score": score and score.as_json()})
        else:
            print(f"{score}\n" if score else "")


def _armies(source: str) -> "Iterator[Setup]":
    from outflank.core.files import Source
    from outflank.stratego import Setup, formats

    if not Source.names_file(source) and not formats.CATALOGUE.recognise(source):
        yield Setup.parse(source)  # which says what is wrong with it
        return
    for number, record in enumerate(formats.CATALOGUE.read_input(source, warn=warn), 1):
        if not record.setups:
            raise BadInput(f"game {number} starts from a position, not from two known armies")
        yield from record.setups


def _score(setup: "Setup", games: int, seed: int | None) -> "Score":
    from outflank.stratego.study.setup_check import quick_games

    with progress() as display:
        scores = islice(quick_games(setup, seed), games)
        *_, last = display.track(scores, games, description="Playing quick games")
    return last
