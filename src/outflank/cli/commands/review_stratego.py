"""`outflank stratego review`: each side's chance of winning through a game, and its worst moves."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli.common import Json, Threads, print_json, printable, progress, warn
from outflank.cli.groups import stratego
from outflank.core.errors import BadInput
from outflank.core.review import Quality, lost, worst

if TYPE_CHECKING:
    from outflank.stratego.formats import Record
    from outflank.stratego.review import Verdict

_GRAPH_WIDTH = 60
_BARS = "▁▂▃▄▅▆▇█"
_WORST_A_SIDE = 3


@stratego.command()
def review(
    source: Annotated[
        str, typer.Argument(metavar="INPUT", help="A file, - for standard input, or a game's line.")
    ],
    quick: Annotated[bool, typer.Option("--quick", help="Take a first look only.")] = False,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Judge every move of each finished game in INPUT, by what its maker could know."""
    from outflank.stratego.formats import read_input
    from outflank.stratego.review import review_record

    quality = Quality.QUICK if quick else Quality.FULL
    for number, record in enumerate(read_input(source, warn=warn), 1):
        if not record.moves:
            raise BadInput(f"game {number} has no move to review: for an army, use check")
        try:
            judged = review_record(record, quality, threads, None)
        except BadInput as error:
            raise BadInput(f"game {number}: {error}") from None
        verdicts = []
        with progress() as display:
            task = display.add_task(f"Reviewing game {number}", total=record.length - record.given)
            for verdict in judged:
                verdicts.append(verdict)
                display.advance(task)
                if as_json:
                    print_json({"game": number} | verdict.as_json())
        if not as_json:
            _print_game(record, number, verdicts)


def _print_game(record: "Record", number: int, verdicts: Sequence["Verdict"]) -> None:
    from outflank.stratego.review import luck

    print(printable(f"Game {number}: {record.red or 'Red'} v {record.blue or 'Blue'}."))
    if record.result:
        print(f"{record.result.words(record.SIDES)}, after {record.length} moves.")
    by_side = [[each for each in verdicts if each.side == side] for side in (0, 1)]
    print("\nThe chance of winning, as each side could know it:")
    for title, own in zip(record.SIDES, by_side, strict=True):
        print(f"{title:<5}{_graph(own)}")
    totals = zip(record.SIDES, by_side, lost(verdicts), luck(verdicts), strict=True)
    for title, own, loss, fortune in totals:
        mean = loss / max(1, len(own))
        print(f"\n{title} lost {mean:.1%} a move, and its luck came to {fortune:+z.0%}.")
        for each in worst(own, _WORST_A_SIDE):
            better = f"{each.best} was better by {each.loss:.0%}"
            print(f"Move {each.number}: {each.move}, where {better}: {each.reason}.")
    if bluffs := [f"Move {each.number}: {each.bluff}." for each in verdicts if each.bluff]:
        print("\nBluffs that worked:", *bluffs, sep="\n")
    print(flush=True)


def _graph(verdicts: Sequence["Verdict"]) -> str:
    width = min(_GRAPH_WIDTH, len(verdicts))
    wins = (verdicts[column * len(verdicts) // width].win for column in range(width))
    return "".join(_BARS[min(int(win * len(_BARS)), len(_BARS) - 1)] for win in wins)
