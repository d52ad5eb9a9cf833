"""Each move judged from its maker's view, and then told apart from its luck."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from outflank.core.arguments import checked
from outflank.core.concurrency.workers import MAX_THREADS, core_count
from outflank.core.errors import BadInput, IllegalMove
from outflank.core.review import Quality
from outflank.core.search import Control
from outflank.stratego.formats import Record
from outflank.stratego.game import Game
from outflank.stratego.pieces import Move, Square
from outflank.stratego.replay import Misreading, misreading, positions
from outflank.stratego.review.reasons import explain
from outflank.stratego.review.verdict import Verdict
from outflank.stratego.view import View

if TYPE_CHECKING:
    from outflank.stratego.engine.appraisal import Appraisal


@checked
def review(
    game: Game,
    quality: Quality = Quality.FULL,
    control: Control | None = None,
    *,
    given: int = 0,
    threads: int | None = None,
) -> Iterator[Verdict]:
    """Judge every move of a finished game but the first `given`, in the order of play."""
    if not game.outcome():
        raise BadInput("a review shows both armies, so the game must be over")
    if not game.playable:
        raise BadInput("a review needs both armies, and some ranks of this game are unknown")
    if threads is not None and not 1 <= threads <= MAX_THREADS:
        raise BadInput(f"threads must be between 1 and {MAX_THREADS}, got {threads}")
    return _verdicts(game, quality, control, given, threads or core_count())


def review_record(
    record: Record, quality: Quality, threads: int | None, control: Control | None
) -> Iterator[Verdict]:
    """Judge a record's main line."""
    return review(record.game(), quality, control, given=record.given, threads=threads)


@checked
def judge(view: View, move: Move | str, quality: Quality = Quality.FULL) -> Verdict:
    """Judge any move as a review would. A view holds no hidden rank, so there is no luck in it."""
    view.require_codes()
    if (move := Move.parse(move)) not in view.legal_moves:
        raise IllegalMove(f"{move} cannot be played here")
    return _verdict(view, move, _appraiser(quality)(view))


def _appraiser(quality: Quality) -> "Callable[[View], Appraisal]":
    # The library imports this module to read kept verdicts, which needs no engine.
    from outflank.stratego.engine.appraisal import EFFORTS, Appraisal
    from outflank.stratego.players.master import Master

    return partial(Appraisal, Master().agent, effort=EFFORTS[quality])


def _verdicts(
    game: Game, quality: Quality, control: Control | None, given: int, threads: int
) -> Iterator[Verdict]:
    before = [position.copy() for position in positions(game)][given:-1]
    in_hindsight = partial(_in_hindsight, _appraiser(quality))
    bluffers = set[Square]()
    pool = ThreadPoolExecutor(threads, "review")
    try:
        for verdict, misread in pool.map(in_hindsight, before, game.moves[given:]):
            if control and control.cancelled:
                return
            if misread and misread.origin not in bluffers:
                bluffers.add(misread.origin)
                verdict = replace(verdict, bluff=_bluff(misread))
            yield verdict
    finally:
        pool.shutdown(cancel_futures=True)


def _in_hindsight(
    appraise: "Callable[[View], Appraisal]", game: Game, move: Move
) -> tuple[Verdict, Misreading | None]:
    """Judge a move, and only then look at the ranks that were hidden from its maker."""
    view = game.view(game.turn)
    appraisal = appraise(view)
    verdict = _verdict(view, move, appraisal)
    if (defender := game[move.target]) and not defender.revealed and defender.rank is not None:
        luck = appraisal.luck(move, defender.rank)
        luck = min(max(luck, -verdict.win), 1 - verdict.win)
        verdict = replace(verdict, luck=round(luck, 3))
    return verdict, misreading(game, move, appraisal.odds)


def _verdict(view: View, move: Move, appraisal: "Appraisal") -> Verdict:
    win, best_win, line = appraisal.compare(move)
    verdict = Verdict(view.ply, view.ply + 1, view.side, move, win, line[0], best_win, line)
    if not verdict.is_mistake:
        return verdict
    return replace(verdict, reason=explain(view, appraisal.odds, move, line[0], best_win))


def _bluff(misread: Misreading) -> str:
    return f"{misread.deed}, when it looked {misread.sureness:.0%} sure of {misread.fate}"
