"""The study board's trees: any game's to look at, and a study's to change."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from outflank.core.record import Study
from outflank.core.record.tree import joined
from outflank.web.access import guests, shown_game
from outflank.web.fields import LARGEST_INTEGER, Body, Id, MoveText, Name, TheLibrary, TheStore
from outflank.web.study import describe_tree, open_for_study, read_position

MAX_COMMENT = 20_000
MAX_LINE = 10_000

router = APIRouter()


class Edit(Body):
    """One change to the node that `moves` lead to from the start.

    It holds only what its sender changed, so edits from two tabs add up, and sending one twice
    does no harm.
    """

    do: Literal["add", "comment", "mark", "promote", "delete", "rename"]
    moves: list[MoveText] = Field([], max_length=MAX_LINE)
    text: Annotated[str, Field(max_length=MAX_COMMENT)] = ""
    """The comment, or the study's name."""
    was: str = ""
    """The comment that `text` replaces. Whatever else has been written there since is kept."""
    glyphs: list[Annotated[int, Field(ge=0, le=255)]] = Field([], max_length=20)

    def apply(self, study: Study[Any]) -> None:
        if self.do == "rename":
            study.name = self.text
        elif self.do == "delete":
            if doomed := study.root.find(self.moves):
                doomed.delete()
        else:
            node = study.add(self.moves)
            if self.do == "comment":
                node.comment = joined(node.comment.removesuffix(self.was).rstrip(), self.text)
            elif self.do == "mark":
                node.glyphs = tuple(self.glyphs)
            elif self.do == "promote":
                node.promote()


class Edits(Body):
    edits: list[Edit] = Field([], max_length=10_000)


class NewStudy(Edits):
    """A copy of the library's game `of`, or else a study of `game` that starts at `position`."""

    name: Name
    game: Name = "othello"
    position: Annotated[str, Field(max_length=2000)] = ""
    of: Annotated[int, Field(ge=0, le=LARGEST_INTEGER)] | None = None


@router.get("/games/{game_id}/tree")
@guests(shown_game)
def tree(store: TheStore, game_id: Id, positions: bool = False) -> dict[str, Any]:
    """Give a game or a study with its variations and comments, and if asked every position."""
    return describe_tree(open_for_study(store, game_id), positions=positions)


@router.post("/studies", status_code=201)
def add_study(store: TheStore, library: TheLibrary, new: NewStudy) -> dict[str, Any]:
    """Save a study with its first edits, and give its tree."""
    if new.of is None:
        study = Study(read_position(new.game, new.position))
    else:
        study = Study(open_for_study(store, new.of).record)
    study.name = new.name
    for edit in new.edits:
        edit.apply(study)
    return describe_tree(store.load(library.add_study(study.record(), study.name)))


@router.post("/studies/{game_id}/edits")
def edit_study(store: TheStore, library: TheLibrary, game_id: Id, sent: Edits) -> dict[str, Any]:
    """Make all of some edits or none, and give the tree as it then is."""
    open_for_study(store, game_id)
    with library.edit_study(game_id) as study:
        for edit in sent.edits:
            edit.apply(study)
    return describe_tree(store.load(game_id))
