"""What keyboards, word processors and forums do to a game on its way here."""

import re
import unicodedata

RESULT = (
    r"(?<![\w.])(?:(?:1/2|0\.5) ?[-:] ?(?:1/2|0\.5)|\d\d? ?[-:] ?\d\d?|[bw]\+[\w.]++)(?![\w.])"
    r"|(?<![^\s:])[-+]\d\d?(?: \d++)?(?![\w.])|(?<![\w*])\*(?![\w*])"
)
"""The pattern of a result after the moves, however it is written."""
GLYPH = r"\$\d{1,3}|[!?]++"

_SIGN = re.compile(r"[`>\[]")
_MARKUP = re.compile(
    r"^[ \t]*+(?:> ?)++|^```[a-z]*+$|`++|\x1b\[[\d;]*+m|\[/?(?:code|quote)\]",
    re.IGNORECASE | re.MULTILINE,
)
_LOOKALIKES = {"-": "‐‑‒–—―−ー→", '"': "“”„«»「」", "'": "‘’", "/": "⁄", ",": "、", ".": "。・·"}
_TO_ASCII = str.maketrans(
    {each: sign for sign, lookalikes in _LOOKALIKES.items() for each in lookalikes}
    | {"×": "x"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff", "")
)


def plain(text: str) -> str:
    """Make wide letters, dashes and quotes ASCII, and drop colours, code fences and quoting.

    This is for moves, boards and armies, not for names.

    >>> plain("> [code]1. Ｆ５—d6 2… c3[/code]")
    '1. F5-d6 2... c3'
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_TO_ASCII)
    return _MARKUP.sub("", text) if _SIGN.search(text) else text
