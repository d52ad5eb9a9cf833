"""Pictures of a position, for a terminal and for a notebook."""

_CELL, _MARGIN = 40, 22
_BITS = [1 << at for at in range(64)]


def text(black: int, white: int, legal: int) -> str:
    """Draw X for Black, O for White, and a star on each legal move."""
    cells = [
        "X" if black & bit else "O" if white & bit else "*" if legal & bit else "." for bit in _BITS
    ]
    rows = [f"{row + 1} " + " ".join(cells[8 * row : 8 * row + 8]) for row in range(8)]
    counts = f"Black (X) {black.bit_count()}, White (O) {white.bit_count()}"
    return "\n".join(["  a b c d e f g h", *rows, counts])


def svg(black: int, white: int, legal: int) -> str:
    """Draw the board with its coordinates, and a dot on each legal move."""
    size = 8 * _CELL + _MARGIN
    shapes = []
    for line in range(8):
        middle = _MARGIN + line * _CELL + _CELL // 2
        shapes.append(f'<text x="{middle}" y="15">{"abcdefgh"[line]}</text>')
        shapes.append(f'<text x="10" y="{middle + 5}">{line + 1}</text>')
    for at in range(64):
        x, y = _MARGIN + at % 8 * _CELL, _MARGIN + at // 8 * _CELL
        shapes.append(
            f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="#2f8158" '
            'stroke="#1d5639"/>'
        )
        for bits, radius, fill in (
            (black, 16, "#15181a"),
            (white, 16, "#f6f4ee"),
            (legal, 4, "#1d5639"),
        ):
            if bits >> at & 1:
                centre = f'cx="{x + _CELL // 2}" cy="{y + _CELL // 2}"'
                shapes.append(f'<circle {centre} r="{radius}" fill="{fill}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" fill="gray" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle">{"".join(shapes)}</svg>'
    )
