"""`outflank othello review`: the discs lost at each move of a game, and its worst mistakes."""

from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli.common import Input, Json, Threads, print_json, printable, progress, warn
from outflank.cli.groups import TAKES_BOARD, othello
from outflank.core.errors import BadInput
from outflank.core.search import Limit

if TYPE_CHECKING:
    from outflank.othello.formats import Record
    from outflank.othello.review import Verdict

_GRAPH_HALF = 12
_DISCS_A_COLUMN = 3


@othello.command(context_settings=TAKES_BOARD)
def review(
    source: Input,
    exact_from: Annotated[
        int, typer.Option(min=0, max=40, help="Solve perfectly from this many empty squares.")
    ] = 24,
    depth: Annotated[int | None, typer.Option(help="Plies a search, until then.")] = None,
    time: Annotated[float | None, typer.Option(help="Seconds a search, until then.")] = None,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Score every move of each game in INPUT, last move first."""
    from outflank.othello import review as reviewing
    from outflank.othello.formats import read_input

    limit = Limit(depth=depth, time=time)
    with reviewing.champion(threads) as analyst:
        for number, record in enumerate(read_input(source, warn=warn), 1):
            if not record.squares:
                raise BadInput(f"game {number} has no move to review: for a position, use analyse")
            chosen = len(record.squares[record.given :])
            with progress() as display:
                task = display.add_task(f"Reviewing game {number}", total=chosen)
                if not as_json:
                    _print_heading(record, number)
                verdicts = []
                for verdict in reviewing.review(
                    record.board(), analyst, limit, given=record.given, exact_from=exact_from
                ):
                    verdicts.append(verdict)
                    display.advance(task)
                    if as_json:
                        print_json({"game": number} | verdict.as_json())
                    else:
                        print(_row(verdict), flush=True)
            if not as_json:
                _print_summary(reviewing.discs_lost(verdicts), reviewing.worst(verdicts))


def _print_heading(record: "Record", number: int) -> None:
    names = f"{record.black or 'Black'} v {record.white or 'White'}"
    print(printable(f"Game {number}: {names}. Scores are Black's margin, and ~ marks an estimate."))
    if record.result:
        print(f"{record.result.words(record.SIDES)}.")
    if record.given:
        print(f"The first {record.given} moves were given, so nobody is charged for them.")
    graph = f"{'White':<{_GRAPH_HALF}} {'Black':>{_GRAPH_HALF}}"
    print(f"\n{'Move':<13}  {'Score':>6}  {graph}  {'Lost':>4}  Better")


def _row(verdict: "Verdict") -> str:
    lead = -verdict.score if verdict.side else verdict.score
    bar = "█" * min(_GRAPH_HALF, round(abs(lead) / _DISCS_A_COLUMN))
    graph = f"{bar * (lead < 0):>{_GRAPH_HALF}}│{bar * (lead > 0):<{_GRAPH_HALF}}"
    move = f"{verdict.number:>3}. {verdict.side.name.title()} {verdict.move}"
    better = f"{_discs(verdict.loss, verdict):>4}  {verdict.best}" if verdict.loss >= 0.05 else ""
    return f"{move}  {_score(lead, verdict):>6}  {graph}  {better}".rstrip()


def _print_summary(lost: tuple[float, float], mistakes: list["Verdict"]) -> None:
    print(f"\nBlack lost {lost[0]:.0f} discs in all, and White {lost[1]:.0f}.")
    for each in mistakes:
        print(
            f"Move {each.number}: {each.side.name.title()}'s {each.move} lost "
            f"{_discs(each.loss, each)} discs. Better: {' '.join(each.line[:6])}"
        )
    print(flush=True)


def _discs(value: float, verdict: "Verdict") -> str:
    return f"{value:.0f}" if verdict.exact else f"{value:.1f}"


def _score(value: float, verdict: "Verdict") -> str:
    return f"{value:+z.0f}" if verdict.exact else f"~{value:+z.1f}"
