"""`outflank games`: the library of played and imported games."""

import sys
import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from outflank.cli import filters
from outflank.cli.common import (
    Json,
    open_library,
    print_json,
    print_table,
    printable,
    progress,
    warn,
)
from outflank.cli.groups import games
from outflank.core.errors import BadInput

if TYPE_CHECKING:
    from outflank.store import Library
    from outflank.store.imports.importer import Imported

_NAMES_OFFERED = 5

Studies = Annotated[bool, typer.Option("--studies", help="Your studies, and no games.")]


@games.command("import")
def import_files(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Games in any format.")],
    encoding: Annotated[str | None, typer.Option(help="Of the text, if it is unusual.")] = None,
    as_json: Json = False,
) -> None:
    """Add games to the library. One that is there already counts once. Corrupt ones are skipped."""
    from outflank.store.imports.name_files import kind_of

    library, done = open_library(), []
    with library.in_use(), progress() as display:
        task = display.add_task("", total=len(files))

        def report(share: float) -> None:
            display.update(task, completed=number + share)

        # WTHOR's name files go first, so that their games can have them.
        for number, file in enumerate(sorted(files, key=lambda file: kind_of(file) is None)):
            display.update(task, description=printable(file), completed=number)
            try:
                imported = library.import_file(file, encoding=encoding, warn=warn, progress=report)
            except BadInput as error:
                warn(str(error))
                continue
            done.append(imported)
            if as_json:
                print_json(imported.as_json())
            else:
                print(printable(f"{imported.file}: {_summary(imported)}"), flush=True)
    if library.my_names is None and not as_json:
        _ask_for_names(library, done)
    if len(done) < len(files):
        raise typer.Exit(2)


@games.command("list")
def list_games(
    game: filters.Game = None,
    player: filters.Player = "",
    side: filters.Side = None,
    result: filters.Result = None,
    since: filters.Since = None,
    until: filters.Until = None,
    event: filters.Event = "",
    mine: filters.Mine = False,
    studies: Studies = False,
    as_json: Json = False,
) -> None:
    """List games and studies, the last one played or added first."""
    from outflank.store import Filter

    wanted = Filter(
        game=game,
        player=player,
        side=side,
        result=result,
        since=since,
        until=until,
        event=event,
        mine=mine,
        studies=studies or None,
    )
    found = open_library().games(wanted)
    if as_json:
        for each in found:
            print_json(each.as_json(), flush=False)
        return
    columns = "Id>", "Game", "Players", "Result", "Moves>", "Opening", "Event", "Date"
    rows = [
        (
            it.id,
            it.game.title(),
            " v ".join(name or "?" for name in it.players),
            it.words,
            it.moves,
            it.opening or "",
            it.event,
            it.date,
        )
        for it in found
    ]
    if rows:
        print_table(columns, rows)
    else:
        warn("no game in the library matches")


@games.command()
def export(
    to: Annotated[str, typer.Option(metavar="FORMAT", help="Any that convert writes.")],
    out: Annotated[str, typer.Option("--out", "-o", help="Default: standard output.")] = "-",
    game: filters.Game = None,
    player: filters.Player = "",
    side: filters.Side = None,
    result: filters.Result = None,
    since: filters.Since = None,
    until: filters.Until = None,
    event: filters.Event = "",
    mine: filters.Mine = False,
    studies: Studies = False,
) -> None:
    """Write games to one file. PGN holds all that the library knows of them."""
    from outflank.store import Filter

    wanted = Filter(
        game=game,
        player=player,
        side=side,
        result=result,
        since=since,
        until=until,
        event=event,
        mine=mine,
        studies=studies,
    )
    open_library().export(out, to, wanted, warn=warn)


@games.command()
def backup(file: Annotated[str, typer.Argument(help="A new file, or an older backup.")]) -> None:
    """Copy the whole library, even while games are going on."""
    open_library().backup(file)


@games.command()
def batches(as_json: Json = False) -> None:
    """List the imports, the newest first."""
    found = open_library().batches()
    if as_json:
        for batch in found:
            print_json(asdict(batch))
        return
    rows = (
        (it.id, it.name, f"{it.games:,}", time.strftime("%Y-%m-%d", time.localtime(it.added)))
        for it in found
    )
    print_table(("Batch", "File", "Games>", "Added"), rows)


@games.command()
def remove(batch: Annotated[str, typer.Argument(help="As `games batches` lists it.")]) -> None:
    """Undo an import, less the games that another import or your own edits claim."""
    print(f"Removed {_games(open_library().remove_batch(batch))}.")


@games.command()
def names(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME...]", help="Replace them with these.")
    ] = None,
) -> None:
    """Show or set the names under which you play elsewhere. Those games then count as yours."""
    library = open_library()
    if names:
        library.my_names = names
    for name in library.my_names or ():
        print(printable(name))


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"


def _summary(imported: "Imported") -> str:
    if imported.game is None:
        return "WTHOR's names"
    parts = [f"{_games(imported.added)} added"]
    counts = {"known": imported.known, "skipped": imported.skipped}
    counts["setup" if imported.setups == 1 else "setups"] = imported.setups
    return ", ".join(parts + [f"{count:,} {word}" for word, count in counts.items() if count])


def _ask_for_names(library: "Library", done: list["Imported"]) -> None:
    regulars = [name for each in done for name in each.regulars(_NAMES_OFFERED)]
    if not regulars:
        return
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        warn("if any of these games are yours, say so with: outflank games names NAME...")
        return
    print(
        printable(
            f"The players include {'; '.join(list(dict.fromkeys(regulars))[:_NAMES_OFFERED])}."
        )
    )
    print(
        "Under which names do you play? Put ; between them, or leave it empty: ", end="", flush=True
    )
    if answer := sys.stdin.readline(1000):
        library.my_names = answer.split(";")
