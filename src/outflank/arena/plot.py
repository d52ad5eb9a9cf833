"""The rating plot: each player's Elo, with its interval."""

from collections.abc import Mapping

from outflank.arena.ratings import Rating
from outflank.core.chart import COLOURS, Chart, ticks
from outflank.core.errors import excerpt

_TITLE = "Elo above the mean of the field, with its 95% interval"


def draw_ratings(ratings: Mapping[str, Rating]) -> bytes:
    """Return an SVG with a row for each player, the first on top."""
    elo = ticks(min(it.low for it in ratings.values()), max(it.high for it in ratings.values()))
    names = {-float(row): excerpt(player, 60)[1:-1] for row, player in enumerate(ratings)}
    rows = {0.5: "", **names, 0.5 - len(names): ""}
    chart = Chart(elo, rows, _TITLE, width=440, height=26 * len(names))
    for row, rating in zip(names, ratings.values(), strict=True):
        chart.line([(rating.low, row), (rating.high, row)], "#8fbfa8", width=5)
        chart.dots([(rating.elo, row)], COLOURS[0])
    return chart.svg()
