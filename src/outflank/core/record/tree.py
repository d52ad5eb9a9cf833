"""A tree of moves, in the shape that PGN gives it: a line, whose moves may have variations.

A game with no notes is then just a tuple, and no walk is as deep as a game is long.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

Move = TypeVar("Move")

MAX_NESTING = 100
"""How deep variations may lie inside each other. Readers refuse more."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Note(Generic[Move]):
    """What is known of one move, and what might have been played in its place."""

    comment: str = ""
    glyphs: tuple[int, ...] = ()
    """PGN's numbered annotations: 1 is `!`, 2 is `?`, and so on."""
    clock: float | None = None
    """The mover's seconds left."""
    elapsed: float | None = None
    """The seconds that the move took."""
    evaluation: float | None = None
    """For Black or Red."""
    player: str = ""
    """Who plays this side from this move on, where it changes hands."""
    variations: tuple["Line[Move]", ...] = ()
    """Each starts with another move from the same position."""

    def merged(self, other: Self) -> Self:
        """Add what another note on the same move says, but for its variations."""
        return replace(
            self,
            comment=joined(self.comment, other.comment),
            glyphs=tuple(dict.fromkeys(self.glyphs + other.glyphs)),
            clock=other.clock if self.clock is None else self.clock,
            elapsed=other.elapsed if self.elapsed is None else self.elapsed,
            evaluation=other.evaluation if self.evaluation is None else self.evaluation,
            player=self.player or other.player,
        )


NO_NOTE: Note[Any] = Note()


@dataclass(frozen=True, slots=True)
class Line(Generic[Move]):
    """Moves in playing order, passes included. Each method returns a new line."""

    moves: tuple[Move, ...] = ()
    notes: Mapping[int, Note[Move]] = field(default_factory=dict)
    """By the index of the move, for those that have one."""
    comment: str = ""
    """Before the first move."""

    def note(self, index: int) -> Note[Move]:
        """Return the note on a move, which may be empty."""
        return self.notes.get(index, NO_NOTE)

    def noted(self, index: int, **fields: Any) -> "Line[Move]":
        """Change fields of the note on a move."""
        notes = {**self.notes, index: replace(self.note(index), **fields)}
        return replace(self, notes={at: it for at, it in sorted(notes.items()) if it != NO_NOTE})

    def lines(self) -> Iterator["Line[Move]"]:
        """Yield this line, and every variation at any depth."""
        yield self
        for note in self.notes.values():
            for variation in note.variations:
                yield from variation.lines()

    def head(self, count: int) -> "Line[Move]":
        """Keep the first moves, with their notes."""
        notes = {at: note for at, note in self.notes.items() if at < count}
        return Line(self.moves[:count], notes, self.comment)

    def tail(self, first: int) -> "Line[Move]":
        """Keep the moves from index `first` on, with their notes."""
        notes = {at - first: note for at, note in self.notes.items() if at >= first}
        return Line(self.moves[first:], notes)

    def __add__(self, rest: "Line[Move]") -> "Line[Move]":
        later = {at + len(self.moves): note for at, note in rest.notes.items()}
        return Line(self.moves + rest.moves, {**self.notes, **later}, self.comment)

    def branched(self, ply: int, move: Move) -> "Line[Move]":
        """Make `move` the main line after `ply` moves. What followed there stays as a variation.

        A move that the tree has already brings its notes and its continuation along.
        """
        if ply == len(self.moves):
            return Line((*self.moves, move), self.notes, self.comment)
        if self.moves[ply] == move:
            return self
        others = [self.tail(ply).noted(0, variations=()), *self.note(ply).variations]
        chosen = next((it for it in others if it.moves[0] == move), Line((move,)))
        variations = *(it for it in others if it is not chosen), *chosen.note(0).variations
        comment = joined(chosen.comment, chosen.note(0).comment)
        return self.head(ply) + chosen.noted(0, comment=comment, variations=variations)

    def played(self, ply: int, move: Move) -> "Line[Move]":
        """Make the main line end with `move` after `ply` moves, and keep all else as variations."""
        line = self._reopened() if 0 < ply == len(self.moves) else self
        return line.branched(ply, move).ended(ply + 1)

    def _reopened(self) -> "Line[Move]":
        """Undo `ended`."""
        last = len(self.moves) - 1
        variations = self.note(last).variations
        further = next((it for it in variations if it.moves[0] == self.moves[last]), None)
        if further is None or further.comment or 0 in further.notes:
            return self
        others = tuple(it for it in variations if it is not further)
        return self.noted(last, variations=others) + further.tail(1)

    def ended(self, ply: int) -> "Line[Move]":
        """Make the main line end after `ply` moves, at least one.

        Any later ones stay as a variation, which has to repeat the last move to hang from it.
        """
        if ply == len(self.moves):
            return self
        further = Line(self.moves[ply - 1 : ply]) + self.tail(ply)
        return self.head(ply).noted(ply - 1, variations=(*self.note(ply - 1).variations, further))

    def merged(self, other: "Line[Move]") -> "Line[Move]":
        """Add another tree from the same position, whose first move is the same, to this one."""
        pairs = enumerate(zip(self.moves, other.moves, strict=False))
        shorter = min(len(self.moves), len(other.moves))
        shared = next((at for at, (ours, theirs) in pairs if ours != theirs), shorter)
        notes = dict(self.notes)
        for at, note in other.head(shared).notes.items():
            notes[at] = _with_variations(self.note(at).merged(note), note.variations)
        rest = other.tail(shared)
        if rest.moves and shared < len(self.moves):
            branches = rest.noted(0, variations=()), *rest.note(0).variations
            notes[shared], rest = _with_variations(self.note(shared), branches), Line()
        comment = joined(self.comment, other.comment)
        return Line(self.moves, dict(sorted(notes.items())), comment) + rest


def _with_variations(note: Note[Move], more: Iterable[Line[Move]]) -> Note[Move]:
    """Add variations to a note, each merged into any that starts with the same move."""
    variations = list(note.variations)
    for line in more:
        firsts = [it.moves[0] for it in variations]
        if line in variations:
            continue
        if line.moves[0] in firsts:
            at = firsts.index(line.moves[0])
            variations[at] = variations[at].merged(line)
        else:
            variations.append(line)
    return replace(note, variations=tuple(variations))


def joined(comment: str, other: str) -> str:
    """Return both comments, or the one that holds the other."""
    if other in comment:
        return comment
    return other if comment in other else f"{comment} {other}"
