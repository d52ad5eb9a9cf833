"""Othello as people paste it: diagrams from other programs, and games inside messages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from outflank.core.pasted import plain
from outflank.othello import notation
from outflank.othello.notation import FIRST_MOVE, RUN, WORDS

_CELL = r"[-.*xobw0#@+_]"
_MARKS = {"X": "●⚫■", "O": "○◯⚪□", ".": "🟩🟢", "|": "│┃║"}
_TO_MARKS = str.maketrans({each: mark for mark, drawn in _MARKS.items() for each in drawn})
_TO_CELLS = str.maketrans("#@+_", "XX--", " \t|,")
_BLANK_CELL = re.compile(r"(?<=\|) +(?=\|)")
_ROW = re.compile(
    rf"[|\s]*(?:(?P<label>[1-8])[\s|:,]*)?(?P<cells>(?:{_CELL}[\s|,]*+){{8}})"
    r"(?(label)(?:(?P=label)[\s|]*)?(?P<aside>.*[a-z]{2}.*)?)",
    re.IGNORECASE,
)
_CELLS = re.compile(r"(?:(?:BO)?\[8\s*)?(?P<cells>[-.*xobw01\s]*+)\]?(?P<rest>;.*)?", re.IGNORECASE)
_COLUMNS = re.compile(
    r"\W*(?:" + r"\W*".join("abcdefgh") + "|" + r"\W*".join("hgfedcba") + r")\W*", re.I
)
_FRAME = re.compile(r"[-\s]*+[+=─-╿][-+=|\s─-╿]*")
_TURN = re.compile(
    rf"(?<!\w)(?:(?:turn|to move|to play|next)\W+({notation.SIDE})(?!\w)"
    rf"|({notation.SIDE})(?: \(.\))?(?:'s)? (?:is )?(?:to (?:move|play)|turn|moves?\W*$))"
    r"|^(black|white)$",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"Black \(X\) \d+, White \(O\) \d+|(?:Black wins|White wins|Draw,) \d+-\d+")

_SQUARE = re.compile(r"[a-h][1-8]", re.IGNORECASE)
_BARE_MOVES = re.compile(rf"(?:{_SQUARE.pattern})++", re.IGNORECASE)
_BARE_BOARD = re.compile(r"[-XO]{64} [XO]")
_OPENING_MOVE = re.compile(r"[^a-z]*(?:d3|c4|f5|e6)", re.IGNORECASE)
_LABEL = re.compile(r"(?:moves?|transcript|game|record|kifu|board|position) ?[:=]\s*", re.I)
_ASIDE = re.compile(r"\{[^{}]*+\}|\([^()]*+\)")
_REMARK = re.compile(r"\{[^}]*\}?|\([^()]*\)|;.*")
_LIKE_MOVES = re.compile(r"(?:[\W\d]*+[a-z]{1,2}\d)++\W*+", re.IGNORECASE)
_LAST_WORD = re.compile(r"[a-z] \Z", re.IGNORECASE)
_TYPO = re.compile(r"\W*+(?:\w*[a-z]\d|\d+[a-z])", re.IGNORECASE | re.ASCII)


def whole_game(text: str) -> tuple[str, str]:
    """Return the board, if there is one, and the moves in a text that holds one game."""
    notation.check_length(text)
    if _BARE_MOVES.fullmatch(text):
        return "", text
    if _BARE_BOARD.fullmatch(text):
        return text, ""
    lines = [line for _, line in boards_joined(enumerate(plain(text).splitlines())) if line]
    parts = list(map(game_in, lines))
    # One stray word after the moves is more likely a mistake among them than a message.
    if any(game for game, _ in parts) and (parts[0][1] or all(_is_sentence(it) for _, it in parts)):
        lines = [game for game, _ in parts]
    board, moves = notation.split_board(" ".join(lines).strip())
    return board, moves if moves.startswith("(") else _ASIDE.sub(" ", moves)


def game_in(line: str) -> tuple[str, str]:
    """Part a line into its board or moves and its prose. Either may be empty.

    >>> game_in("Round B2: f5d6c3, and then I lost")
    ('f5d6c3', 'Round B2:  , and then I lost')
    """
    if _BARE_MOVES.fullmatch(line) or _BARE_BOARD.match(line):
        return line, ""
    if (
        not line.strip("-") and len(line) < 8
    ):  # a signature follows, or it is a pass, which is implied
        return "", ""
    if label := _LABEL.match(line):
        line = line[label.end() :]
    if notation.split_board(line)[0]:
        return line, ""
    kinds = {word.lastgroup for word in WORDS.finditer(_REMARK.sub(" ", line))}
    if "bad" not in kinds:
        return (line, "") if kinds - {None} or _REMARK.search(line) else ("", line)

    run = max(RUN.finditer(line), key=lambda run: len(run[0]), default=None)
    if run is None or not _is_game(run):
        return (line, "") if _is_mistyped(line) else ("", line)
    before, after = line[: run.start()], line[run.end() :]
    stray_word = not (before or _is_sentence(after) or after[0] in "\t,")
    if stray_word or _TYPO.match(after) or RUN.search(after) or _OPENING_MOVE.match(before):
        return line[0 if FIRST_MOVE.match(line) else run.start() :], ""  # for the reader to refuse
    return run[0], f"{before} {after}"


def _is_game(run: re.Match[str]) -> bool:
    """Tell a game in a sentence from a few moves that the sentence speaks of."""
    if len(_SQUARE.findall(run[0])) > 3:
        return True
    return bool(_OPENING_MOVE.match(run[0]) and not _LAST_WORD.search(run.string[: run.start()]))


def _is_mistyped(line: str) -> bool:
    """Tell moves with a slip in them from prose, which may start with a square too."""
    if (first := FIRST_MOVE.match(line)) is None:
        return bool(_LIKE_MOVES.fullmatch(line))
    rest = line[first.end() :]
    if _TYPO.match(rest) or RUN.match(line):
        return True
    return bool(_OPENING_MOVE.match(first[0]) and (_SQUARE.search(rest) or not _is_sentence(rest)))


def _is_sentence(prose: str) -> bool:
    return len(prose.split()) != 1


def boards_joined(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Pass on numbered lines, with each diagram or board in rows made into one board string."""
    diagram = _Diagram()
    for number, text in lines:
        line = text.strip()
        if not diagram.lines and (_BARE_MOVES.fullmatch(line) or _BARE_BOARD.match(line)):
            yield number, line
        elif not diagram.takes(number, line):
            yield from diagram.finish()
            diagram = _Diagram()
            if not diagram.takes(number, line):
                yield number, line
    yield from diagram.finish()


@dataclass
class _Diagram:
    """A board that is being read, line by line."""

    lines: list[tuple[int, str]] = field(default_factory=list)
    cells: str = ""
    """With the side to move, if that follows as a 65th."""
    labels: list[str] = field(default_factory=list)
    mirrored: bool = False
    turn: str = ""
    rest: str = ""
    """From a semicolon on."""

    def takes(self, number: int, line: str) -> bool:
        """Add a line, if it belongs to this board."""
        if self.rest or len(self.lines) > 100 or not self._add(line.translate(_TO_MARKS)):
            return False
        self.lines.append((number, line))
        return True

    def _add(self, line: str) -> bool:
        whole = len(self.cells) >= 64
        if not line:
            return bool(self.lines)
        if _COLUMNS.fullmatch(line):
            self.mirrored |= not self.cells and line.lower().index("h") < line.lower().index("a")
            return not (whole and self.turn)
        if row := _ROW.fullmatch(_BLANK_CELL.sub(".", line) if line.count("|") > 8 else line):
            if not whole:
                self.cells += row["cells"].translate(_TO_CELLS)
                self.labels += row["label"] or ""
                self._take_turn(row["aside"] or "")
            return not whole
        if _FRAME.fullmatch(line) or (whole and _CAPTION.fullmatch(line)):
            return True
        if found := _CELLS.fullmatch(line):
            cells = "".join(found["cells"].split())
            starts = (len(cells) >= 8 and (cells.strip("-.") or len(cells) % 8 == 0)) or "[" in line
            if (self.cells or starts) and len(self.cells) + len(cells) <= 65:
                self.cells, self.rest = self.cells + cells, found["rest"] or ""
                return True
            return False
        return not _SQUARE.search(line) and len(line) < 40 and self._take_turn(line)

    def _take_turn(self, text: str) -> bool:
        if self.turn or len(self.cells) > 64 or not (stated := _TURN.search(text)):
            return False
        self.turn = next(filter(None, stated.groups()))[0]
        return True

    def finish(self) -> Iterator[tuple[int, str]]:
        """Yield the board string, or the lines as they were if they held no board."""
        cells = self.cells
        if len(cells) < 64 and not cells.strip("-.*"):
            yield from self.lines
            return
        if len(self.labels) == 8:
            # Beside an X, a star marks a legal move.
            cells = cells[:64].replace("*", "-" if "X" in cells[:64].upper() else "*") + cells[64:]
            rows = (cells[at : at + 8] for at in range(0, 64, 8))
            ordered = sorted(zip(self.labels, rows, strict=True))
            cells = "".join(row[:: -1 if self.mirrored else 1] for _, row in ordered) + cells[64:]
        yield self.lines[0][0], f"{cells} {self.turn}{self.rest}"
