"""Whatever a request holds, it gets a result or a clear refusal."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outflank import othello
from outflank.othello import formats as othello_formats
from outflank.stratego import formats as stratego_formats
from tests.web.armies import LINE, random_game
from tests.web.positions import BLACK_MUST_PASS, WIPE_OUT

ODD = [None, True, -1, 0, 1, 2, 2**63, 10**30, 0.5, float("nan"), "", " ", "\0", "\ud800", [], {}]
JUNK = st.sampled_from(ODD) | st.text(max_size=12)


def mostly(*sound):
    """Values that get past the first checks, now and then replaced by anything."""
    return st.one_of(*[st.sampled_from(sound)] * 3, JUNK)


SPEC = mostly(
    None, "random", "greedy", "easy", "minimax:depth=-1", "greedy:discs=nan", "mcts:", ":"
)
SEAT = st.fixed_dictionaries({"player": SPEC}, optional={"time": mostly(0.001, 1e-300)})
SEATS = st.tuples(SEAT, SEAT) | JUNK
MOVE = mostly("f5", "d6", "pass", "a4-a5", "b4-b7", "a1-j10", "k0", "c4-c5")
POSITION = mostly("", "f5", WIPE_OUT, BLACK_MUST_PASS, "X" * 64, "-" * 64, "XO" * 32 + " O;f5")
SETUP = mostly(LINE, LINE.lower(), "F" * 40, "." * 40)
DIAGRAM = "bFb?......../" + "........../" * 8 + "rFr2........ red unknown=b3"
PIECES = mostly(
    "", "duel", LINE, f"{LINE.replace(' ', '')} " * 2 + ";ucc;a4-a5", DIAGRAM, ";x", ";;a1-a2"
)
EDIT = st.fixed_dictionaries(
    {"do": mostly("add", "comment", "mark", "promote", "delete", "rename")},
    optional={"moves": st.lists(MOVE, max_size=2), "text": JUNK, "glyphs": mostly([1], [999])},
)
ENDING = st.builds(
    "bFb?......../{}rFr3........ red{};{};{}".format,
    st.just("........../" * 8),
    mostly("", " unknown=b9", " unknown=bB"),
    mostly("", "ucc"),
    MOVE | st.just("b1-b2"),
)
FIELDS = {
    "studies": {
        "name": mostly("A study"),
        "game": mostly("othello", "stratego"),
        "position": POSITION | PIECES,
        "edits": st.lists(EDIT, max_size=2),
    },
    "stratego/study/position": {"position": PIECES},
    "stratego/study/games": {"position": PIECES, "seats": SEATS, "redeal": mostly(True, False)},
    "othello/position": {"position": POSITION, "moves": st.lists(MOVE, max_size=3)},
    "othello/games": {"position": POSITION, "seats": SEATS, "random_opening": mostly(False, True)},
    "othello/compare": {"position": POSITION, "depth": mostly(1, 2)},
    "stratego/games": {"seats": SEATS, "army": mostly("classic", "duel"), "setup": SETUP},
    "stratego/check": {"line": SETUP, "side": mostly("red", "blue")},
    "stratego/lesson": {"step": mostly(1, 3, 7, 8), "moves": st.lists(MOVE, max_size=3)},
    "stratego/setups": {"name": JUNK, "line": SETUP},
    "othello/explorer": {"position": POSITION, "moves": st.lists(MOVE, max_size=3)},
    "reviews/othello": {"position": JUNK | st.sampled_from(["", "f5", "f5f5"])},
    "reviews/stratego": {"position": PIECES},
    "othello/puzzles/new": {"empties": mostly(4, 21)},
    "othello/puzzles/answer": {"position": POSITION, "moves": st.lists(MOVE, max_size=2)},
    "othello/puzzles/score": {"tried": mostly(0), "known": st.lists(POSITION, max_size=1)},
    "stratego/puzzles/open": {"position": ENDING, "deck": mostly(None, None, "repertoire")},
    "othello/drills/repertoires": {"side": mostly("black", "red"), "text": POSITION},
    "learn/growth": {"position": JUNK | st.sampled_from([WIPE_OUT, "XO" * 31 + "-- X"])},
}
COMMANDS = {
    "moves": {"move": MOVE},
    "seek": {"ply": mostly(0, 1, 99)},
    "seats": {"seats": SEATS},
    "hint": {"player": SPEC.filter(bool), "time": mostly(0.001)},
    "reply": {},
    "resign": {},
}
NAME_FILES = "players", "tournaments"
QUERIES = [
    *("games?game={}", "games?limit={}", "games?offset={}", "games/{}", "players/{}"),
    *("games/{id}?ply={}", "games/{id}/export/{}", "games/{}/formats"),
    *("games/{}/tree", "games/{}/review", "games/{id}/tree?positions={}", "games?studies={}"),
    *(
        "othello/games/{}/sheet.svg",
        "stratego/games/{id}/read?ply={}",
        "stratego/formation?army={}",
    ),
]


def check(answer):
    """Return whether the request was accepted."""
    assert answer.status_code < 500, answer.text
    if answer.headers["content-type"] == "application/x-ndjson":
        last = json.loads(answer.text.splitlines()[-1])
        assert "result" in last or last["status"] < 500, last
        return "result" in last
    if not answer.is_success:
        assert 0 < len(answer.json()["error"]) < 400
    return answer.is_success


def post(api, path, body):
    return api.post(path, content=json.dumps(body), headers={"Content-Type": "application/json"})


@pytest.mark.parametrize("path", FIELDS)
@settings(max_examples=50)
@given(data=st.data())
def test_any_body(api, path, data):
    check(post(api, path, data.draw(st.fixed_dictionaries(FIELDS[path]))))


@pytest.mark.parametrize("game", ["othello", "stratego"])
@settings(max_examples=25)
@given(data=st.data())
def test_any_series_of_commands_leaves_a_game_whole(api, game, data):
    state = api.new_game(game, None, "random")
    for _ in range(4):
        action = data.draw(st.sampled_from(list(COMMANDS)))
        body = data.draw(st.fixed_dictionaries(COMMANDS[action])) | {"revision": state["revision"]}
        accepted = check(post(api, f"games/{state['id']}/{action}", body))
        before, state = state, api.ok(f"games/{state['id']}")
        assert accepted or state == before


@pytest.mark.parametrize("game", ["othello", "stratego"])
def test_any_query(api, game):
    game_id = api.new_game(game, None, "random")["id"]

    for path in QUERIES:
        for value in (-1, 0, 7, 2**63, game_id, "x" * 500, "\0", "é😀", "OTHELLO"):
            check(api.get(path.format(quote(str(value)), id=game_id)))


@pytest.fixture(scope="module")
def files():
    """One sound file in each format."""
    records = {
        othello_formats: othello_formats.Record.from_board(othello.Board(WIPE_OUT), black="Ada"),
        stratego_formats: stratego_formats.Record.from_game(random_game(1, 30), red="Ada"),
    }
    return [
        it.dumps([record], name, warn=print)
        for it, record in records.items()
        for name in it.CATALOGUE.formats
    ]


@settings(max_examples=120)
@given(data=st.data())
def test_any_damage_to_an_imported_file(api, files, data):
    content = data.draw(st.sampled_from(files))
    at = data.draw(st.integers(0, len(content)))
    damaged = (
        content[:at]
        + data.draw(st.binary(max_size=4))
        + content[at + data.draw(st.integers(0, 40)) :]
    )

    if check(answer := api.post("import", content=damaged)) and answer.json()["games"]:
        api.ok("games/" + answer.json()["first"].split("/")[1])
    lengths = data.draw(
        st.fixed_dictionaries({}, optional=dict.fromkeys(NAME_FILES, mostly(0, 20)))
    )
    query = "".join(f"&{key}={quote(ascii(value))}" for key, value in lengths.items())
    check(api.post(f"import?name=a{query}", content=damaged))
    for batch in api.ok("batches"):
        assert api.delete(f"batches/{batch['id']}").is_success


@pytest.mark.parametrize("game", ["othello", "stratego"])
def test_any_id(api, game):
    for value in (-1, 10**6, 2**63, "x" * 500, "\0", "é😀"):
        name = quote(str(value))
        for path in ("games", "stratego/setups", "othello/explorer/collections"):
            answer = api.delete(f"{path}/{name}")
            assert answer.status_code == 204 or not check(answer)
        assert not check(api.post(f"stratego/games/{name}/bluffs"))
    assert not check(api.post(f"stratego/games/{api.new_game(game, None, 'random')['id']}/bluffs"))
