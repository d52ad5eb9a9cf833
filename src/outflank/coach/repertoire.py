"""Drills from studies: in each position of my side, recall a move that I have written down."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from outflank.coach.exercise import Answer, Exercise, after, only
from outflank.coach.games.adapter import Adapter, adapter
from outflank.core.arguments import described
from outflank.core.errors import BadInput
from outflank.core.record import GameRecord, Node
from outflank.core.search import Control

MOST_MOVES = 10_000
"""In one file."""

_BAD = {2, 4, 6}
"""The glyphs ?, ?? and ?!."""


@dataclass(frozen=True, kw_only=True)
class _Recall(Exercise):
    kind: Adapter = field(repr=False)
    wanted: dict[str, str] = field(repr=False)
    """The comment on each right move, by its key."""

    def _judge(self, moves: list[str], control: Control | None) -> Answer:
        keys = {it: self.kind.move_key(self.position, it) for it in self.position.legal_moves}
        best = tuple(str(move) for move, key in keys.items() if key in self.wanted)
        tried = (move := only(moves)) and self.kind.legal(self.position, move)
        right = str(tried) in best
        verdict = "Right: " if right else f"No, not {tried}. " if tried else ""
        comment = self.wanted[keys[tried]] if right else " ".join(self.wanted.values())
        known = f"{'y' if right else 'Y'}our repertoire has {' or '.join(best)}."
        return Answer(right=right, text=f"{verdict}{known} {comment}".strip(), best=best)


def recalls(studies: Iterable[tuple[int, GameRecord[Any, Any], int]]) -> list[Exercise]:
    """Set each position once, in the order of the lines, given each study's id, record and side.

    A position that is reached twice, by another order of moves or in a mirror, takes either's move.
    """
    found: dict[str, _Recall] = {}
    for study_id, record, side in studies:
        kind = adapter(record.GAME)
        for game, choices in _choices(kind, record, side):
            view = game.view(game.turn)
            if (key := kind.key(view)) not in found:
                found[key] = _Recall(
                    position=view,
                    key=key,
                    task=f"{record.SIDES[side]} to play",
                    text=f"What does “{record.event}” play {after(game.moves)}?",
                    source=study_id,
                    path=tuple(game.moves),
                    kind=kind,
                    wanted={},
                )
            for node in choices:
                move = kind.move_key(view, node.move)
                found[key].wanted[move] = found[key].wanted.get(move) or node.comment
    return [it for it in found.values() if _can_be_failed(it)]


def merged(records: Iterable[Any], kind: type[GameRecord[Any, Any]]) -> list[GameRecord[Any, Any]]:
    """Join the games that start alike into one tree."""
    trees: dict[str, tuple[Any, Node[Any]]] = {}
    moves = 0
    for record in records:
        if not isinstance(record, kind):
            raise BadInput(f"give records of {kind.GAME.title()}, got {described(record)}")
        _, root = trees.setdefault(record.start_text(), (record, Node()))
        for node in Node.of(record.line).walk():
            if (moves := moves + 1) > MOST_MOVES:
                raise BadInput(f"a repertoire has at most {MOST_MOVES:,} moves")
            twin = root.follow(node.moves)
            twin.comment, twin.glyphs = twin.comment or node.comment, twin.glyphs or node.glyphs
    return [kind(first.start, root.line(), event=first.event) for first, root in trees.values()]


def _choices(
    kind: Adapter, record: GameRecord[Any, Any], side: int
) -> Iterator[tuple[Any, list[Node[Any]]]]:
    """Yield each position in which a side has moves. Those marked as bad lead nowhere."""
    waiting = [(record.position(0), Node.of(record.line))]
    while waiting:
        game, node = waiting.pop()
        mine = game.turn == side
        choices = [it for it in node.children if not (mine and _BAD.intersection(it.glyphs))]
        if mine and choices:
            yield game, choices
        waiting += [(kind.after(game, it.move), it) for it in reversed(choices)]


def _can_be_failed(drill: _Recall) -> bool:
    keys = (drill.kind.move_key(drill.position, move) for move in drill.position.legal_moves)
    return any(key not in drill.wanted for key in keys)
