"""Reports and preparation, against sums made by hand from the games and their reviews."""

import json
from collections import Counter

import pytest

from outflank import BadInput, coach
from outflank.othello import Board, formats
from outflank.othello.champion.book import shipped_book
from outflank.store import Filter
from tests.coach.games import WIPE_OUT, pgn
from tests.othello.games import random_board

MIRRORED = (
    Board(WIPE_OUT)
    .transformed(next(it for it in range(8) if Board("f5").transformed(it) == Board("d3")))
    .transcript()
)


@pytest.fixture
def club(library, add):
    """Ada blunders twice in one position, once in its mirror, and wins a third game as Black."""
    add(pgn("Bob", "Ada Lovelace", date="2020.03.01"))
    add(pgn("Ada Lovelace", "Bob", "f5f6e6f4e3", winner=0, date="2020.04.09"))
    add(pgn("Cy", "Ada Lovelace", MIRRORED, date="2020.03.20"))
    add(pgn("Cy", "Ada Lovelace", "f5d6c3", date="2021.01.01"))  # unfinished
    add(pgn("Cy", "Bob", "f5d6c4", winner=1))
    return library


@pytest.mark.slow
def test_a_report_adds_up_the_reviews_and_finds_what_recurs(club):
    ada, heard = Filter(player="lovelace"), []
    before = coach.report(club, "othello", ada, review=False)
    assert (before.pending, before.total.lost, before.total.games) == ((2, 3, 1), None, 3)

    club.review(1)
    found = coach.report(club, "othello", ada, progress=lambda *count: heard.append(count))
    reviews = club.reviews([1, 2, 3, 4, 5])
    sides = {1: 1, 3: 1, 2: 0}
    lost = {n: sum(it.loss for it in reviews[n].verdicts if it.side == sides[n]) for n in sides}
    assert (heard, sorted(reviews), found.pending) == ([(1, 2), (2, 2)], [1, 2, 3], ())
    assert (found.total.wins, found.total.losses, found.names) == (1, 2, ("Ada Lovelace",))
    assert {it.game: it.lost for it in found.games} == pytest.approx(lost)
    assert [it.game for it in found.games] == [1, 3, 2]
    assert found.total.lost == pytest.approx(sum(lost.values()) / 3, abs=0.001)
    assert [(it.name, it.games) for it in found.periods] == [("2020-03", 2), ("2020-04", 1)]
    blunder = next(it for it in found.positions if it.examples[0].number == 8)
    assert {(it.game, it.move) for it in blunder.examples} == {(1, "e6"), (3, MIRRORED[14:16])}

    assert coach.report(club, "othello").total.games == 0
    club.my_names = ["Lovelace Ada"]
    assert coach.report(club, "othello") == found
    assert coach.report(club, "othello", Filter(side="white"), latest=1).games[0].game == 3


@pytest.mark.slow
def test_phases_go_by_empty_squares_and_given_moves_are_nobodys(library, add):
    game = random_board(3, 12)
    add(pgn("Ada", "Bob", game.transcript(), winner=0, given=36))

    found = coach.report(library, "othello", Filter(player="Ada"))
    own = [it for it in library.reviews([1])[1].verdicts if it.side == 0]
    late = sum(it.loss for it in own if game.at(it.ply).empties <= 20)
    assert 0 < late < found.total.lost
    assert [it.lost for it in found.phases] == pytest.approx([0, found.total.lost - late, late])
    assert [it.name for it in found.openings] == ["A given start"]


def test_the_command_reports_on_files(outflank, tmp_path):
    file = tmp_path / "club.pgn"
    file.write_bytes(
        pgn("Cy", "Bob") + b"\n" + pgn("Bob", "Ada") + b"\n" + pgn("Cy", "Ada", MIRRORED)
    )

    found = json.loads(outflank("othello", "report", file, "--player", "ada", "--json").stdout)
    assert [it["game"] for it in found["games"]] == [2, 3]
    shown = outflank("othello", "report", file, "--player", "ada").stdout
    assert "Won 0, drew 0 and lost 2." in shown
    assert "The same mistake in the same position" in shown


def test_a_report_needs_a_player_and_a_sound_size(library):
    with pytest.raises(BadInput, match="needs a player"):
        coach.report_on([], "othello", Filter())
    with pytest.raises(BadInput, match="1 to 2,000 games, got 0"):
        coach.report(library, "othello", latest=0)
    with pytest.raises(BadInput, match="name the player"):
        coach.prepare(library, "othello", Filter(side="black"))
    with pytest.raises(BadInput, match="unknown side 'red'"):
        coach.prepare(library, "othello", Filter(player="Ada", side="red"))


def test_lines_are_counted_under_any_symmetry(club):
    found = coach.prepare(club, "othello", Filter(player="ada", side="white"))

    [line] = found.lines
    assert ("".join(line.moves), line.tally.games, line.tally.losses) == (WIPE_OUT, 2, 2)
    assert found.games == (3, 1)


def test_a_tournament_players_lines_and_mistakes(library, data):
    file = data / "othello/wthor/WTH_1990.wtb"
    library.import_file(file)
    name = Counter(it.white for it in formats.read(file)).most_common(1)[0][0]
    theirs = [it for it in formats.read(file) if it.white == name]

    found = coach.prepare(library, "othello", Filter(player=name, side="white"))
    assert found.total.games == len(theirs)
    assert len(found.lines) > 3
    for line in found.lines:
        games = [it for it in theirs if it.transcript().startswith("".join(line.moves))]
        assert (line.tally.games, line.tally.wins) == (
            len(games),
            sum(it.score < 0 for it in games),
        )
    for mistake in (it for each in found.mistakes for it in each.examples):
        scores = shipped_book().scores(library.record(mistake.game).position(mistake.ply))
        assert mistake.ply % 2 == 1
        assert round(max(scores.values()) - scores[mistake.move], 2) >= 2
