"""The results of a match or a tournament, for a person to read."""

from outflank.arena import Results, Tally
from outflank.arena.elo import MAX_ELO
from outflank.cli.common import print_table, printable, warn
from outflank.core.search import Limit

_GRACE, _GRACE_SECONDS = 1.2, 0.01  # for stopping and answering


def print_results(results: Results) -> None:
    """Print the totals of a match, or the cross-table of a tournament."""
    if len(results.tallies) == 1:
        _print_match(results.tallies[0])
    else:
        _print_cross_table(results)
    for tally in results.tallies:
        if tally.sprt:
            print(printable(_verdict(tally)))
    if repeated := sum(tally.repeated_pairs for tally in results.tallies):
        print(f"Pairs that copied an earlier one, and so do not narrow the interval: {repeated:,}.")
    print(f"{len(results.games):,} games, seed {results.seed}.")


def warn_of_overtime(results: Results, limits: list[Limit]) -> None:
    """Name the players that did not keep to their time, as an engine with no clock cannot."""
    allowed = dict(zip(results.players, (limit.time for limit in limits), strict=True))
    for standing in results.standings():
        player, took = standing.player, standing.seconds_per_move
        if (seconds := allowed[player]) and took > _GRACE * seconds + _GRACE_SECONDS:
            warn(f"{player} took {_seconds(took)} s a move, and its limit was {seconds:g} s")


def _print_match(tally: Tally) -> None:
    sides = (tally.wins, tally.losses, tally.score), (tally.losses, tally.wins, 1 - tally.score)
    rows = [
        (name, wins, tally.draws, losses, f"{score:.1%}", faults, _seconds(seconds))
        for name, (wins, losses, score), faults, seconds in zip(
            tally.players, sides, tally.faults, tally.seconds_per_move, strict=True
        )
    ]
    columns = "Player", "Wins>", "Draws>", "Losses>", "Score>", "Faults>", "Seconds a move>"
    print_table(columns, rows)
    print(f"Elo of the first player: {_elo(tally.elo)} (95%: {_range(*tally.interval)}).")


def _print_cross_table(results: Results) -> None:
    standings = results.standings()
    places = range(1, len(standings) + 1)
    rows = [
        (
            *(place, it.player, _elo(it.rating.elo), _range(it.rating.low, it.rating.high)),
            *(_points(it.points.get(opponent.player)) for opponent in standings),
            *(f"{it.score:.1%}", it.faults, _seconds(it.seconds_per_move)),
        )
        for place, it in zip(places, standings, strict=True)
    ]
    against = (f"{place}>" for place in places)
    columns = ">", "Player", "Elo>", "95%>", *against, "Score>", "Faults>", "s/move>"
    print_table(columns, rows)


def _verdict(tally: Tally) -> str:
    assert tally.sprt is not None
    low, high = f"{tally.sprt.low:+g}", f"{tally.sprt.high:+g}"
    findings = {
        "accepted": f"nearer {high} Elo than {low}",
        "rejected": f"nearer {low} Elo than {high}",
        None: f"undecided between {low} and {high} Elo",
    }
    return f"SPRT, {' against '.join(tally.players)}: {findings[tally.verdict]}."


def _elo(elo: float) -> str:
    return f"{round(elo):+d}" if abs(elo) != MAX_ELO else "+∞" if elo > 0 else "-∞"


def _range(low: float, high: float) -> str:
    return f"{_elo(low)} to {_elo(high)}"


def _points(points: float | None) -> str:
    return "" if points is None else f"{points:.1f}".removesuffix(".0")


def _seconds(seconds: float) -> str:
    return f"{seconds:.3f}" if seconds >= 0.01 else f"{seconds:.6f}"
