"""The rating plot: each player's Elo, with its interval."""

import warnings
from collections.abc import Mapping
from typing import IO, Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from outflank.arena.ratings import Rating
from outflank.core.errors import excerpt

_NAMES_STAY_TEXT: Any = {"text.parse_math": False, "svg.fonttype": "none"}


def draw_ratings(ratings: Mapping[str, Rating], file: IO[bytes]) -> None:
    """Write an SVG with a row for each player, the first on top."""
    elo, low, high = zip(*ratings.values(), strict=True)
    rows = range(len(ratings))
    with rc_context(_NAMES_STAY_TEXT), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the viewer's fonts draw the text, not ours
        figure = Figure(figsize=(6, 0.6 + 0.35 * len(ratings)))
        axes = figure.subplots()
        axes.hlines(rows, low, high, color="#8fbfa8", linewidth=4)
        axes.plot(elo, rows, "o", color="#14573a")
        axes.set_yticks(rows, [excerpt(player, 60)[1:-1] for player in ratings])
        axes.set_ylim(len(ratings) - 0.5, -0.5)
        axes.set_xlabel("Elo above the mean of the field, with its 95% interval")
        axes.grid(axis="x", color="#e4e4e4")
        axes.set_axisbelow(True)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        figure.savefig(file, format="svg", bbox_inches="tight", metadata={"Date": None})
