"""PGN's `[Name "value"]` pairs, and where one game's end and the next one's begin."""

import re
from collections.abc import Iterator, Mapping, Set
from urllib.parse import unquote

from outflank.core.files.names import escape, unescape

_TEXT = r'(?:[^"\\\n]++|\\.)*+'
# Some programs leave the quotation marks of a nickname unescaped, and a word processor curls all.
_TAG = re.compile(
    r"\[ *+([\w%][^\s\"“”„\[\]]*+(?: [^\s\"“”„\[\]]++){0,5})\s*+"
    rf'(?:"({_TEXT}(?:"(?!\s*+\]){_TEXT}){{0,4}}+)"|[“”„]([^\n]{{0,255}}?)[“”"])\s*+\]'
)
RUN = re.compile(rf"{_TAG.pattern}(?:[\s\ufeff]*+{_TAG.pattern})*+")
FIRST = re.compile(r'^[ \t\ufeff]*+(?:\[code\])?\[ *+[\w%][\w% -]*+["“”„]', re.MULTILINE)
_COMMENT = r"\{[^{}\0]{0,65535}+(?:\}|\Z)|;.*+|\n%.*+"
OPENING = re.compile(rf"{RUN.pattern}|(?P<comment>{_COMMENT})")
ONLY_COMMENTS = re.compile(rf"(?:{_COMMENT}|\s)*+")
"""For `Source.cut`: a run of tags, but not one inside a comment."""

_BACKSLASHED = re.compile(r'\\([\\"])')
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_PLACEHOLDER = re.compile(r"[-?0. ]*")
_LOOK_AHEAD = 40


def games(run: str, known: Mapping[str, str], roster: Set[str]) -> Iterator[dict[str, str]]:
    """Yield the tags of each game in a run, of which all but the last have no moves.

    `known` spells names from their lower case. No game has one of the `roster` tags twice.
    """
    pairs = [
        (known.get(name.lower(), name), _value(value or curled))
        for name, value, curled in _TAG.findall(run)
    ]
    if len(tags := dict(pairs)) == len(pairs):
        yield tags
        return
    gaps = _TAG.split(run)[:: _TAG.groups + 1]
    first, seen, blanks = 0, set[str](), list[int]()
    for at, (name, _) in enumerate(pairs):
        if at > first and _BLANK_LINE.search(gaps[at]):
            blanks.append(at)
        twice = name == pairs[at - 1][0] and name not in roster
        if name in seen and not twice:
            later = {later for later, _ in pairs[at : at + _LOOK_AHEAD]}
            if blanks or later & seen & roster:
                double_spaced = len(blanks) == at - first
                end = blanks[-1] if blanks and not double_spaced else at
                yield _without_repeats(pairs[first:end])
                first, seen, blanks = end, {earlier for earlier, _ in pairs[end:at]}, []
        seen.add(name)
    yield _without_repeats(pairs[first:])


def _without_repeats(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """Keep the first value of a tag that says something, and any other under a numbered name."""
    tags: dict[str, str] = {}
    for name, value in pairs:
        if _PLACEHOLDER.fullmatch(tags.get(name, "")):
            tags[name] = value
        elif value != tags[name] and not _PLACEHOLDER.fullmatch(value):
            tags[f"{name}_{len(tags)}"] = value
    return tags


def _value(text: str) -> str:
    return unescape(_BACKSLASHED.sub(r"\1", text) if "\\" in text else text)


def text(tags: Mapping[str, str]) -> str:
    """Write a pair on each line."""
    quoted = (escape(value).replace("\\", "\\\\").replace('"', '\\"') for value in tags.values())
    return "".join(f'[{name} "{value}"]\n' for name, value in zip(tags, quoted, strict=True))


def escaped_name(name: str, taken: bool) -> str:
    """Write as in a URL what a tag's name may not hold, and the first letter of one that is taken.

    >>> escaped_name("Time control", False), escaped_name("Result", True)
    ('Time%20control', '%52esult')
    """
    unsafe = r"\W|^." if taken else r"\W"
    return re.sub(unsafe, lambda it: "%" + it[0].encode(errors="replace").hex("%").upper(), name)


def unescaped_names(tags: dict[str, str]) -> dict[str, str]:
    """Undo `escaped_name`."""
    return {unquote(name): value for name, value in tags.items()}
