"""Titles, greetings and signatures around the games of a file with a game on each line."""

from collections.abc import Iterable, Iterator

from outflank.core.errors import BadInput, excerpt
from outflank.core.files.catalogue import Entry
from outflank.core.files.source import Source


class Prose(str):
    """A line that holds no game."""


def without_prose(entries: Iterable[Entry], source: Source) -> Iterator[Entry]:
    """Pass over the prose of a file that starts with some, or that has just one game.

    In a plain list of games, such a line is more likely one that was damaged.
    """
    games, titled = 0, False
    undecided: list[Entry] = []
    for line, entry in entries:
        if not isinstance(entry, Prose):
            yield from map(_damaged, undecided)
            games, undecided = games + 1, []
            yield line, entry
        elif titled or not games:
            titled = True
            source.pass_over(line, entry)
        elif games == 1:
            undecided.append((line, entry))
        else:
            yield _damaged((line, entry))
    for line, entry in undecided:
        source.pass_over(line, entry)


def _damaged(entry: Entry) -> Entry:
    return entry[0], BadInput(f"{excerpt(entry[1])} is not a game or a position")
