"""`outflank othello report` and `outflank stratego report`: what a player's games add up to."""

from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli import filters
from outflank.cli.common import (
    Json,
    SkipBad,
    Threads,
    open_library,
    print_json,
    print_table,
    printable,
    progress,
    warn,
)
from outflank.cli.groups import othello, stratego
from outflank.core.errors import BadInput

if TYPE_CHECKING:
    from outflank.coach import Report
    from outflank.coach.reports import Recurring, Tally

_MOST_ROWS = 12
_BAR = 20


@othello.command()
@stratego.command()
def report(
    context: typer.Context,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE...]", help="Default: your library.")
    ] = None,
    player: Annotated[
        str, typer.Option(metavar="NAME", help="Whole words of the name. Default: you.")
    ] = "",
    side: filters.Side = None,
    since: filters.Since = None,
    until: filters.Until = None,
    event: filters.Event = "",
    latest: Annotated[int, typer.Option(metavar="N", help="How many games, at most.")] = 100,
    threads: Threads = None,
    skip_bad: SkipBad = False,
    as_json: Json = False,
) -> None:
    """Review a player's latest games, and show where they lose most and what recurs."""
    from outflank import coach
    from outflank.core.filter import Filter
    from outflank.core.game import game_spec

    assert context.parent
    spec = game_spec(context.parent.info_name or "")
    wanted = Filter(game=spec.name, player=player, side=side, since=since, until=until, event=event)
    with progress() as display:
        task = display.add_task("Reviewing", total=None)

        def advance(done: int, total: int) -> None:
            display.update(task, completed=done, total=total, description=f"Game {done} of {total}")

        if files:
            read = spec.formats.read
            games = (game for file in files for game in read(file, skip_bad=skip_bad, warn=warn))
            found = coach.report_on(
                games, spec.name, wanted, latest=latest, threads=threads, progress=advance
            )
        else:
            found = coach.report(
                open_library(), spec.name, wanted, latest=latest, threads=threads, progress=advance
            )
    if not found.total.games:
        whose = (
            f"of {player!r}" if player else "of yours; give --player, or run outflank games names"
        )
        raise BadInput(f"found no finished game {whose}")
    if as_json:
        print_json(found.as_json())
    else:
        _print(found)


def _print(found: "Report") -> None:
    from outflank.coach.games.adapter import adapter

    kind, total = adapter(found.game), found.total

    def loss(value: float | None) -> str:
        return "" if value is None else f"{kind.scale * value:.1f}"

    def tallies(heading: str, rows: "tuple[Tally, ...]") -> None:
        most = max((it.lost or 0 for it in rows), default=0) or 1
        print_table(
            (heading, "Games>", "Score>", "Mistakes>", "Opponents lost>", "Lost>", ""),
            (
                (
                    *(it.name, it.games, f"{it.score:.0%}"),
                    "" if it.mistakes is None else f"{it.mistakes:.1f}",
                    *(loss(it.opponents_lost), loss(it.lost)),
                    "█" * round(_BAR * (it.lost or 0) / most),
                )
                for it in rows
            ),
        )

    def recurring(heading: str, rows: "tuple[Recurring, ...]") -> None:
        if rows:
            print_table(
                (heading, "Times>", "Mean loss>", "Worst in"),
                (
                    (it.name, it.times, loss(it.loss), f"game {worst.game}, move {worst.number}")
                    for it in rows
                    for worst in it.examples[:1]
                ),
            )

    print(printable(", ".join(found.names)))
    print(f"Won {total.wins}, drew {total.draws} and lost {total.losses}.")
    print(f"Mistakes and losses are means a game, and losses are in {kind.unit}.")
    tallies("Phase", (*found.phases, total))
    tallies(kind.openings_title, found.openings[:_MOST_ROWS])
    if len(found.periods) > 1:
        tallies("Period", found.periods[-_MOST_ROWS:])
    recurring("The same mistake in the same position", found.positions)
    recurring("The same kind of mistake", found.habits)
