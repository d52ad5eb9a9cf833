"""Whatever the study board and the algorithm pages are sent, they answer or say why not."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.othello.games import random_board

GAMES = st.builds(random_board, st.integers(0, 50), st.integers(0, 10))
POSITIONS = st.one_of(
    GAMES.map(lambda board: board.transcript()),
    GAMES.map(lambda board: board.position()),
    st.text("XO- ;f5pas", max_size=70),
)
JUNK = st.one_of(st.none(), st.integers(), st.text(max_size=5), st.lists(st.integers(), max_size=2))
SMALL = st.integers(-1, 3)
WEIGHTINGS = st.fixed_dictionaries(
    {
        "weights": st.dictionaries(
            st.sampled_from(["discs", "stability", "seed", "x,y"]), st.floats(-150, 150), max_size=2
        ),
        "depth": SMALL,
    }
)
FIELDS = {
    "analysis/position": {"position": POSITIONS},
    "analysis/rank": {"position": POSITIONS, "weighting": WEIGHTINGS},
    "analysis/match": {"weighting": WEIGHTINGS, "opponent": st.just("greedy"), "games": SMALL},
    "learn/tree": {"position": POSITIONS, "player": st.just("alphabeta"), "depth": SMALL},
    "learn/playouts": {"position": POSITIONS, "playouts": st.integers(-1, 30)},
    "learn/draws": {"position": POSITIONS},
    "learn/belief": {"ply": st.integers(-1, 300), "depth": st.integers(1, 4)},
}


@pytest.mark.parametrize("path", FIELDS)
@settings(max_examples=25)
@given(data=st.data())
def test_a_request_gets_a_result_or_a_clear_refusal(api, path, data):
    body = data.draw(st.fixed_dictionaries(FIELDS[path]))
    spoilable = [key for key in body if key != "weighting"]  # without one, the search is long
    body |= data.draw(st.dictionaries(st.sampled_from([*spoilable, "game"]), JUNK, max_size=1))

    answer = api.post(path, json=body)

    last = json.loads(answer.text.splitlines()[-1])
    if "error" in last:
        assert last["error"]
        assert 400 <= last.get("status", answer.status_code) < 500, last
    else:
        assert answer.is_success
