"""Lines and dots on a grid, as SVG: all that the rating plot and the benchmarks draw."""

import math
from collections.abc import Iterable, Mapping
from html import escape

Point = tuple[float, float]
Axis = Mapping[float, str]
"""The labels of the grid lines, by value. The outermost two are the chart's edges."""

COLOURS = "#14573a", "#c8641e", "#2a66b0", "#a03a78", "#7a6a14", "#1c8c94", "#b02a2a", "#555555"

_MARGIN, _LETTER, _LINE = 24, 7, 18  # pixels


def ticks(low: float, high: float) -> Axis:
    """Return a handful of round values that span `low` to `high`."""
    rough = (high - low or 1) / 8
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough)
    first = math.floor(low / step)
    steps = range(first, max(first + 1, math.ceil(high / step)) + 1)
    return {each * step: f"{each * step:g}" for each in steps}


class Chart:
    """Axes to draw on. `title` goes under them, and a line for each `key` under that."""

    def __init__(self, x: Axis, y: Axis, title: str, *, width: int, height: int) -> None:
        self._x, self._y = (min(x), max(x)), (min(y), max(y))
        self._left = _MARGIN + _LETTER * max(map(len, y.values()))
        self._width, self._height = width, height
        self._bottom = _MARGIN + height + _LINE
        self._shapes: list[str] = []
        for value, label in x.items():
            self.line([(value, edge) for edge in self._y], "#e4e4e4")
            self._text(label, self._place(value, 0)[0], self._bottom)
        for value, label in y.items():
            self.line([(edge, value) for edge in self._x], "#e4e4e4" if label else "none")
            self._text(label, self._left - _LETTER, self._place(0, value)[1] + 4, "end")
        self.key(title, "#222222")

    def line(self, points: Iterable[Point], colour: str, width: int = 1) -> None:
        path = " ".join("{:.1f},{:.1f}".format(*self._place(*point)) for point in points)
        style = f'fill="none" stroke="{colour}" stroke-width="{width}"'
        self._shapes.append(f'<polyline points="{path}" {style}/>')

    def dots(self, points: Iterable[Point], colour: str) -> None:
        for x, y in (self._place(*point) for point in points):
            self._shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{colour}"/>')

    def key(self, text: str, colour: str) -> None:
        """Say what a colour stands for."""
        self._bottom += _LINE
        self._text(text, self._left + self._width / 2, self._bottom, colour=colour)

    def svg(self) -> bytes:
        size = f'width="{self._left + self._width + _MARGIN}" height="{self._bottom + _LINE}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" '
            f'font-size="12"><rect {size} fill="white"/>\n' + "\n".join(self._shapes) + "</svg>\n"
        ).encode()

    def _place(self, x: float, y: float) -> Point:
        (left, right), (bottom, top) = self._x, self._y
        across, down = (x - left) / (right - left), (top - y) / (top - bottom)
        return self._left + across * self._width, _MARGIN + down * self._height

    def _text(
        self, text: str, x: float, y: float, anchor: str = "middle", colour: str = "#222222"
    ) -> None:
        place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
        self._shapes.append(f'<text {place} fill="{colour}">{escape(text)}</text>')
