"""A game or a study with all its variations, for either game."""

import importlib
from typing import Any

from outflank.core.errors import BadInput
from outflank.core.game import game_spec
from outflank.core.record import GameRecord, Node
from outflank.store import Origin, SavedGame, Store
from outflank.store.saved import describe_result
from outflank.web.games.session import GameSession
from outflank.web.jobs.compiler import RULES
from outflank.web.jobs.warmup import WARMUP


def read_position(game: str, text: str) -> GameRecord[Any, Any]:
    """Return the record of a start and moves, as the board's address gives them."""
    WARMUP.wait(game_spec(game).name, RULES)
    return _module(game).read(text.strip())


def open_for_study(store: Store, game_id: int) -> SavedGame:
    """Load a game, unless a person who is playing it could learn a secret from it."""
    saved = GameSession.open(store, game_id).saved
    if saved.viewer is not None:
        raise BadInput("this game can be studied once it is over: until then an army is hidden")
    return saved


def describe_tree(saved: SavedGame, *, positions: bool = False) -> dict[str, Any]:
    """Return a record with its `plies`: the root, then each move after its `parent`.

    With `positions`, each has its position, as a JSON merge patch on its parent's.
    """
    record = saved.record
    nodes = list(Node.of(record.line).walk())
    places = {node: place for place, node in enumerate(nodes)}
    plies: list[dict[str, Any]] = [
        {"move": str(node.move), "parent": places[node.parent]} if node.parent else {}
        for node in nodes
    ]
    for node, ply in zip(nodes, plies, strict=True):
        if node.comment or node.glyphs:
            ply |= {"comment": node.comment, "glyphs": node.glyphs}
    if positions:
        for ply, patch in zip(plies, _patches(record, nodes), strict=True):
            ply["position"] = patch
    return {
        "id": saved.id,
        "game": record.GAME,
        "study": saved.origin is Origin.STUDY,
        "revision": saved.revision,
        "players": record.players,
        "event": record.event,
        "given": record.given,
        "result": describe_result(record.result, record.SIDES),
        "start": record.start_text(),
        "first": record.SIDES[record.mover(0)].lower(),
        "length": len(record.moves),
        "plies": plies,
    }


def _patches(record: GameRecord[Any, Any], nodes: list[Node[Any]]) -> list[dict[str, Any]]:
    module, patches = _module(record.GAME), []
    reached: dict[Node[Any], tuple[Any, dict[str, Any]]] = {}
    for node in nodes:
        game, before = reached[node.parent] if node.parent else (record.position(0), {})
        if node.parent:
            game = module.after(game, node.move)
            if node is node.parent.children[-1]:
                del reached[node.parent]
        reached[node] = game, module.describe(game) | {"legal": {}}
        patches.append(_patch(before, reached[node][1]))
    return patches


def _patch(old: Any, new: Any) -> Any:
    """Return what turns one JSON value into another, as in RFC 7386."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    changed = (key for key in old | new if old.get(key) != new.get(key))
    return {key: _patch(old.get(key), new.get(key)) for key in changed}


def _module(game: str) -> Any:
    return importlib.import_module(f"{__package__}.{game_spec(game).name}")
