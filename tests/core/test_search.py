import pytest

from outflank import BadInput, Limit


@pytest.mark.parametrize(
    "bound",
    [
        {"clock": 0},
        {"increment": 1},
        {"time": 0},
        {"time": float("nan")},
        {"depth": 1.5},
        {"depth": 999},
        {"nodes": "9"},
    ],
)
def test_a_bad_limit_is_refused(bound):
    with pytest.raises(BadInput, match=next(iter(bound))):
        Limit(**bound)
