"""How the decks of drills stand, and which studies are drilled. `puzzles` sets the drills."""

from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from outflank.coach import Drills
from outflank.coach.drills import MISTAKES, REPERTOIRE
from outflank.core.errors import BadInput
from outflank.core.game import game_spec
from outflank.web.fields import LARGEST_INTEGER, Body, GameName, Id, Name, TheLibrary
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.reviews import REVIEWS
from outflank.web.jobs.warmup import WARMUP

router = APIRouter(prefix="/{game}/drills")


class Standing(Body):
    """Whether to go on reviewing my latest games in the background, or to pause."""

    review: bool = True


class NewRepertoire(Body):
    """A `study`, or else the `text` of a file, which becomes a study."""

    side: Name
    study: Annotated[int, Field(ge=0, le=LARGEST_INTEGER)] | None = None
    text: str | None = None


@router.post("")
def standing(library: TheLibrary, game: GameName, request: Standing) -> dict[str, Any]:
    """Count the drills of each deck. Ask again while any games are `pending`."""
    WARMUP.wait(game, RULES)
    drills = Drills(library, game)
    pending = drills.unreviewed()
    return {
        "decks": {deck: asdict(drills.counts(deck)) for deck in (MISTAKES, REPERTOIRE)},
        "repertoires": [it._asdict() for it in drills.repertoires()],
        "pending": pending,
        "failure": REVIEWS.replace(library, game, pending if request.review else ()),
    }


@router.post("/repertoires", status_code=204)
def add_repertoire(library: TheLibrary, game: GameName, request: NewRepertoire) -> None:
    """Drill one side's moves in a study."""
    WARMUP.wait(game, RULES)
    drills = Drills(library, game)
    if request.study is not None:
        drills.add_repertoire(request.study, request.side)
    elif request.text is not None:
        records = game_spec(game).formats.parse(request.text, warn=lambda message: None)
        drills.import_repertoire(records, request.side)
    else:
        raise BadInput("give a study, or the text of a file")


@router.delete("/repertoires/{study}/{side}", status_code=204)
def remove_repertoire(library: TheLibrary, game: GameName, study: Id, side: Name) -> None:
    """Stop drilling it. The study stays."""
    Drills(library, game).remove_repertoire(study, side)
