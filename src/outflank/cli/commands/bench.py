"""`outflank bench`: time the product, beside its peers."""

from dataclasses import asdict
from typing import Annotated

import typer

from outflank.bench import Figure, Settings
from outflank.cli.common import Json, print_json, print_table, progress
from outflank.cli.groups import root
from outflank.core.discovery import import_modules
from outflank.core.errors import BadInput, excerpt


@root.command()
def bench(
    suites: Annotated[list[str] | None, typer.Argument(help="Default: all of them.")] = None,
    peer: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="The path or spec of an outside program."),
    ] = None,
    minutes: Annotated[float, typer.Option(min=0.01, help="How long the club plays.")] = 1.0,
    as_json: Json = False,
) -> None:
    """Measure speed on this machine, beside the peers that are installed or named."""
    known = {each.__name__.rpartition(".")[2]: each for each in import_modules("outflank.bench")}
    for name in suites or ():
        if name not in known:
            raise BadInput(f"unknown suite {excerpt(name)}: choose from {', '.join(known)}")
    settings = Settings(peers=dict(map(_parse_peer, peer or ())), minutes=minutes)

    for name in suites or known:
        figures = []
        with progress() as display:
            display.add_task(f"Timing {name}", total=None)
            for figure in known[name].run(settings):
                figures.append(figure)
                if as_json:
                    print_json({"suite": name, **asdict(figure), "ratio": figure.ratio})
        if not as_json:
            columns = "Measure", "outflank>", "Unit", "Peer", "Theirs>", "Ratio>"
            print_table(columns, map(_row, figures), title=name)


def _parse_peer(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise BadInput(f"write --peer as NAME=VALUE, got {excerpt(text)}")
    return name, value


def _row(figure: Figure) -> tuple[str, ...]:
    ours, theirs = _rounded(figure.value), _rounded(figure.peer_value)
    ratio = f"{figure.ratio:.2f}×" if figure.ratio else ""
    return figure.name, ours, figure.unit, figure.peer or "", theirs, ratio


def _rounded(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
