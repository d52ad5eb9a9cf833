"""The nodes and moves of a fixed set of searches, which change only if an engine's play does.

Stratego's engine works in floating point, so compare signatures that one machine gave.
"""

import zlib
from collections.abc import Iterator
from typing import Any

from outflank.bench import Figure, Settings
from outflank.core.search import Choice, Limit

_CHAMPION = "champion:threads=1,book=false"
_MASTER = "master:threads=1"

_OTHELLO_GAME = "f5d6c3d3c4f4f6f3e6e7c6g5d2d7f8f7d8c5g8e3e8c7b5b4c8e2a3b6b3a5f1c2a6a4g4d1h5g6h6e1"
_OTHELLO_SEARCHES = (  # a player, its limit, and the moves before each position
    ("minimax", Limit(depth=4), (8, 20, 32)),
    ("alphabeta", Limit(depth=7), (8, 20, 32)),
    ("mcts", Limit(nodes=5000), (8, 20, 32)),
    ("diana-2.0:level=5", Limit(), (8, 20, 32)),
    (_CHAMPION, Limit(depth=16), (8, 20, 32)),
    (_CHAMPION, Limit(depth=60), (38, 39, 40)),
)

_STRATEGO_GAMES = (  # Red's army, Blue's, and the moves before each position
    (
        "FB35723324 B5373BSM57 B6B265B824 6829644222",
        "4B5BFB3352 BB33B32567 877S24845M 2269642622",
        (0, 61, 150),
    ),
    (
        "FB........ 3......... .S9.....M. 2........2",
        "......3BF. .......... .M....9S.. 2....2....",
        (4, 15),
    ),
)
_STRATEGO_SEARCHES = (
    ("easy", Limit()),
    ("medium", Limit()),
    ("hard", Limit(nodes=50_000)),
    (_MASTER, Limit(depth=6)),
    (_MASTER, Limit(nodes=200_000)),
)

_Searches = Iterator[tuple[str, list[Choice[Any]]]]


def run(settings: Settings) -> Iterator[Figure]:
    """Yield each search's moves and nodes, then a game's total and a checksum of all it found."""
    for game, searches in (("Othello", _othello()), ("Stratego", _stratego())):
        nodes = checksum = 0
        for name, choices in searches:
            moves, searched = [str(it.move) for it in choices], sum(it.nodes for it in choices)
            yield Figure(f"{name}: {' '.join(moves)}", searched, "nodes")
            found = [(str(it.move), it.nodes, it.score, *map(str, it.pv)) for it in choices]
            nodes, checksum = nodes + searched, zlib.crc32(repr(found).encode(), checksum)
        yield Figure(f"{game} signature: {checksum:08x}", nodes, "nodes")


def _othello() -> _Searches:
    from outflank import othello

    for spec, limit, plies in _OTHELLO_SEARCHES:
        boards = [othello.Board(_OTHELLO_GAME[: 2 * ply]) for ply in plies]
        yield _name(spec, limit), [othello.player(spec, seed=0).choose(it, limit) for it in boards]


def _stratego() -> _Searches:
    from outflank import stratego

    views = []
    for red, blue, plies in _STRATEGO_GAMES:
        game = stratego.Game(stratego.Setup.parse(red), stratego.Setup.parse(blue))
        player = stratego.player("medium", seed=0)
        while game.ply <= max(plies) and not game.outcome():
            view = game.view(game.turn)
            if game.ply in plies:
                views.append(view)
            game.push(player.choose(view).move)
    for spec, limit in _STRATEGO_SEARCHES:
        yield _name(spec, limit), [stratego.player(spec, seed=0).choose(it, limit) for it in views]


def _name(spec: str, limit: Limit) -> str:
    depth = f", depth {limit.depth}" if limit.depth else ""
    return spec.partition(":")[0] + depth + (f", {limit.nodes:,} nodes" if limit.nodes else "")
