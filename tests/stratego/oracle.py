"""The rules of Stratego as the rule book states them, slowly, sharing nothing with the kernels."""

LAKES = {(x, y) for x in (2, 3, 6, 7) for y in (4, 5)}
STRENGTH = {letter: strength for strength, letter in enumerate("FS23456789M")}


def name(at):
    return f"{'abcdefghij'[at[0]]}{at[1] + 1}"


def beside(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1


def borders(source, target):
    (x1, y1), (x2, y2) = sorted((source, target))
    return {(x + 0.5, y1) for x in range(x1, x2)} | {(x1, y + 0.5) for y in range(y1, y2)}


def survivor(attacker, defender):
    if defender == "B":
        return "attacker" if attacker == "3" else "defender"
    if (attacker, defender) == ("S", "M") or STRENGTH[attacker] > STRENGTH[defender]:
        return "attacker"
    return "defender" if attacker != defender else None


class Oracle:
    def __init__(self, red, blue, two_square=3, chasing=True):
        self.two_square, self.chasing = two_square, chasing
        self.grid = {(i % 10, i // 10): (0, c) for i, c in enumerate(red) if c != "."}
        self.grid |= {(9 - i % 10, 9 - i // 10): (1, c) for i, c in enumerate(blue) if c != "."}
        self.turn = 0
        self.played = ([], [])
        self.seen = (set(), set())

    def moves(self, side):
        return {
            f"{name(source)}-{name(target)}": (source, target)
            for source, target in self.steps(side)
            if not self.shuttles(side, source, target) and not self.chases(side, source, target)
        }

    def steps(self, side):
        for (x, y), (owner, letter) in self.grid.items():
            if owner != side or letter in "BF":
                continue
            for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0)):
                for n in range(1, 10 if letter == "2" else 2):
                    to = (x + n * dx, y + n * dy)
                    if min(to) < 0 or max(to) > 9 or to in LAKES:
                        break
                    if to not in self.grid or self.grid[to][0] != side:
                        yield (x, y), to
                    if to in self.grid:
                        break

    def shuttles(self, side, source, target):
        if not self.two_square or len(self.played[side]) < self.two_square:
            return False
        run = [*self.played[side][-self.two_square :], (source, target)]
        one_piece = all(run[i][1] == run[i + 1][0] for i in range(self.two_square))
        return one_piece and bool(set.intersection(*(borders(*move) for move in run)))

    def threatens(self, side, at):
        return any(owner != side and beside(at, there) for there, (owner, _) in self.grid.items())

    def chases(self, side, source, target):
        if not (self.chasing and self.seen[side]) or target in self.grid:
            return False
        after = dict(self.grid)
        after[target] = after.pop(source)
        return (
            frozenset(after.items()) in self.seen[side]
            and self.threatens(side, target)
            and self.played[side][-1] != (target, source)
        )

    def push(self, source, target):
        side, grid = self.turn, self.grid
        mine, theirs = self.seen[side], self.seen[1 - side]
        piece = grid.pop(source)
        if target in grid:
            result = survivor(piece[1], grid[target][1])
            if result == "attacker":
                grid[target] = piece
            elif result is None:
                del grid[target]
            mine.clear()
            theirs.clear()
        else:
            grid[target] = piece
            position = frozenset(grid.items())
            if theirs and beside(source, self.played[1 - side][-1][1]):
                theirs.add(position)
            else:
                theirs.clear()
            if self.threatens(side, target):
                mine.add(position)
            else:
                mine.clear()
        self.played[side].append((source, target))
        self.turn = 1 - side

    def result(self):
        """Return 0 or 1 for the winner, "draw", or None while the game goes on."""
        held = [{c for owner, c in self.grid.values() if owner == side} for side in (0, 1)]
        for side in (0, 1):
            if "F" not in held[side]:
                return 1 - side
        stuck = not self.moves(self.turn)
        if stuck and not self.moves(1 - self.turn):
            return "draw"
        for side in (0, 1):
            if held[side] <= {"B", "F"}:
                return 1 - side
        return 1 - self.turn if stuck else None
