"""Studies from Python: the tree's edits, and that a study counts as nobody's game."""

import random

import pytest

from outflank.core.errors import BadInput, IllegalMove
from outflank.core.record import Node, Reason, Result
from outflank.core.review import Quality
from outflank.othello import Board, formats
from outflank.store import Conflict, Filter, Library

RESIGNED = Result(0, Reason.RESIGNED)


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "games.sqlite")


def game():
    return formats.Record.from_board(Board("f5d6c3"), black="Ada", result=RESIGNED, given=2)


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_match_a_list_of_lines(library, seed):
    rng, study_id = random.Random(seed), library.add_study(formats.Record(), "Random")
    comments = {(): ""}  # by line, with the variations of each position in order
    for step in range(25):
        line, kind = rng.choice(list(comments)), rng.choice("aaaaacpd")
        with library.edit_study(study_id) as study:
            if kind == "a":
                line += (rng.choice(Board("".join(line)).legal_moves),)
                comments.setdefault(line, "")
                study.add("".join(line))
            elif kind == "c":
                study.add(line).comment = comments[line] = f"step {step}"
            elif kind == "p":
                study.add(line).promote()
                comments = {line: ""} | comments
            elif line:
                study.add(line).delete()
                comments = {at: it for at, it in comments.items() if at[: len(line)] != line}

    nodes = list(Node.of(library.record(study_id).line).walk())
    assert {node.moves: node.comment for node in nodes} == comments
    for node in nodes:
        following = [line for line in comments if line and line[:-1] == node.moves]
        assert [child.moves for child in node.children] == following


def test_a_result_lasts_while_the_game_is_the_main_line(library):
    study_id = library.add_study(game(), "After the resignation")
    with library.edit_study(study_id) as study:
        study.add("f5d6c3d3c4")
    record = library.record(study_id)
    assert (record.transcript(), record.result) == ("f5d6c3", RESIGNED)

    with library.edit_study(study_id) as study:
        assert study.root.find(["f5", "d6", "c3", "d3", "c4"])
        study.add("f5f6").promote()
    record = library.record(study_id)
    assert (record.transcript(), record.result, record.given) == ("f5f6", None, 1)


def test_a_study_is_listed_but_is_nobodys_game(library, tmp_path):
    study_id = library.add_study(game(), "Mine")
    assert library.count() == library.count(Filter(player="Ada")) == 0
    assert library.count(Filter(player="Ada", result="win", studies=None)) == 0
    assert library.explore(Board()).total.games == 0
    [listed] = library.games(Filter(mine=True, studies=None))
    assert (listed.id, listed.event, listed.words) == (study_id, "Mine", "Study")

    library.export(tmp_path / "study.pgn", filter=Filter(studies=True))
    assert library.import_file(tmp_path / "study.pgn").added == 1


@pytest.mark.slow
def test_a_review_of_a_study_is_kept_until_its_main_line_changes(library):
    study_id = library.add_study(game(), "Reviewed")
    library.review(study_id, Quality.QUICK)
    for change, kept in (("f5f6", True), ("f5f6", False)):
        with library.edit_study(study_id) as study:
            node = study.add(change)
            if not kept:
                node.promote()
        assert (study_id in library.reviews([study_id])) is kept


def test_a_refused_or_overtaken_edit_changes_nothing(library):
    study_id = library.add_study(game(), "Contested")
    with pytest.raises(IllegalMove, match="move 2"), library.edit_study(study_id) as study:
        study.add("f5a1")
    with pytest.raises(Conflict), library.edit_study(study_id) as study:
        study.root.comment = str(library.edit(study_id, event="First"))
    with pytest.raises(BadInput, match="at most 200"), library.edit_study(study_id) as study:
        study.name = "long" * 100

    record = library.record(study_id)
    assert (record.event, record.line) == ("First", game().line)
