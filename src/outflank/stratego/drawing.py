"""Pictures of a board, for a terminal and for a notebook."""

from collections.abc import Mapping

from outflank.stratego.pieces import LAKES, RED, SQUARES, Piece, Side, Square

_FILLS = ("#b3362b", "#cfe2f7")
_INKS = ("#ffffff", "#10335c")
_CELL = 36


def _rows(seat: Side) -> list[tuple[Square, ...]]:
    """Return the squares, top row first, as `seat` sees them."""
    rows = [SQUARES[start : start + 10] for start in range(0, 100, 10)]
    return rows[::-1] if seat is RED else [row[::-1] for row in rows]


def _letter(piece: Piece) -> str:
    return str(piece.rank) if piece.rank is not None else "*" if piece.moved else "?"


def text(pieces: Mapping[Square, Piece], seat: Side) -> str:
    """Draw in plain text: `r` or `b`, then the rank, `?` if hidden or `*` if hidden and moved."""

    def cell(square: Square) -> str:
        if piece := pieces.get(square):
            return "rb"[piece.side] + _letter(piece)
        return "~~" if square in LAKES else " ."

    rows = _rows(seat)
    lines = [f"{row[0] // 10 + 1:2} {' '.join(map(cell, row))}" for row in rows]
    return "\n".join([*lines, "  " + "".join(f"{str(square)[0]:>3}" for square in rows[0])])


def svg(pieces: Mapping[Square, Piece], seat: Side) -> str:
    """Draw as an SVG image."""

    def label(x: float, y: float, content: object, ink: str) -> str:
        return f'<text x="{x * _CELL}" y="{y * _CELL + 5}" fill="{ink}">{content}</text>'

    def tile(x: int, y: int, inset: int, fill: str) -> str:
        size = _CELL - 2 * inset
        place = f'x="{x * _CELL + inset}" y="{y * _CELL + inset}"'
        return f'<rect {place} width="{size}" height="{size}" rx="{inset}" fill="{fill}"/>'

    rows = _rows(seat)
    shapes = [label(x + 1.5, 10.4, str(at)[0], "#888") for x, at in enumerate(rows[0])]
    for y, row in enumerate(rows):
        shapes.append(label(0.6, y + 0.5, row[0] // 10 + 1, "#888"))
        for x, square in enumerate(row, 1):
            shapes.append(tile(x, y, 1, "#3f7fa6" if square in LAKES else "#8aa56c"))
            if piece := pieces.get(square):
                shapes.append(tile(x, y, 4, _FILLS[piece.side]))
                shapes.append(label(x + 0.5, y + 0.5, _letter(piece), _INKS[piece.side]))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{11 * _CELL}" height="{11 * _CELL}" '
        f'font-family="sans-serif" font-size="15" text-anchor="middle">{"".join(shapes)}</svg>'
    )
