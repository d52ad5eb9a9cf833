"""The rating plot: each player's Elo, with its interval."""

import warnings
from collections.abc import Sequence
from typing import IO, Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from outflank.arena.results import Standing
from outflank.core.errors import excerpt

_NAMES_STAY_TEXT: Any = {"text.parse_math": False, "svg.fonttype": "none"}


def draw_ratings(standings: Sequence[Standing], file: IO[bytes]) -> None:
    """Write an SVG with a row for each player, the best on top."""
    elo, low, high = zip(*(standing.rating for standing in standings), strict=True)
    rows = range(len(standings))
    with rc_context(_NAMES_STAY_TEXT), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the viewer's fonts draw the text, not ours
        figure = Figure(figsize=(6, 0.6 + 0.35 * len(standings)))
        axes = figure.subplots()
        axes.hlines(rows, low, high, color="#8fbfa8", linewidth=4)
        axes.plot(elo, rows, "o", color="#14573a")
        axes.set_yticks(rows, [excerpt(standing.player, 60)[1:-1] for standing in standings])
        axes.set_ylim(len(standings) - 0.5, -0.5)
        axes.set_xlabel("Elo above the mean of the field, with its 95% interval")
        axes.grid(axis="x", color="#e4e4e4")
        axes.set_axisbelow(True)
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        figure.savefig(file, format="svg", bbox_inches="tight", metadata={"Date": None})
