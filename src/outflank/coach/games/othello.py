"""Othello, as the coach sees it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from outflank.coach.exercise import Answer, Exercise, only
from outflank.coach.games.adapter import Adapter, Level
from outflank.core.errors import BadInput
from outflank.core.review import Verdict
from outflank.core.search import Choice, Control, Limit
from outflank.othello import Board, Color, Move, openings, puzzles
from outflank.othello.review import SOLVE, champion
from outflank.othello.roster import ROSTER
from outflank.othello.rules import canonical

_FULL_STRENGTH = 10
_MIDGAME_FROM, _ENDGAME_FROM = 40, 20
"""Empty squares."""
_JUDGING = Limit(depth=14, nodes=8_000_000)
_CLOSE = 2
"""Discs."""
_CORNERS = {"a1", "h1", "a8", "h8"}
_X_SQUARES = {"b2": "a1", "g2": "h1", "b7": "a8", "g7": "h8"}
_C_SQUARES = {"b1": "a1", "g1": "h1", "b8": "a8", "g8": "h8"}
_C_SQUARES |= {"a2": "a1", "h2": "h1", "a7": "a8", "h7": "h8"}


@dataclass(frozen=True, kw_only=True)
class _Puzzle(Exercise):
    puzzle: puzzles.Puzzle = field(repr=False)

    def _judge(self, moves: list[str], control: Control | None) -> Answer:
        best = self.puzzle.choices[0]
        tried = (move := only(moves)) and self.puzzle.result_of(move)
        verdict = "Right: " if tried is best else f"No: {_result(tried)}. " if tried else ""
        return Answer(
            right=tried is best,
            text=f"{verdict}{_result(best)}.",
            best=(best.move,),
            line=best.pv,
            scores={choice.move: choice.score or 0 for choice in self.puzzle.choices},
        )


def exercise(puzzle: puzzles.Puzzle) -> Exercise:
    """Set a puzzle."""
    board = puzzle.board
    return _Puzzle(
        position=board,
        key=ADAPTER.key(board),
        task=f"{board.turn.name.title()} to play and win",
        text=f"Only one move wins, with {board.empties} squares empty.",
        written=board.position(),
        puzzle=puzzle,
    )


class Othello(Adapter):
    levels = (
        *(Level(f"champion:level={it}", f"Champion, level {it}") for it in range(1, 10)),
        Level("champion", "Champion at full strength"),
    )
    first_level = 2
    unit, scale = "discs", 1
    openings_title = "Opening"

    def level_of(self, spec: str) -> int | None:
        kind, options = ROSTER.parse(spec)
        return options.get("level", _FULL_STRENGTH) - 1 if kind.name == "champion" else None

    def key(self, view: Board) -> str:
        return "{:016x}{:016x}".format(*canonical(*view.bitboards)[:2])

    def move_key(self, view: Board, move: Move) -> str:
        return self.key(self.after(view, move))

    def legal(self, view: Board, move: str) -> Move:
        return self.after(view, move).moves[-1]

    def after(self, game: Board, move: str) -> Board:
        after = game.copy()
        after.push(move)
        return after

    def is_set_up(self, record: Any) -> bool:
        return bool(record.start_text())

    def phases(self, game: Board) -> list[int]:
        empties = (game.at(ply).empties for ply in range(len(game.moves)))
        return [(it <= _MIDGAME_FROM) + (it <= _ENDGAME_FROM) for it in empties]

    def opening(self, record: Any, side: int) -> str:
        if record.given or self.is_set_up(record):
            return "A given start"
        return openings.name_of(record) or "Unnamed"

    def habit(self, view: Board, verdict: Verdict[Move]) -> str | None:
        move, best = verdict.move, verdict.best
        played, better = self.after(view, move), self.after(view, best)

        def spoils(beside: dict[str, str]) -> bool:
            return move in beside and view[beside[move]] is None and best not in beside

        differences = {
            "Passing up a corner": best in _CORNERS and move not in _CORNERS,
            "Taking a corner too soon": move in _CORNERS and best not in _CORNERS,
            "Playing an X-square": spoils(_X_SQUARES),
            "Letting the opponent reach a corner": _corners(played) > _corners(better),
            "Playing a C-square": spoils(_C_SQUARES),
            "Giving the opponent more moves": len(played.legal_moves) > len(better.legal_moves) + 1,
            "Flipping too many discs": played.discs[view.turn] > better.discs[view.turn] + 1,
            "Going to the edge": _on_edge(move) and not _on_edge(best),
            "Passing up an edge move": _on_edge(best) and not _on_edge(move),
        }
        return next((name for name, holds in differences.items() if holds), None)

    def scores(self, view: Board, move: Move, control: Control | None) -> dict[Move, float]:
        limit = SOLVE if view.empties <= _ENDGAME_FROM else _JUDGING
        with champion(threads=1) as judge:
            return {it.move: round(it.score or 0, 1) for it in judge.rank(view, limit, control)}

    def is_as_good(self, score: float, best: float) -> bool:
        return best - score < _CLOSE or (best - score == _CLOSE and score * best > 0)

    def puzzle(self, position: str, control: Control | None = None) -> Exercise:
        if (found := puzzles.as_puzzle(Board(position), control=control)) is None:
            raise BadInput("this position is no puzzle: it does not have exactly one winning move")
        return exercise(found)

    def new_puzzle(
        self, kind: int | str | None, tried: Container[str], control: Control | None
    ) -> Exercise | None:
        empties: Any = puzzles.USUAL_EMPTIES if kind is None else kind
        made = map(exercise, puzzles.generate(empties, control=control))
        return next((it for it in made if it.key not in tried), None)

    def missed_wins(
        self, record: Any, plies: Sequence[int], control: Control | None
    ) -> Iterator[Exercise]:
        game, sides = record.position(), {Color(record.mover(ply)) for ply in plies}
        mine = {game.at(ply).position(): ply for ply in plies}
        for puzzle, _ in puzzles.from_mistakes(game, sides, control=control):
            if (ply := mine.get(puzzle.board.position())) is not None:
                yield replace(exercise(puzzle), path=record.moves[:ply])


ADAPTER = Othello()


def _result(choice: Choice[Move]) -> str:
    margin = round(choice.score or 0)
    result = f"{'wins' if margin > 0 else 'loses'} by {abs(margin)}" if margin else "only draws"
    return f"{choice.move} {result}"


def _corners(board: Board) -> int:
    return len(_CORNERS.intersection(board.legal_moves))


def _on_edge(move: Move) -> bool:
    return move[0] in "ah" or move[1] in "18"
