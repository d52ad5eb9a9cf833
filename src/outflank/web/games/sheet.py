"""An Othello game on one sheet, in black and white: the diagram that tournament players keep."""

from textwrap import wrap
from xml.etree.ElementTree import Element, SubElement, tostring

from outflank.othello import BLACK, PASS, Board, Color
from outflank.othello.formats import Record
from outflank.othello.notation import MOVES

CELL, MARGIN, TOP = 60, 40, 130
SIDE = 8 * CELL
LINE = 20
MOVES_A_LINE = 20
LONGEST_NAME = 44


def game_sheet(record: Record) -> bytes:
    """Return SVG in which each disc has the colour of the side that placed it, and its number."""
    board = record.board()
    played = [
        (move, board.at(ply).turn) for ply, move in enumerate(board.moves) if move is not PASS
    ]
    lines = wrap(" ".join(move for move, _ in played), 3 * MOVES_A_LINE)
    width, height = SIDE + 2 * MARGIN, TOP + SIDE + MARGIN + LINE * (len(lines) + 1)
    sheet = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    sheet.attrib |= {"font-family": "Helvetica, Arial, sans-serif", "font-size": "15"}
    _add(sheet, "rect", width=width, height=height, fill="white")
    _heading(sheet, board, record)
    _grid(sheet)
    start = board.at(0)
    for square in MOVES[:64]:
        if (colour := start[square]) is not None:
            _disc(sheet, square.square, colour, "")
    for number, (move, colour) in enumerate(played, 1):
        _disc(sheet, move.square, colour, str(number))
    for row, line in enumerate(lines):
        y = TOP + SIDE + MARGIN + LINE * row
        _add(sheet, "text", line, x=MARGIN, y=y, font_family="monospace", font_size=13)
    return tostring(sheet, "utf-8")


def _heading(sheet: Element, board: Board, record: Record) -> None:
    for colour, name in zip(Color, record.players, strict=True):
        # XML cannot hold control characters, even escaped.
        shown = "".join(each if each.isprintable() else " " for each in name)
        shown = shown if len(shown) <= LONGEST_NAME else shown[: LONGEST_NAME - 1] + "…"
        _add(
            sheet,
            "text",
            f"{colour.name.title()}: {shown}",
            x=MARGIN,
            y=40 + 24 * colour,
            font_size=18,
        )
    status = (
        record.result.words(record.SIDES) if record.result else f"{board.turn.name.title()} to move"
    )
    _add(sheet, "text", status, x=MARGIN, y=90, font_weight="bold")


def _grid(sheet: Element) -> None:
    lines = "".join(
        f"M{MARGIN + at} {TOP}v{SIDE}M{MARGIN} {TOP + at}h{SIDE}" for at in range(0, SIDE + 1, CELL)
    )
    _add(sheet, "path", d=lines, stroke="black")
    for index, letter in enumerate("abcdefgh"):
        middle = index * CELL + CELL // 2
        _add(sheet, "text", letter, x=MARGIN + middle, y=TOP - 9, text_anchor="middle")
        _add(sheet, "text", str(index + 1), x=MARGIN - 18, y=TOP + middle + 5)


def _disc(sheet: Element, square: int, colour: Color, number: str) -> None:
    row, column = divmod(square, 8)
    x, y = MARGIN + column * CELL + CELL // 2, TOP + row * CELL + CELL // 2
    fill, ink = ("black", "white") if colour is BLACK else ("white", "black")
    _add(sheet, "circle", cx=x, cy=y, r=25, fill=fill, stroke="black", stroke_width=1.5)
    if number:
        _add(sheet, "text", number, x=x, y=y + 8, fill=ink, font_size=22, text_anchor="middle")


def _add(sheet: Element, tag: str, text: str | None = None, **attributes: object) -> None:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    SubElement(sheet, tag, named).text = text
