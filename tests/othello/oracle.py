"""The rules of Othello as a player states them, with no bit tricks.

A position is a string of 64 cells (X, O or -), a1 first, and a side is "X" or "O".
"""

from itertools import product

START = "-" * 27 + "OX" + "-" * 6 + "XO" + "-" * 27
STEPS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


def opponent(side):
    return "O" if side == "X" else "X"


def name(square):
    return "abcdefgh"[square % 8] + str(square // 8 + 1)


def trapped(cells, side, square):
    """The squares that flip when `side` plays on `square`."""
    found = []
    for dx, dy in STEPS if cells[square] == "-" else ():
        x, y, run = square % 8 + dx, square // 8 + dy, []
        while 0 <= x < 8 and 0 <= y < 8 and cells[8 * y + x] == opponent(side):
            run.append(8 * y + x)
            x, y = x + dx, y + dy
        if 0 <= x < 8 and 0 <= y < 8 and cells[8 * y + x] == side:
            found += run
    return found


def moves(cells, side):
    return [square for square in range(64) if trapped(cells, side, square)]


def play(cells, side, square):
    changed = {square, *trapped(cells, side, square)}
    return "".join(side if at in changed else cell for at, cell in enumerate(cells))


def final_score(cells, side):
    lead = cells.count(side) - cells.count(opponent(side))
    return lead + cells.count("-") * ((lead > 0) - (lead < 0))


def solve(cells, side):
    """The result of perfect play for `side`, by trying everything. Up to about 7 empties."""
    if legal := moves(cells, side):
        return max(-solve(play(cells, side, square), opponent(side)) for square in legal)
    if moves(cells, opponent(side)):
        return -solve(cells, opponent(side))
    return final_score(cells, side)
