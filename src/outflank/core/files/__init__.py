"""What the file formats of every game share: sources, safe output, names, and the catalogue."""

from outflank.core.files.catalogue import (
    Catalogue,
    Entry,
    FileWarning,
    Format,
    Unsupported,
    Warn,
    each_as,
)
from outflank.core.files.forums import without_markup
from outflank.core.files.names import escape, unescape
from outflank.core.files.output import Output, replacing
from outflank.core.files.source import MAX_ENTRY, MAX_SIZE, Source, not_text

__all__ = [
    "MAX_ENTRY",
    "MAX_SIZE",
    "Catalogue",
    "Entry",
    "FileWarning",
    "Format",
    "Output",
    "Source",
    "Unsupported",
    "Warn",
    "each_as",
    "escape",
    "not_text",
    "replacing",
    "unescape",
    "without_markup",
]
