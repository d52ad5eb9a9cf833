"""The study board and the algorithm pages, timed over HTTP as the page calls them."""

import json
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from outflank.bench import Figure, Settings, best_time

if TYPE_CHECKING:
    from outflank.bench._server import Server

MIDGAME = {"position": "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5"}
WEIGHTING = {"weighting": {"weights": {"stability": 10}, "depth": 3}}

REQUESTS: dict[str, tuple[str, object]] = {
    "A position with its metrics": ("analysis/position", MIDGAME),
    "Every move scored after a slider moves": ("analysis/rank", MIDGAME | WEIGHTING),
    "A trial match of 100 games": (
        "analysis/match",
        {**WEIGHTING, "opponent": "default", "games": 100},
    ),
    "Minimax's tree, depth 3": ("learn/tree", {**MIDGAME, "player": "minimax", "depth": 3}),
    "Alpha-beta's tree, depth 4": ("learn/tree", {**MIDGAME, "player": "alphabeta", "depth": 4}),
    "The chart of positions against depth": ("learn/growth", MIDGAME),
    "Stratego's belief and tree, depth 3": ("learn/belief", {"depth": 3}),
}


def run(settings: Settings) -> Iterator[Figure]:
    """Time each request from start to finish."""
    from outflank.bench._server import server

    with server() as running:
        running.wait_for_engines()
        for name, (path, body) in REQUESTS.items():
            yield Figure(name, 1000 * best_time(partial(running.ask, f"/api/{path}", body)), "ms")
        yield _tree_search(running)


def _tree_search(server: "Server") -> Figure:
    from outflank import othello

    ask = partial(server.ask, "/api/learn/playouts", {**MIDGAME, "playouts": 1000})
    answer, board = ask(), othello.Board(MIDGAME["position"])

    def bare() -> None:
        server.ask_nothing()
        othello.player("mcts:playouts=1000").choose(board)
        json.loads(json.dumps(answer))

    name, floor = "1,000 iterations of tree search", "a request, the search and its JSON"
    return Figure(name, 1000 * best_time(ask, 10), "ms", floor, 1000 * best_time(bare, 10))
