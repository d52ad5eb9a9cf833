"""Drills from studies: in each position of my side, recall a move that I have written down."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from outflank.coach.exercise import Answer, Exercise, only
from outflank.coach.games.adapter import Adapter, adapter
from outflank.core.record import GameRecord, Node
from outflank.core.search import Control

_BAD = {2, 4, 6}
"""The glyphs ?, ?? and ?!."""
_RECALLED_MOVES = 12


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
                    text=f"What does “{record.event}” play {_after(game.moves)}?",
                    source=study_id,
                    path=tuple(game.moves),
                    kind=kind,
                    wanted={},
                )
            for node in choices:
                move = kind.move_key(view, node.move)
                found[key].wanted[move] = found[key].wanted.get(move) or node.comment
    return [it for it in found.values() if _can_be_failed(it)]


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


def _after(moves: tuple[Any, ...]) -> str:
    recent = " ".join(map(str, moves[-_RECALLED_MOVES:]))
    return f"after {'… ' * (len(moves) > _RECALLED_MOVES)}{recent}" if moves else "here"
