"""What a forum or a chat wraps around a game, which comes along when it is copied."""

import re

_SIGN = re.compile(r"[`>\[\u200b\u2060…]")
_MARKUP = re.compile(
    r"^[ \t]*+(?:> ?)++|^```[a-z]*+$|`++|\[/?(?:code|quote)\]|[\u200b\u2060]",
    re.IGNORECASE | re.MULTILINE,
)


def without_markup(text: str) -> str:
    r"""Drop code fences, quoting and invisible spaces from text that holds no names.

    >>> without_markup("> [code]1. f5 1… d6[/code]")
    '1. f5 1... d6'
    """
    return _MARKUP.sub("", text).replace("…", "...") if _SIGN.search(text) else text
