"""What the file formats of every game share: sources, safe output, names, and the catalogue.

`pgn`, with `tag_pairs`, `movetext` and `results`, is the one format that both games have.
"""

from outflank.core.files.catalogue import (
    Catalogue,
    Entry,
    FileWarning,
    Format,
    Unsupported,
    Warn,
    each_as,
)
from outflank.core.files.losses import BASICS, EVERYTHING, Part
from outflank.core.files.names import escape, unescape
from outflank.core.files.output import Output, replacing
from outflank.core.files.prose import Prose, without_prose
from outflank.core.files.source import MAX_ENTRY, MAX_SIZE, Source, not_text

__all__ = [
    "BASICS",
    "EVERYTHING",
    "MAX_ENTRY",
    "MAX_SIZE",
    "Catalogue",
    "Entry",
    "FileWarning",
    "Format",
    "Output",
    "Part",
    "Prose",
    "Source",
    "Unsupported",
    "Warn",
    "each_as",
    "escape",
    "not_text",
    "replacing",
    "unescape",
    "without_prose",
]
