"""The public files read with their published counts, and survive every format that holds them."""

import shutil
from collections import Counter

import pytest

from outflank.othello import PASS, WHITE, formats


@pytest.fixture
def read(data):
    return lambda name, **options: list(formats.read(data / "othello" / name, **options))


def test_the_wthor_archive_has_its_published_counts(data):
    counts = Counter()
    for path in (data / "othello/wthor").glob("WTH_*.wtb"):
        for game in formats.read(path):
            counts["games"] += 1
            counts["moves"] += len(game.squares)
            counts["passes"] += game.moves.count(PASS)
            counts["games with a pass"] += PASS in game.moves
            counts["black" if game.score > 0 else "white" if game.score < 0 else "drawn"] += 1

    assert counts == {
        "games": 129_259,
        "moves": 7_735_397,
        "passes": 145_469,
        "games with a pass": 74_954,
        "black": 58_666,
        "white": 63_089,
        "drawn": 7_504,
    }


@pytest.mark.parametrize(
    ("pgn", "year"), [("WTH_1977.pgn", 1977), ("WTHOR-1977.pgn", 1977), ("WTH_1985.pgn", 1985)]
)
def test_pgn_exports_match_the_archive_game_for_game(read, pgn, year):
    def essence(games):
        return [(game.moves, game.score, game.date) for game in games]

    assert essence(read(f"pgn/{pgn}")) == essence(read(f"wthor/WTH_{year}.wtb"))


def test_wthor_names_come_from_the_files_beside_it(read):
    game = read("wthor/WTH_1977.wtb")[0]

    assert (game.black, game.white, game.score) == ("Inoue Hiroshi", "Heiberg Thomas", 4)
    assert game.tags == {"Theory": "+18 at 24 empties"}
    assert [game.score for game in read("wthor/zero-size-byte.WTB")] == [-2]


def test_wthor_is_rewritten_with_the_same_scores_and_moves_byte_for_byte(data, read, tmp_path):
    formats.write(read("wthor/WTH_1985.wtb"), tmp_path / "copy.wtb")

    def without_indexes(path):
        raw = path.read_bytes()
        return raw[4:16], [raw[at + 6 : at + 68] for at in range(16, len(raw), 68)]

    original = data / "othello/wthor/WTH_1985.wtb"
    assert without_indexes(tmp_path / "copy.wtb") == without_indexes(original)
    assert list(formats.read(tmp_path / "copy.wtb")) == read("wthor/WTH_1985.wtb")


@pytest.mark.parametrize(
    ("name", "positions", "white", "scores"),
    [
        ("fforum-1-19", 19, 5, 145),
        ("fforum-20-39", 20, 7, 182),
        ("fforum-40-59", 20, 8, 211),
        ("fforum-60-79", 20, 8, 219),
        ("hard-20", 276, 0, 2525),
        ("hard-30", 289, 0, 3265),
    ],
)
def test_obf_problems(read, name, positions, white, scores):
    problems = read(f"endgames/{name}.obf")

    assert len(problems) == positions
    assert sum(each.start.turn is WHITE for each in problems) == white
    assert sum(len(each.move_scores) for each in problems) == scores
    assert list(formats.parse(formats.dumps(problems, "obf"))) == problems


def test_ggf_sgf_playok_and_xot(read):
    ntest = read("ggf/ntest-TestGames.ggf")
    assert [game.score for game in ntest] == [0] * 6 + [2] + [0] * 5
    assert sum(game.moves.count(PASS) for game in ntest) == 5
    assert [game.score for game in read("ggf/novello-matches.ggf")] == [6, 0, 0]

    notes = []
    komi, drawn = read("ggf/nboard-test2.ggf", warn=notes.append)
    assert (len(komi.squares), komi.board().discs, komi.score, drawn.score) == (
        44,
        (19, 45),
        -26,
        0,
    )
    assert "game 1 (line 1): outflank does not play on a 4×4 board" in notes[0]

    for name in ("ggf/edax-output.ggf", "sgf/edax-output.sgf"):
        [game] = read(name)
        assert (game.transcript(), game.score) == ("f5d6c3d3c4", None)

    [game] = read("pgn/playok.pgn")
    assert (len(game.squares), game.moves.count(PASS), game.score) == (60, 2, 30)
    assert Counter(len(game.moves) for game in read("xot/xot-large.txt")) == {8: 10_784}


@pytest.mark.parametrize("format", ["pgn", "ggf", "sgf"])
def test_every_game_file_round_trips(data, read, format):
    def essence(games):
        return [(g.start, g.moves, g.score, g.black, g.white, g.event, g.date) for g in games]

    for path in [*(data / "othello").glob("[gps]g[fn]/*"), "wthor/WTH_1981.wtb"]:
        games = read(path, warn=lambda _: None)
        assert essence(formats.parse(formats.dumps(games, format, warn=lambda _: None))) == essence(
            games
        ), path


@pytest.mark.parametrize(
    "name",
    [
        "pgn/playok.pgn",
        "pgn/WTH_1985.pgn",
        "sgf/edax-output.sgf",
        "ggf/novello-matches.ggf",
        "wthor/WTH_1981.wtb",
    ],
)
def test_a_file_converts_onto_itself_and_stays_the_same(data, tmp_path, name):
    path = shutil.copyfile(data / "othello" / name, tmp_path / name.replace("/", "-"))
    before = list(formats.read(path, warn=pytest.fail))

    formats.write(formats.read(path), path, warn=pytest.fail)

    assert list(formats.read(path)) == before
