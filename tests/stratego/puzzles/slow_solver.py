"""Forced wins by brute force on the oracle's rules, sharing nothing with the solver."""

import re
from collections import defaultdict
from itertools import permutations

from tests.stratego.oracle import Oracle

CELL = re.compile(r"[.~]|([rb])(.)(\*?)!?")


def worlds(position):
    """Return an oracle for each way that the ranks written as `?` can lie."""
    diagram, _, moves = position.split(";")
    rows, turn, *lists = diagram.split()
    grid, moved = {}, set()
    for y, row in enumerate(reversed(rows.split("/"))):
        for x, cell in enumerate(CELL.finditer(row)):
            if cell[1]:
                grid[x, y] = ("rb".index(cell[1]), cell[2])
                moved |= {(x, y)} if cell[3] else set()
    hidden = [at for at in grid if grid[at][1] == "?"]
    letters = next((it[len("unknown=r") :] for it in lists if it.startswith("unknown")), "")
    found = []
    for ranks in sorted(set(permutations(letters))):
        dealt = dict(zip(hidden, ranks, strict=True))
        world = Oracle("", "")
        world.grid = {at: (side, dealt.get(at, rank)) for at, (side, rank) in grid.items()}
        world.turn = ["red", "blue"].index(turn)
        found += [world] * all(dealt.get(at, "2") not in "BF" for at in moved)
    for move in moves.split():
        found = [after(it, move)[0] for it in found if move in it.moves(it.turn)]
    return [world for world in found if world.result() is None]


def after(world, move):
    """Return the next world, and the ranks that the move showed."""
    source, target = world.moves(world.turn)[move]
    shown = (world.grid[source], world.grid[target]) if target in world.grid else None
    twin = Oracle("", "")
    twin.grid, twin.turn = dict(world.grid), world.turn
    twin.played, twin.seen = tuple(map(list, world.played)), tuple(map(set, world.seen))
    twin.push(source, target)
    return twin, shown


def winners(alike, within):
    """List the moves that win within so many, in all of some worlds that look the same."""
    side = alike[0].turn
    return sorted(move for move in choices(alike, side) if holds(alike, move, side, 2 * within - 1))


def choices(alike, side):
    moves = [set(world.moves(world.turn)) for world in alike]
    return set.intersection(*moves) if alike[0].turn == side else set.union(*moves)


def holds(alike, move, side, plies):
    seen = defaultdict(list)
    for world, shown in (after(it, move) for it in alike if move in it.moves(it.turn)):
        if (result := world.result()) is None:
            seen[shown].append(world)
        elif result != side:
            return False
    for group in seen.values():
        enough = any if group[0].turn == side else all
        tried = (holds(group, it, side, plies - 1) for it in sorted(choices(group, side)))
        if plies == 1 or not enough(tried):
            return False
    return True
