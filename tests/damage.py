"""Feeds a game's readers files that have been damaged at random."""

import random
import re

from outflank.core.errors import BadInput


def records_of_damaged(formats, sound, splinters, trials=300):
    """Yield whatever is read from damaged copies of `sound`. Any error must be one plain line."""
    rng = random.Random(0)
    for _ in range(trials):
        raw = bytearray(sound)
        for _ in range(rng.randint(1, 3)):
            at, elsewhere = rng.randrange(len(raw)), rng.randrange(len(raw))
            scraps = rng.randbytes(1), rng.choice(splinters).encode(), raw[elsewhere:][:9], b""
            raw[at : at + rng.randint(0, 3)] = rng.choice(scraps)
        try:
            yield from formats.parse(bytes(raw), warn=lambda _: None)
        except BadInput as error:
            assert re.fullmatch(r"input: [^\x00-\x1f]+", str(error)), raw  # noqa: PT017
