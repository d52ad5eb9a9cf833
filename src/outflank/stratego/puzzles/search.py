"""An exact AND/OR search over information sets.

A world is one assignment of the defender's hidden ranks. The attacker must play the same move in
all the worlds that it cannot tell apart, so a win here needs no lucky guess. The defender sees all.

A log entry holds just what both sides saw of a move. So the worlds of an information set share one
log, and a move splits them by the entry that it writes.
"""

from typing import Annotated

from outflank.native.kernels import inline, kernel
from outflank.native.types import I32s, Struct
from outflank.stratego.rules import LEGAL, MOST_MOVES, PLAYING, State, list_moves, play, refusal

MOST_WORLDS = 16
MOST_PLIES = 17


class Search(Struct):
    attacker: int
    first: int  # the code of the one move to try at the root, or 0 for all
    nodes_left: int  # once it is negative, no answer can be trusted
    codes: Annotated[I32s, MOST_PLIES, MOST_MOVES]
    entries: Annotated[I32s, MOST_PLIES, MOST_WORLDS]  # what the move being tried logged
    killers: Annotated[I32s, MOST_PLIES]


@inline
def _killer_first(codes: I32s, count: int, killer: int) -> None:
    for index in range(count):
        if codes[index] == killer:
            codes[0], codes[index] = killer, codes[0]


@inline
def _allowing(worlds: list[State], log: I32s, alive: int, lister: int, code: int) -> int:
    """Return the set of worlds in which a move is legal, given one that has listed it."""
    allowing, world = 1 << lister, 0
    while alive >> world:
        if alive >> world & 1 and world != lister and refusal(worlds[world], log, code) == LEGAL:
            allowing |= 1 << world
        world += 1
    return allowing


@inline
def _play_in_each(
    search: Search, worlds: list[State], log: I32s, height: int, chosen: int, code: int
) -> int:
    """Return the set of worlds that go on after a move, or -1 if one ends without a win."""
    going, world = 0, 0
    while chosen >> world:
        if chosen >> world & 1:
            worlds[MOST_WORLDS + world] = worlds[world]
            after = worlds[MOST_WORLDS + world]
            play(after, log, code)
            search.entries[height, world] = log[after.ply - 1]
            search.nodes_left -= 1
            if after.ending == PLAYING:
                going |= 1 << world
            elif after.winner != search.attacker:
                return -1
        world += 1
    return going


@inline
def _first_of(chosen: int) -> int:
    world = 0
    while not chosen >> world & 1:
        world += 1
    return world


@inline
def _alike(entries: I32s, chosen: int, entry: int) -> int:
    """Return the set of worlds in which a move logged `entry`."""
    alike, world = 0, 0
    while chosen >> world:
        alike |= (entries[world] == entry) << world
        world += 1
    return alike & chosen


@kernel
def wins(
    search: Search, worlds: list[State], log: I32s, height: int, alive: int, plies: int
) -> bool:
    """Tell whether the attacker wins within `plies` in every world of the set `alive`.

    Requires those worlds to be going on, room in the log, and `MOST_WORLDS` more states a ply.
    """
    ply, codes = worlds[_first_of(alive)].ply, search.codes[height]
    attacking, listers = ply & 1 == search.attacker, alive
    while listers and search.nodes_left >= 0:
        lister = _first_of(listers)
        listers = 0 if attacking else listers ^ 1 << lister
        count = list_moves(worlds[lister], log, ply & 1, codes)
        _killer_first(codes, count, search.killers[height])
        for index in range(count):
            code = codes[index]
            if height == 0 and search.first and code != search.first:
                continue
            allowing = _allowing(worlds, log, alive, lister, code)
            if allowing != alive if attacking else _first_of(allowing) != lister:
                continue  # it is not sure to be legal, or it has been tried

            going = _play_in_each(search, worlds, log, height, allowing, code)
            won = going == 0 or (going > 0 and plies > 1)
            while won and going:
                log[ply] = entry = search.entries[height, _first_of(going)]
                alike = _alike(search.entries[height], going, entry)
                won = wins(search, worlds[MOST_WORLDS:], log, height + 1, alike, plies - 1)
                going ^= alike
            if won == attacking:
                search.killers[height] = code
                return won
    return not attacking
