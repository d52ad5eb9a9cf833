"""`outflank match` and `outflank tournament`."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from outflank.cli.common import Json, Scheduler, Seed, print_json, progress, warn
from outflank.cli.groups import root
from outflank.core.arguments import KIND_NAMES
from outflank.core.errors import BadInput, excerpt
from outflank.core.search import Limit

if TYPE_CHECKING:
    from outflank.arena import Contest

MAX_FAULTS_SHOWN = 10


def _limit_option(help: str, metavar: str) -> Any:
    return _panel_option(help, "Limits (A:B gives one each)", metavar)


def _panel_option(help: str, panel: str, metavar: str) -> Any:
    return typer.Option(help=help, metavar=metavar, rich_help_panel=panel)


@root.command("tournament", help="Play every player against every other, and rate them.")
@root.command("match", help="Play two players against each other, and measure the gap in Elo.")
def contest(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="othello or stratego.")],
    specs: Annotated[list[str], typer.Argument(metavar="SPEC...", help="See `outflank players`.")],
    games: Annotated[
        int | None, typer.Option(help="An even number for each pairing: 20, or what --out holds.")
    ] = None,
    time: Annotated[str | None, _limit_option("Seconds a move.", "S")] = None,
    depth: Annotated[str | None, _limit_option("Moves to look ahead.", "N")] = None,
    nodes: Annotated[str | None, _limit_option("Positions a move.", "N")] = None,
    clock: Annotated[
        str | None, _limit_option("Seconds a game, plus an increment. Running out loses.", "S+I")
    ] = None,
    seed: Seed = None,
    sprt: Annotated[
        tuple[float, float] | None,
        typer.Option(metavar="LOW HIGH", help="Stop once it is clear which Elo gap is nearer."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, help="Processes. Default: all cores, or 1 with a clock or outside code."
        ),
    ] = None,
    scheduler: Scheduler = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save the results here, or resume from here.")
    ] = None,
    openings: Annotated[
        str | None, _panel_option("Start from these positions or games.", "Othello", "FILE")
    ] = None,
    rules: Annotated[
        str | None, _panel_option("isf (the default), gravon or ucc.", "Stratego", "NAME")
    ] = None,
    army: Annotated[
        str | None, _panel_option("classic (the default), barrage or duel.", "Stratego", "NAME")
    ] = None,
    setups: Annotated[
        str | None, _panel_option("Draw the armies from these.", "Stratego", "FILE")
    ] = None,
    max_moves: Annotated[
        int | None, _panel_option("Draw past this many moves (4000).", "Stratego", "N")
    ] = None,
    max_quiet: Annotated[
        int | None, _panel_option("Draw past this many without a battle (200).", "Stratego", "N")
    ] = None,
    as_json: Json = False,
) -> None:
    if context.info_name == "match" and len(specs) != 2:
        raise BadInput(f"a match has two players, got {len(specs)}; a tournament takes more")
    bounds = zip(
        _each("time", time, float, len(specs)),
        _each("depth", depth, int, len(specs)),
        _each("nodes", nodes, int, len(specs)),
        _each("clock", clock, _time_control, len(specs)),
        strict=True,
    )
    limits = [Limit(time=t, depth=d, nodes=n, **control or {}) for t, d, n, control in bounds]

    from outflank.arena import Contest
    from outflank.cli.scoreboard import print_results, warn_of_overtime

    warnings.showwarning = lambda message, *_: warn(str(message))  # such as a skipped opening
    run = Contest(
        game,
        specs,
        games=games,
        limit=limits,
        seed=seed,
        sprt=sprt,
        jobs=jobs,
        scheduler=scheduler,
        out=out,
        openings=openings,
        rules=rules,
        army=army,
        setups=setups,
        max_moves=max_moves,
        max_quiet=max_quiet,
    )
    try:
        _watch(run, as_json)
    except KeyboardInterrupt:
        if not as_json and run.results.games:
            print_results(run.results)
        warn("stopped" + (": the same command resumes the run" if out else ""))
        raise
    print_json(run.results.as_json()) if as_json else print_results(run.results)
    warn_of_overtime(run.results, limits)


def _each(name: str, text: str | None, kind: Callable[[str], Any], players: int) -> list[Any]:
    """Read a limit that is one value for all the players, or one each: `0.5:0.05`, `:4`."""
    parts = (text or "").split(":")
    if len(parts) not in (1, players):
        raise BadInput(f"give --{name} one value, or one for each of the {players} players")
    try:
        values = [kind(part) if part.strip() else None for part in parts]
    except ValueError:
        wanted = KIND_NAMES[kind] if isinstance(kind, type) else "seconds, such as 60 or 60+0.5"
        raise BadInput(
            f"--{name} takes {wanted}, or one each as A:B, got {excerpt(text)}"
        ) from None
    return values * (players // len(values))


def _time_control(text: str) -> dict[str, float]:
    clock, plus, increment = text.partition("+")
    return {"clock": float(clock), "increment": float(increment) if plus else 0}


def _watch(run: "Contest", as_json: bool) -> None:
    """Play the games, showing progress and the first few faults."""
    faults, tallies = 0, run.results.tallies
    with progress() as display:
        bar = display.add_task("Starting", total=run.total)
        for done, result in enumerate(run.play(), 1):
            if as_json:
                print_json(result.as_json())
            if result.fault and (faults := faults + 1) <= MAX_FAULTS_SHOWN:
                loser = result.players[result.points.index(0)]
                warn(f"game {result.game}: {loser} forfeits: {result.reason}")
            status = f"{done:,} of {run.total:,} games"
            if len(tallies) == 1:
                status += f"  +{tallies[0].wins} ={tallies[0].draws} -{tallies[0].losses}"
            display.update(bar, completed=done, description=status)
