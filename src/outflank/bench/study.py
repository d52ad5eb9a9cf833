"""The study board and the algorithm pages, timed over HTTP as the page calls them."""

import json
import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from outflank.bench import Figure, Settings, best_time

if TYPE_CHECKING:
    from outflank.bench._server import Server

MIDGAME = {"position": "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5"}
WEIGHTING = {"weighting": {"weights": {"stability": 10}, "depth": 3}}
REPERTOIRE_MOVES = 5000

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
        yield from _studies(running)


def _studies(server: "Server") -> Iterator[Figure]:
    from outflank import othello, stratego
    from outflank.othello.formats import Record as OthelloRecord
    from outflank.store import Library
    from outflank.stratego.formats import Record as StrategoRecord

    rng, library = random.Random(1), Library(server.home / "games.sqlite")

    def played(game: Any, plies: int) -> Any:
        while len(game.moves) < plies and not game.outcome():
            game.push(rng.choice(game.legal_moves))
        return game

    def timed(name: str, path: str, body: Callable[[], object] = lambda: None) -> Figure:
        return Figure(name, 1000 * best_time(lambda: server.ask(f"/api/{path}", body())), "ms")

    repertoire = library.add_study(OthelloRecord(), "A repertoire")
    with library.edit_study(repertoire) as study:
        while (size := sum(1 for _ in study.root.walk()) - 1) < REPERTOIRE_MOVES:
            study.add(played(othello.Board(), 20).moves)
    yield timed(f"Opening a study of {size:,} moves", f"games/{repertoire}/tree")
    yield timed(
        "Saving an edit to it",
        f"studies/{repertoire}/edits",
        lambda: {"edits": [{"do": "rename", "text": str(rng.random())}]},
    )
    game = played(stratego.Game(stratego.Setup.generate(3), stratego.Setup.generate(4)), 400)
    record = StrategoRecord.of(game)
    tree = f"games/{library.add_study(record, 'A game')}/tree"
    position = {"position": f"{record.start_text()};{' '.join(map(str, game.moves))}"}
    yield timed(f"Opening a Stratego game of {game.ply} moves", tree)
    yield timed("Its last position", "stratego/study/position", lambda: position)
    yield timed("All its positions, for a read-only link", f"{tree}?positions=true")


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
