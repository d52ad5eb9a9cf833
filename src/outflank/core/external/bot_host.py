"""Runs a user's own class. As `python -m`, it does so in a child process for `UserBot`.

There each request and reply is one line: a pickle in base 64.
"""

import base64
import importlib.machinery
import importlib.util
import os
import pickle
import random
import sys
import traceback
from pathlib import Path
from typing import Any

import numpy as np

from outflank.core.digests import digest
from outflank.core.errors import BadInput, excerpt
from outflank.core.external.dependencies import watch_files
from outflank.core.external.object_graph import graph_digest
from outflank.core.program import EngineFault
from outflank.core.search import Choice, Limit

LOADING = "OUTFLANK_BOT_FILE"
"""The variable that names the hosted file, so that it cannot start copies of itself for ever."""
WATCH = "--watch"
"""The option that makes the child answer `files_used`, at some cost in speed."""


class Host:
    """The calls that a player makes on a user's class. Replies hold only plain values."""

    def __init__(self, kind: type) -> None:
        if not callable(getattr(kind, "choose", None)):
            raise BadInput(f"the class {kind.__name__} has no method choose(position, limit)")
        self._kind = kind

    def begin(self, seed: int | None) -> None:
        """Build a new bot, after seeding the generators that it is likely to use."""
        if seed is not None:
            random.seed(seed)
            np.random.seed(seed % 2**32)
        self._bot = self._kind()

    def choose(self, position: object, limit: Limit) -> Choice[str]:
        answer = self._bot.choose(position, limit)
        choice = answer if isinstance(answer, Choice) else Choice(answer)
        line = tuple(map(str, choice.pv))
        return Choice(
            str(choice.move), choice.score, choice.nodes, choice.depth, line, choice.exact
        )

    def setup(self, side: object) -> str | None:
        return str(self._bot.setup(side)) if hasattr(self._bot, "setup") else None

    def fingerprint(self) -> str:
        """Hash the class and all behind it, and what every new bot starts out with."""
        home = self._kind.__module__
        code, starts = graph_digest(self._kind, home), []
        for _ in range(2):  # to leave out what differs each time, such as the time of day
            self.begin(0)
            attributes = getattr(self._bot, "__dict__", {}).items()
            starts.append({graph_digest(attribute, home) for attribute in attributes})
        return digest((code, sorted(starts[0] & starts[1])))


def encode(message: object) -> str:
    return base64.b64encode(pickle.dumps(message)).decode()


def decode(line: str) -> Any:
    return pickle.loads(base64.b64decode(line))


def load_class(path: Path, name: str) -> type:
    """Import a user's file, beside which its own modules may lie, and return a class from it."""
    sys.path.insert(0, str(path.parent))
    loader = importlib.machinery.SourceFileLoader("outflank_user_bot", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except Exception as error:
        raise BadInput(f"cannot import {path}: {_describe(error, path)}") from None
    if not isinstance(kind := getattr(module, name, None), type):
        raise BadInput(f"{path} defines no class {excerpt(name)}: name yours with class=NAME")
    return kind


def _describe(error: Exception, path: Path) -> str:
    """Say what was raised, and at which line of the user's file."""
    frames = [at for at in traceback.extract_tb(error.__traceback__) if at.filename == str(path)]
    where = f" ({path.name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error!s:.200}{where}"


def serve(path: Path, name: str, *, watch: bool) -> None:
    """Load the class and report how that went, then answer each request until the input ends."""
    # The bot gets standard error for its prints and nothing to read, so it cannot cross our lines.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    os.environ[LOADING] = str(path)
    own_calls = {"files_used": watch_files()} if watch else {}
    try:
        host = Host(load_class(path, name))
    except BadInput as error:
        print(encode(error), file=replies)
        return
    sample = decode(requests.readline())
    sample.push(sample.legal_moves[0])  # loads the rules before any clock runs
    print(encode(None), file=replies)
    for request in requests:
        method, arguments = decode(request)
        try:
            reply = encode((own_calls.get(method) or getattr(host, method))(*arguments))
        except Exception as error:
            reply = encode(EngineFault(f"raised {_describe(error, path)}"))
        print(reply, file=replies)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), sys.argv[2], watch=WATCH in sys.argv[3:])
