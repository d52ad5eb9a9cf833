"""A record's tree as nodes, which are easier to walk and to change than lines are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from outflank.core.errors import BadInput
from outflank.core.record.record import GameRecord
from outflank.core.record.tree import MAX_NESTING, NO_NOTE, Line, Move, Note, joined


@dataclass(slots=True, eq=False)
class Node(Generic[Move]):
    """A move and all that may follow it. The root stands for the start, and has no move."""

    move: Any = None
    parent: "Node[Move] | None" = field(default=None, repr=False)
    children: "list[Node[Move]]" = field(default_factory=list, repr=False)
    """The first continues the line, and the others are variations."""
    comment: str = ""
    glyphs: tuple[int, ...] = ()
    _note: Note[Move] = field(default=NO_NOTE, repr=False)
    """The rest of what is known of the move, such as its clock."""

    @classmethod
    def of(cls, line: Line[Move]) -> "Node[Move]":
        """Return the root of a line's tree. Variations that start alike share their nodes."""
        root = cls(comment=line.comment)
        root._graft(replace(line, comment=""))
        return root

    def _graft(self, line: Line[Move]) -> None:
        nodes = [self]
        for index, move in enumerate(line.moves):
            node, note = nodes[-1].follow([move]), line.note(index)
            comment = note.comment if index else joined(line.comment, note.comment)
            node.comment = joined(node.comment, comment)
            node.glyphs = tuple(dict.fromkeys(node.glyphs + note.glyphs))
            if note is not NO_NOTE:
                node._note = node._note.merged(note)
            nodes.append(node)
        for index, note in line.notes.items():
            for variation in note.variations:
                nodes[index]._graft(variation)

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those that lead here from the start."""
        node, moves = self, []
        while node.parent:
            moves.append(node.move)
            node = node.parent
        return tuple(reversed(moves))

    def walk(self) -> Iterator["Node[Move]"]:
        """Yield this node and all below it, each line before its variations."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def find(self, moves: Iterable[object]) -> "Node[Move] | None":
        """Return the node that some moves lead to, if the tree has them."""
        node: Node[Move] | None = self
        for move in map(str, moves):
            node = node and next((it for it in node.children if str(it.move) == move), None)
        return node

    def follow(self, moves: Iterable[Move]) -> "Node[Move]":
        """Return the node that some moves lead to, adding any that are new without a check."""
        node = self
        for move in moves:
            if (child := next((it for it in node.children if it.move == move), None)) is None:
                node.children.append(child := Node(move, node))
            node = child
        return node

    def promote(self) -> None:
        """Make this move the first of those from its position."""
        if self.parent:
            self.parent.children.sort(key=lambda it: it is not self)

    def delete(self) -> None:
        """Drop this move and all that follows it."""
        if self.parent:
            self.parent.children = [it for it in self.parent.children if it is not self]

    def line(self) -> Line[Move]:
        """Undo `of`."""
        return replace(_line(self.children, 0), comment=self.comment)


def _line(choices: list[Node[Move]], nesting: int) -> Line[Move]:
    """Return the line that starts with the first choice, with the others as its variations."""
    if nesting > MAX_NESTING:
        raise BadInput(f"variations lie at most {MAX_NESTING} deep inside each other")
    moves, notes = list[Move](), dict[int, Note[Move]]()
    while choices:
        node, *others = choices
        if others or node.comment or node.glyphs or node._note is not NO_NOTE:
            variations = tuple(_line([it], nesting + 1) for it in others)
            note = replace(
                node._note, comment=node.comment, glyphs=node.glyphs, variations=variations
            )
            notes |= {len(moves): note} if note != NO_NOTE else {}
        moves.append(node.move)
        choices = node.children
    return Line(tuple(moves), notes)


class Study(Generic[Move]):
    """A record that is open for branching, commenting, promoting and deleting."""

    def __init__(self, record: GameRecord[Any, Move]) -> None:
        self._record = record
        self.name = record.event
        self.root = Node.of(record.line)

    def add(self, moves: str | Iterable[str]) -> Node[Move]:
        """Return the node that a line from the start leads to. New moves are checked and added."""
        moves = moves if isinstance(moves, str) else list(moves)
        if not isinstance(moves, str) and (known := self.root.find(moves)):
            return known
        game = self._record.position(0)
        game.extend(moves)
        return self.root.follow(game.moves)

    def record(self) -> GameRecord[Any, Move]:
        """Return the record as it is now. A finished game keeps its result while it is whole."""
        old, line = self._record, self.root.line()
        new = replace(old, line=line, event=self.name)
        if old.result and old.moves and line.moves[: len(old.moves)] == old.moves:
            new.line = line.ended(len(old.moves))
        elif line.moves != old.moves:
            outcome = new.position().outcome()
            new.result = outcome and outcome.result
            while line.moves[: new.given] != old.moves[: new.given]:
                new.given -= 1
        return new
