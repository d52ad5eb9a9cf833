"""Stratego, as the coach sees it. Every exercise is made from the view of the side to move."""

import random
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from outflank.coach.exercise import Answer, Exercise
from outflank.coach.games.adapter import Adapter, Level
from outflank.core.digests import digest
from outflank.core.errors import BadInput
from outflank.core.review import Verdict
from outflank.core.search import Control
from outflank.stratego import Diagram, Game, Move, Rank, Side, Square, View, puzzles
from outflank.stratego.roster import ROSTER
from outflank.stratego.rules import APART

_MIDGAME_FROM, _ENDGAME_FROM = 0.8, 0.4
"""The share that is left of the pieces that move."""
_CLOSE = 0.03
"""Of a win."""

_proved = lru_cache(puzzles.as_puzzle)
"""Each move of an attempt asks for its puzzle again."""


@dataclass(frozen=True, kw_only=True)
class _Puzzle(Exercise):
    puzzle: puzzles.Puzzle = field(repr=False)

    def _judge(self, moves: list[str], control: Control | None) -> Answer:
        puzzle = self.puzzle
        played, right = puzzle.attempt(moves)
        if moves and right is None:
            return Answer(right=None, played=played)
        verdict = "Right: " if right else ""
        if right is False:
            verdict = f"No: {Move.parse(moves[-1])} does not force the win in time. "
        themes = ", ".join(puzzles.THEMES[theme] for theme in puzzle.themes)
        solution = puzzle.solution()
        return Answer(
            right=bool(right),
            text=f"{verdict}{puzzle.answer} wins in {puzzle.moves} ({themes}).",
            best=(str(puzzle.answer),),
            line=tuple(str(view.moves[-1]) for view in solution),
            played=played,
            solution=solution,
        )


def exercise(puzzle: puzzles.Puzzle) -> Exercise:
    """Set a puzzle."""
    view = puzzle.view
    unseen = [rank.title for rank, count in view.unseen().items() for _ in range(count)]
    hidden = f", however the hidden ranks lie: {', '.join(unseen)}" if unseen else ""
    return _Puzzle(
        position=view,
        key=ADAPTER.key(view),
        task=f"{view.side.name.title()} to play and win in {puzzle.moves}",
        text=f"Only one move wins by force{hidden}.",
        written=puzzle.position,
        puzzle=puzzle,
    )


class Stratego(Adapter):
    levels = tuple(Level(name, name.title()) for name in ("easy", "medium", "hard", "master"))
    first_level = 0
    unit, scale = "points", 100
    openings_title = "Setup"

    def level_of(self, spec: str) -> int | None:
        name = ROSTER.parse(spec)[0].name
        return next((at for at, level in enumerate(self.levels) if level.spec == name), None)

    def key(self, view: View) -> str:
        return digest(str(Diagram.of(view)))[:32]

    def move_key(self, view: View, move: Move) -> str:
        return str(move)

    def legal(self, view: View, move: str) -> Move:
        if (parsed := Move.parse(move)) not in view.legal_moves:
            view.copy().push(move)  # says why
        return parsed

    def after(self, game: Game, move: Move) -> Game:
        after = game.copy()
        after.replay([move.code])
        return after

    def can_review(self, record: Any) -> bool:
        return record.playable

    def is_set_up(self, record: Any) -> bool:
        return not record.setups

    def phases(self, game: Game) -> list[int]:
        start = game.at(0)
        left = sum(piece.rank is None or piece.rank.movable for piece in start.pieces.values())
        whole = left + sum(rank.movable for side in Side for rank in start.captured(side))
        phases = []
        for turn in game.history:
            phases.append((left < _MIDGAME_FROM * whole) + (left < _ENDGAME_FROM * whole))
            if battle := turn.battle:
                left -= not battle.attacker_survives
                left -= battle.defender.movable and not battle.defender_survives
        return phases

    def opening(self, record: Any, side: int) -> str:
        if self.is_set_up(record):
            return "A given start"
        setup = record.setups[side]
        place = setup.codes.index(Rank.FLAG)
        where = "on the back row" if place < 10 else "further forward"
        return f"{setup.army.title()}, Flag {'in a corner' if place in (0, 9) else where}"

    def habit(self, view: View, verdict: Verdict[Move]) -> str | None:
        move, best = verdict.move, verdict.best
        enemies = [at for at, piece in view.pieces.items() if piece.side is not view.side]

        def faces_enemy(square: Square) -> bool:
            return any(APART[square, enemy] == 1 for enemy in enemies)

        if attacked := view[move.target]:
            return f"Attacking {'an unknown' if attacked.rank is None else 'a known'} piece"
        if view[best.target]:
            return "Passing up an attack"
        if faces_enemy(move.target) and not faces_enemy(best.target):
            return "Stepping next to an enemy"
        if best.source != move.source and faces_enemy(best.source):
            return "Leaving a piece next to an enemy"
        return None

    def scores(self, view: View, move: Move, control: Control | None) -> dict[Move, float]:
        raise BadInput("a game of Stratego cannot be reviewed")

    def is_as_good(self, score: float, best: float) -> bool:
        return best - score <= _CLOSE

    def puzzle(self, position: str, control: Control | None = None) -> Exercise:
        if (found := _proved(position)) is None:
            raise BadInput("this position is no puzzle: no single move is proved to win it")
        return exercise(found)

    def new_puzzle(
        self, kind: int | str | None, tried: Container[str], control: Control | None
    ) -> Exercise:
        # Races far outnumber the rest, so the theme is drawn first.
        themes = random.sample(list(puzzles.THEMES), len(puzzles.THEMES))
        groups = [puzzles.shipped(theme) for theme in (themes if kind is None else [str(kind)])]
        shuffled = [puzzle for group in groups for puzzle in random.sample(group, len(group))]
        return exercise(
            next((it for it in shuffled if self.key(it.view) not in tried), shuffled[0])
        )

    def missed_wins(
        self, record: Any, plies: Sequence[int], control: Control | None
    ) -> Iterator[Exercise]:
        sides = {Side(record.mover(ply)) for ply in plies}
        for puzzle, ply in puzzles.from_mistakes(record.position(), sides, control):
            if ply in plies:
                yield replace(exercise(puzzle), path=record.moves[:ply])


ADAPTER = Stratego()
