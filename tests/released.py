"""Folders that version 0.1 made, kept as archives beside the tests that use them."""

import tarfile
from pathlib import Path


def unpacked(archive: Path, folder: Path) -> Path:
    with tarfile.open(archive) as files:
        for member in files:
            (folder / member.name).write_bytes(files.extractfile(member).read())
    return folder
