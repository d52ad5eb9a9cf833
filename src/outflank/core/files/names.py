"""Names inside text formats: whatever a format or a terminal would act on is written as in a URL.

Another program then reads a harmless `%5D` where a bare `]` would have ended the field.
"""

import re
from functools import cache
from urllib.parse import quote, unquote

_CONTROLS = "\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff"
_CODE = "(?:[01][0-9A-F]|25|3B|5B|5D|7B|7D|7F|C2%[89][0-9A-F]|EF%BB%BF|EF%BF%B[EF])"
_ESCAPED = re.compile(f"%{_CODE}")


@cache
def _unsafe(reserved: str) -> re.Pattern[str]:
    return re.compile(f"[{_CONTROLS}{re.escape(reserved)}]|%(?={_CODE})")


def escape(name: str, reserved: str = "") -> str:
    r"""Encode control characters, and `reserved` ones from among `[];{}`.

    >>> escape("Zoë [100%]\n", "]")
    'Zoë [100%%5D%0A'
    """
    return _unsafe(reserved).sub(lambda found: quote(found[0], safe=""), name)


def unescape(text: str) -> str:
    """Undo `escape`. A percent sign that it could not have written stays as it is."""
    return _ESCAPED.sub(lambda found: unquote(found[0]), text) if "%" in text else text
