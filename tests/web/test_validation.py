"""A malformed request is refused in plain words."""

import pytest


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("stratego/setups", {"name": "  ", "line": "F"}, "name must not be empty"),
        ("stratego/setups", {"name": "Fort"}, "line is missing"),
        ("learn/playouts", {"playouts": "many"}, "playouts must be a whole number"),
        ("learn/playouts", {"playouts": 0}, "playouts must be at least 1"),
        ("learn/playouts", {"colour": "black"}, "colour is not expected here"),
        ("learn/tree", {"player": "x"}, "player must be 'greedy', 'minimax' or 'alphabeta'"),
        ("learn/draws", {"position": "f5" * 1001}, "position must have at most 2000 characters"),
        ("learn/draws", [], "the request must be a JSON object"),
    ],
)
def test_the_field_is_named_with_what_it_must_be(api, path, body, message):
    answer = api.post(path, json=body)

    assert (answer.status_code, answer.json()["error"]) == (400, message)


def test_a_body_that_is_not_json_is_called_that(api):
    answer = api.post("learn/draws", content="{f5", headers={"Content-Type": "application/json"})

    assert answer.json()["error"] == "the request is not valid JSON"
