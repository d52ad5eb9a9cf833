"""The nodes of an SGF game: its moves, their notes and their variations."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from sgfmill import sgf_grammar

from outflank.core.errors import BadInput
from outflank.core.files import Source, Unsupported, escape, unescape
from outflank.core.files.movetext import Draft, check_nesting, format_number, siblings
from outflank.core.record import Line, Note
from outflank.othello.formats.results import number_in
from outflank.othello.notation import MOVES, PASS, Move

Node: TypeAlias = dict[str, list[bytes]]

_GLYPHS = {1: "TE[1]", 2: "BM[1]", 3: "TE[2]", 4: "BM[2]", 5: "IT[]", 6: "DO[]"}
_GLYPH_OF = {text: glyph for glyph, text in _GLYPHS.items()} | {"TE[]": 1, "BM[]": 2}
_NUMBERS = {"BL": "clock", "WL": "clock", "XE": "elapsed", "V": "evaluation"}
OF_A_MOVE = {"B", "W", "C", "N", "TE", "BM", "IT", "DO", "XG", "XP", *_NUMBERS}

_GAME_INFO = "RE", "PB", "PW", "EV", "DT", "PL"
_OTHER_NAMES = {f"{move[0]}{'abcdefgh'[move.square // 8]}": move for move in MOVES[:64]}
_OTHER_NAMES |= {"": PASS, "tt": PASS}


def word_of(raw: bytes) -> str:
    return raw.decode().strip().lower()


def square_of(raw: bytes) -> str:
    """Return the name of a square, which may be written as in Go."""
    return _OTHER_NAMES.get(word := word_of(raw), word)


def text_of(raw: bytes) -> str:
    """Read a value that has one line."""
    return unescape(sgf_grammar.simpletext_value(raw).decode())


def quoted(text: str) -> str:
    """Undo `text_of`."""
    return sgf_grammar.escape_text(escape(text, ";").encode(errors="replace")).decode()


def take_game_properties(tree: Any) -> Node:
    """Remove and return what describes the whole game, up to the node of its first move."""
    values: Node = {}
    started = False
    for node in sgf_grammar.main_sequence_iter(tree):
        if "" in node:
            raise BadInput("the names of SGF properties are in capitals, as in B[f5]")
        moves = "B" in node or "W" in node
        opening = node is tree.sequence[0] or not (started or moves)
        for name in [name for name in node if name not in OF_A_MOVE]:
            if name in ("AB", "AW", "AE") and not started:
                values.setdefault(name, []).extend(node.pop(name))
            elif name not in values and (opening or name in _GAME_INFO):
                values[name] = node.pop(name)
        started |= moves
    return values


def read_line(tree: Any, source: Source, depth: int = 0) -> Line[str]:
    """Return the moves as `movetext.checked` takes them. At a fork, the first branch goes on."""
    check_nesting(depth)
    draft, waiting = Draft(), list[Line[str]]()
    while True:
        for node in tree.sequence:
            for name in [it for it in node if it in ("B", "W")]:
                for raw in node[name]:
                    draft.moves.append(f"{name}:{square_of(raw)}")
                    while waiting:
                        draft.branch(waiting.pop(0))
            _annotate(draft, node, source)
        if not tree.children:
            break
        tree, *others = tree.children
        waiting += (read_line(other, source, depth + 1) for other in others)
    line = draft.line()
    if further := [it for it in waiting if it.moves]:  # the first branch had no move
        line += further[0].noted(0, variations=(*further[0].note(0).variations, *further[1:]))
    return line


def _annotate(draft: Draft, node: Node, source: Source) -> None:
    for name, values in node.items():
        value = values[0]
        if name in ("B", "W"):
            continue
        if name in ("AB", "AW", "AE"):
            raise Unsupported(f"discs are set up after move {len(draft.moves)}")
        if name in ("C", "N"):
            draft.remark(unescape(sgf_grammar.text_value(b"\n".join(values)).decode()))
        elif not draft.moves or name not in OF_A_MOVE:
            source.remark(f"passed over the property {name or 'in lower case'}")
        elif name == "XP":
            draft.annotate(player=text_of(value))
        elif name == "XG":
            draft.annotate(glyphs=tuple(map(int, re.findall(rb"\d{1,3}", value))))
        elif glyph := _GLYPH_OF.get(f"{name}[{word_of(value)}]"):
            draft.mark(glyph)
        elif name == ("WL" if draft.moves[-1][0] == "B" else "BL") or name not in _NUMBERS:
            source.remark(f"passed over the property {name}")
        else:
            draft.annotate(**{_NUMBERS[name]: number_in(word_of(value))})


def format_line(line: Line[Move], side: int) -> str:
    """Write the end of the node before a line, and then the line, whose first move is `side`'s."""
    parts, forks = [_comment(line.comment), "\n" * bool(line.moves)], []
    for index, move in enumerate(line.moves):
        mover = (side + index) % 2
        node = f";{'BW'[mover]}[{'PA' if move is PASS else move}]"
        if note := line.notes.get(index):
            node += "".join(_properties(note, mover))
            if note.variations:
                node = f"({node}"
                forks.append("".join(_variation(it, mover) for it in note.variations))
        parts.append(node)
    return "".join(parts) + "".join(f"){others}" for others in reversed(forks))


def _variation(variation: Line[Move], side: int) -> str:
    texts = (";" * bool(it.comment) + format_line(it, side).lstrip() for it in siblings(variation))
    return "".join(f"\n({text})" for text in texts)


def _properties(note: Note[Move], side: int) -> Iterator[str]:
    numbers = {"BW"[side] + "L": note.clock, "XE": note.elapsed, "V": note.evaluation}
    yield from (f"{name}[{format_number(it)}]" for name, it in numbers.items() if it is not None)
    if len(note.glyphs) == 1 and note.glyphs[0] in _GLYPHS:
        yield _GLYPHS[note.glyphs[0]]
    elif note.glyphs:
        yield f"XG[{' '.join(map(str, note.glyphs))}]"
    if note.player:
        yield f"XP[{quoted(note.player)}]"
    yield _comment(note.comment)


def _comment(text: str) -> str:
    # Only a semicolon after a bracket could be taken for the start of another game.
    lines = (re.sub(r"(?<![(\s])%3B", ";", quoted(line)) for line in text.split("\n"))
    return "C[" + "\n".join(lines) + "]" if text else ""
