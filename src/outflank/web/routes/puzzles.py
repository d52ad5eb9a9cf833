"""Puzzles and drills of both games. Nothing that is sent with one depends on its answer."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.coach import Answer, Drills, Exercise, puzzles
from outflank.coach.drills import MISSED_WINS, MISTAKES, REPERTOIRE
from outflank.coach.games.adapter import adapter
from outflank.core.errors import BadInput
from outflank.othello import PASS, Board
from outflank.store import Library, StoreError
from outflank.stratego import View
from outflank.web.engines import analyst
from outflank.web.fields import Body, GameName, MoveText, Name, TheLibrary
from outflank.web.games import othello, stratego
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.searches import Search, Streamed
from outflank.web.jobs.warmup import WARMUP

RECENT_TURNS = 6

router = APIRouter(prefix="/{game}/puzzles")

_Position = Annotated[str, Field(max_length=2000)]
_Count = Annotated[int, Field(ge=0, le=10**9)]


class Wanted(Body):
    """A new puzzle: in Othello of so many `empties`, and in Stratego of a `theme`."""

    empties: int | None = None
    theme: Name | None = None


class Next(Body):
    """The next of a deck. `after` is the key of the last one set."""

    deck: Name
    after: Name | None = None


class Which(Body):
    """A puzzle by its `position`, or a drill by its `deck` and `key`."""

    position: _Position | None = None
    deck: Name | None = None
    key: Name = ""


class Attempt(Which):
    """All the moves made so far; with none, the person gives up. A second look does not `count`."""

    moves: list[MoveText] = Field([], max_length=20)
    count: bool = True


class Earlier(Body):
    """A score to add, and the positions of missed wins that have been put right."""

    solved: _Count = 0
    tried: _Count = 0
    streak: _Count = 0
    known: list[_Position] = Field([], max_length=1000)


@router.post("/new")
def new(library: TheLibrary, game: GameName, request: Wanted) -> Streamed:
    """Set a new puzzle."""

    def work(search: Search) -> dict[str, Any] | None:
        kind = request.theme if request.empties is None else request.empties
        found = puzzles.new_puzzle(library, game, kind, search)
        return _describe(found, None) if found else None

    return _when_ready(game, None, work)


@router.post("/next")
def next_drill(library: TheLibrary, game: GameName, request: Next) -> Streamed:
    """Set the next drill of a deck, or answer null if none is due."""

    def work(search: Search) -> dict[str, Any] | None:
        found = Drills(library, game).next(request.deck, after=request.after, control=search)
        return _describe(found, request.deck) if found else None

    return _when_ready(game, request.deck, work)


@router.post("/open")
def reopen(library: TheLibrary, game: GameName, request: Which) -> Streamed:
    """Set a puzzle or a drill again."""

    def work(search: Search) -> dict[str, Any]:
        return _describe(_find(library, game, request, search), request.deck)

    return _when_ready(game, request.deck, work)


@router.post("/answer")
def answer(library: TheLibrary, game: GameName, request: Attempt) -> Streamed:
    """Judge an attempt, and once it is over, count it and give the answer."""

    def work(search: Search) -> dict[str, Any]:
        exercise = _find(library, game, request, search)
        if request.deck == MISTAKES:
            WARMUP.wait(game, analyst(game), search.check)
        judged = exercise.answer(request.moves, search)
        search.check()
        described = _describe_answer(judged)
        if request.count and judged.right is not None:
            try:
                described["due"] = _count(library, game, request.deck, exercise, judged.right)
            except StoreError as error:
                described["unsaved"] = str(error)
        return described | {"score": puzzles.score(library, game)._asdict()}

    return _when_ready(game, request.deck, work)


@router.get("/score")
def score(library: TheLibrary, game: GameName) -> dict[str, int]:
    """Give the running score."""
    return puzzles.score(library, game)._asdict()


@router.post("/score")
def add_to_score(library: TheLibrary, game: GameName, earlier: Earlier) -> dict[str, int]:
    """Put back a score that was reset, or take in what a browser has kept."""
    if not earlier.streak <= earlier.solved <= earlier.tried:
        raise BadInput("a score cannot have more in a row than solved, or more solved than tried")
    if earlier.known and game != "othello":
        raise BadInput("only Othello's missed wins can be given as known")
    WARMUP.wait(game, RULES)
    for key in [adapter(game).key(Board(position)) for position in earlier.known]:
        Drills(library, game).mark_known(MISSED_WINS, key)
    more = puzzles.Score(earlier.solved, earlier.tried, earlier.streak)
    return puzzles.add_to_score(library, game, more)._asdict()


@router.delete("/score", status_code=204)
def reset_score(library: TheLibrary, game: GameName) -> None:
    """Reset it."""
    puzzles.reset_score(library, game)


def _when_ready(game: str, deck: str | None, work: Callable[[Search], object]) -> Streamed:
    """Only Othello's puzzles need an engine to be set. Stratego's have a solver of their own."""
    solves = game == "othello" and deck not in (REPERTOIRE, MISTAKES)

    def waiting(search: Search) -> object:
        WARMUP.wait(game, analyst(game) if solves else RULES, search.check)
        return work(search)

    return Streamed(waiting, reports=None)


def _find(library: Library, game: str, which: Which, search: Search) -> Exercise:
    if which.deck is not None:
        return Drills(library, game).find(which.deck, which.key, search)
    if which.position is None:
        raise BadInput("give a puzzle's position, or a drill's deck and key")
    return adapter(game).puzzle(which.position, search)


def _count(
    library: Library, game: str, deck: str | None, exercise: Exercise, right: bool
) -> float | None:
    """Return when a drill comes back, in seconds since 1970."""
    if deck in (None, MISSED_WINS):
        puzzles.add_to_score(library, game, puzzles.RIGHT if right else puzzles.WRONG)
    if deck is None:
        puzzles.note_tried(library, game, exercise)
        return None
    return Drills(library, game).record(deck, exercise, right).timestamp()


def _describe(exercise: Exercise, deck: str | None) -> dict[str, Any]:
    return {
        "which": {"deck": deck, "key": exercise.key} if deck else {"position": exercise.written},
        "board": _board(exercise.position),
        "task": exercise.task,
        "text": exercise.text,
        "position": exercise.written,
        "source": exercise.source,
        "path": list(map(str, exercise.path)),
    }


def _describe_answer(answer: Answer) -> dict[str, Any]:
    boards = {name: list(map(_board, getattr(answer, name))) for name in ("played", "solution")}
    return vars(answer) | boards


def _board(position: Board | View) -> dict[str, Any]:
    if isinstance(position, Board):
        last = next((move for move in reversed(position.moves) if move is not PASS), None)
        return othello.describe(position) | {"last": last}
    legal: dict[str, list[str]] = {}
    for source, target in position.legal_moves:
        legal.setdefault(str(source), []).append(str(target))
    recent = position.latest_turns(RECENT_TURNS)
    return {
        "turn": str(position.side),
        "pieces": {str(at): stratego.describe_piece(it) for at, it in position.pieces.items()},
        "legal": legal,
        "recent": [stratego.describe_turn(*it) for it in enumerate(recent)],
        "unseen": {str(rank): count for rank, count in position.unseen().items() if count},
    }
