"""The champion's midgame search, beside NTest when `--peer ntest=PATH` names it."""

from collections.abc import Iterator
from statistics import fmean
from time import perf_counter

from outflank.bench import Figure, Settings
from outflank.core.search import Limit

_DEPTH, _NODES = 15, 589_000
_CHAMPION = "champion:threads=1,book=false"
_HELD_OUT = "WTH_2022.wtb"
_MEASURES = ("mean error", "discs"), ("best move missed", "%"), ("a position", "ms")


def run(settings: Settings) -> Iterator[Figure]:
    yield from _punctuality()
    if not (settings.data / "othello").is_dir():
        return
    ours = _accuracy(_CHAMPION, Limit(depth=_DEPTH), settings)
    ntest = settings.peers.get("ntest")
    theirs = ntest and _accuracy(
        f"nboard:cmd={ntest},depth={_DEPTH}", Limit(depth=_DEPTH), settings
    )
    for index, (name, unit) in enumerate(_MEASURES):
        peer = ("NTest", theirs[index]) if theirs else ()
        yield Figure(f"hard-30 at depth {_DEPTH}: {name}", ours[index], unit, *peer)
    ours = _accuracy(_CHAMPION, Limit(nodes=_NODES), settings)
    for (name, unit), value in zip(_MEASURES, ours, strict=True):
        yield Figure(f"hard-30 at {_NODES:,} nodes: {name}", value, unit)
    yield Figure("The evaluation's error at 24 empties", _evaluation_error(settings), "discs")


def _evaluation_error(settings: Settings) -> float:
    """Return the root-mean-square error against the exact scores that WTHOR gives its games."""
    import numpy as np

    from outflank.othello import formats
    from outflank.othello.champion import weights
    from outflank.othello.champion.eval.network import DISC
    from outflank.othello.training.selfplay import Sample
    from outflank.othello.training.validation import evaluation_error

    rows = []
    for record in formats.read(settings.data / "othello" / "wthor" / _HELD_OUT):
        score, _, when = record.tags.get("Theory", "").partition(" at ")
        if when == "24 empties" and (board := record.position(36)).empties == 24:
            rows.append((*board.bitboards, DISC * int(score) * (-1 if board.turn else 1), False))
    return evaluation_error(weights.shipped(), np.array(rows, Sample.dtype))


def _accuracy(spec: str, limit: Limit, settings: Settings) -> tuple[float, float, float]:
    """Return the mean error of the score, the share of best moves missed, and the time."""
    from outflank import othello
    from outflank.othello import formats

    errors, misses, seconds = [], [], []
    with othello.player(spec) as player:
        player.warm_up()
        for problem in formats.read(settings.data / "othello" / "endgames" / "hard-30.obf"):
            board, truth = problem.board(), max(problem.move_scores.values())
            started = perf_counter()
            choice = player.choose(board, limit)
            seconds.append(perf_counter() - started)
            errors.append(abs((choice.score or 0) - truth))
            misses.append(problem.move_scores[choice.move] < truth)
    return fmean(errors), 100 * fmean(misses), 1000 * fmean(seconds)


def _punctuality() -> Iterator[Figure]:
    from outflank import othello
    from outflank.othello.openings import random_opening

    for limit in (0.02, 0.1):
        board, longest = random_opening(0), 0.0
        player = othello.player("champion:book=false")
        player.warm_up()
        while board.legal_moves:
            started = perf_counter()
            board.push(player.choose(board, Limit(time=limit)).move)
            longest = max(longest, perf_counter() - started)
        yield Figure(f"Longest move of a game at {1000 * limit:g} ms", 1000 * longest, "ms")
