"""Stratego's first lesson. The page sends all of the learner's moves, and nothing is saved."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.store import SavedGame, Seat, Session
from outflank.stratego import Game
from outflank.stratego.formats import Record
from outflank.stratego.study.lesson import MOST_MOVES, STEPS, Step, attempt
from outflank.web.fields import Body, MoveText
from outflank.web.games.stratego import ADAPTER
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.warmup import WARMUP

_SEATS = Seat("Red"), Seat("Blue", "script")

router = APIRouter(prefix="/stratego/lesson")


class Tried(Body):
    step: Annotated[int, Field(ge=1, le=len(STEPS))]
    moves: Annotated[tuple[MoveText, ...], Field(max_length=MOST_MOVES)] = ()


@router.get("")
def steps() -> list[dict[str, str]]:
    """List the steps, each with its task."""
    return [{"title": step.title, "task": step.task} for step in STEPS]


@router.post("")
def play(tried: Tried) -> dict[str, Any]:
    """Play moves in a step. `frames` are the boards from the last of those moves on."""
    WARMUP.wait("stratego", RULES)
    step = STEPS[tried.step - 1]
    game, solved, verdict, hint, prompt = attempt(step, tried.moves)

    first = max(0, 2 * len(tried.moves) - 1)
    frames = [_frame(step, game.at(ply)) for ply in range(first, game.ply + 1)]
    return {"frames": frames, "solved": solved, "verdict": verdict, "hint": hint, "prompt": prompt}


def _frame(step: Step, game: Game) -> dict[str, Any]:
    """Draw the board as in any game against a bot, with the goal pointed out."""
    board = ADAPTER.draw(SavedGame(Record.of(game), session=Session(_SEATS, game.ply)), game)
    goal = None if step.choice else step.goal_in(game)
    return {
        "pieces": board["pieces"],
        "legal": board["legal"],
        "last": board["recent"][-1] if game.ply else None,
        "watched": None if goal is None else str(goal),
    }
