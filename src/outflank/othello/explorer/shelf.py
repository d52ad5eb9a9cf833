"""The collections that a person has imported, kept in a folder with a file for each."""

from pathlib import Path

from outflank.othello.explorer.collection import Collection


class Shelf:
    """Any number of threads and processes may share the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._loaded: dict[tuple[int, Path], Collection] = {}

    def collections(self) -> dict[str, Collection]:
        """Return each collection by its fingerprint, in the order in which they were added."""
        files = sorted((path.stat().st_mtime_ns, path) for path in self.folder.glob("*.npz"))
        loaded = {file: self._loaded.get(file) or Collection.load(file[1]) for file in files}
        self._loaded = loaded
        return {path.stem: collection for (_, path), collection in loaded.items()}

    def add(self, collection: Collection) -> None:
        """Keep a collection. It replaces one of the same games, so that none counts twice."""
        self.folder.mkdir(parents=True, exist_ok=True)
        collection.save(self.folder / f"{collection.fingerprint()}.npz")

    def remove(self, fingerprint: str) -> None:
        """Forget a collection, if there is one."""
        for path in self.folder.glob("*.npz"):
            if path.stem == fingerprint:
                path.unlink(missing_ok=True)
