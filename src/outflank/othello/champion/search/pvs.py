"""The principal-variation search, for the midgame and for all but the last empties of the endgame.

A search that is as deep as the empty squares reaches the end of the game. At `EXACT` selectivity
its score is then the true one. A window wider than one unit marks a PV node.
"""

from outflank.native.intrinsics import popcount, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, int64
from outflank.othello.champion import transposition as tt
from outflank.othello.champion.endgame.last_12 import FEW, solve_last_12
from outflank.othello.champion.eval.network import DISC, INFINITY, MAX_SCORE
from outflank.othello.champion.movelist import enter, key_after, list_moves, square_at, take_best
from outflank.othello.champion.search import cutoffs, ordering, parallel, probcut
from outflank.othello.champion.search.probcut import EXACT, at_most, is_futile, just_outside
from outflank.othello.champion.static_eval import (
    UNKNOWN,
    evaluate_frame,
    refresh_features,
    update_features,
)
from outflank.othello.champion.worker import ENDGAME_EMPTIES, Frame, Worker
from outflank.othello.rules import EMPTY, PASS_SQUARE, final_score, legal_moves

_LARGE_MIDGAME, _LARGE_ENDGAME = 6, 14
"""The depths from which it pays to look up every move, and to share the moves among threads."""


@inline
def _update_pv(frame: Frame, square: int, rest: Frame) -> None:
    """Make a move, and the line that was found after it, the frame's principal variation."""
    frame.pv[0] = square
    for index in range(rest.pv_length):
        frame.pv[index + 1] = rest.pv[index]
    frame.pv_length = rest.pv_length + 1


@inline
def _is_taken(
    worker: Worker,
    frame: Frame,
    own: U64,
    other: U64,
    square: int,
    draft: int,
    floor: int,
    ply: int,
) -> bool:
    """Tell whether another thread is already asking whether a move beats `floor`."""
    child = key_after(frame, own, other, square)
    task = parallel.task_of(child, draft - 1, -floor - 1, -floor)
    return parallel.is_taken(worker, ply + 1, task)


@kernel
def search(
    worker: Worker, own: U64, other: U64, moves: U64, alpha: int, beta: int, depth: int, ply: int
) -> int:
    """Score the position of `worker.frames[ply]`, given its legal moves.

    Requires `depth` to be at most the empty squares. A score outside the window is only a bound;
    inside it, the frame gets the principal variation. The score means nothing if
    `parallel.is_abandoned(worker, ply)` afterwards.
    """
    frame, next_frame = worker.frames[ply], worker.frames[ply + 1]
    frame.pv_length = 0
    empties = popcount(~(own | other))
    to_end, pv_node = depth == empties, beta - alpha > 1
    selectivity = worker.selectivity if to_end else worker.midgame_selectivity
    prunes = selectivity != EXACT

    # 1. Hand the smallest searches to code that has less to do, and pass if we must.
    if to_end and not pv_node and FEW <= depth <= ENDGAME_EMPTIES - prunes:
        return DISC * solve_last_12(worker, own, other, alpha // DISC, moves, empties)
    if moves == EMPTY:
        replies = legal_moves(other, own)
        if replies == EMPTY:
            return DISC * final_score(own, other)
        update_features(frame, next_frame, PASS_SQUARE, EMPTY, UNKNOWN)
        score = -search(worker, other, own, replies, -beta, -alpha, depth, ply + 1)
        _update_pv(frame, PASS_SQUARE, next_frame)
        if parallel.restarts(worker, ply):
            return search(worker, own, other, moves, alpha, beta, depth, ply)
        return score
    if depth == 0:
        return evaluate_frame(worker, frame, own, other, moves)
    if depth == 1 and not pv_node:
        return cutoffs.one_ply(worker, frame, own, other, moves, beta)

    # 2. Transposition and stability cut-offs.
    key = tt.key_of(own, other)
    bucket = tt.bucket_of(worker.tt, key, tt.SLOTS)
    prefetch(bucket)
    worker.nodes += 1
    parallel.poll(worker, ply)
    if parallel.is_abandoned(worker, ply):
        return 0
    draft = depth + selectivity if to_end else depth
    entry = tt.probe(bucket, key, tt.SLOTS)
    if not pv_node:
        known = cutoffs.bound_cutoff(worker, own, other, entry, draft, alpha)
        if known != UNKNOWN:
            return known

    # 3. ProbCut: trust the evaluation, or a shallow probe, that falls far outside the window.
    if prunes and not pv_node:
        lead = evaluate_frame(worker, frame, own, other, moves) - alpha
        if probcut.static_cutoff(worker, own, other, lead, selectivity, empties, depth):
            return just_outside(alpha, beta, lead, to_end)
        shallow = probcut.probe_depth(depth)
        error = probcut.probe_margin(worker, selectivity, empties, depth)
        bar = alpha + error if lead > 0 else alpha - error
        if shallow and abs(bar) < MAX_SCORE:
            score = search(worker, own, other, moves, bar, bar + 1, shallow, ply)
            if (score > bar) == (lead > 0) or parallel.is_abandoned(worker, ply):
                return just_outside(alpha, beta, lead, to_end)
            entry = tt.probe(bucket, key, tt.SLOTS)

    # 4. List the transposition table's move. The rest wait until it fails, unless the search is so
    # large that it pays to look each one up for an ETC cut-off.
    tt_move = ordering.list_tt_move(frame, own, other, moves, entry)
    unlisted, start, count = moves ^ tt_move, int64(tt_move != EMPTY), popcount(moves)
    large = depth >= (_LARGE_ENDGAME if to_end else _LARGE_MIDGAME)
    if large and not pv_node:
        list_moves(frame, own, other, unlisted, start)
        unlisted = EMPTY
        known = cutoffs.etc_cutoff(worker, frame, own, other, count, draft, beta)
        if known != UNKNOWN:
            return known

    shared = large and worker.threads > 1
    task = parallel.task_of(key, draft, alpha, beta)
    if shared:
        parallel.begin(worker, ply, task)
    best, best_square, floor = -INFINITY, tt.NO_SQUARE, alpha
    index, end = 0, count
    while index < end and best < beta:
        # 5. Order the rest by evaluation and, when much is at stake, by a shallow search.
        if index == start < count:
            list_moves(frame, own, other, unlisted, start)
            ordering.evaluate_moves(worker, frame, own, other, start, count, floor, depth, to_end)
            shallow = ordering.shallow_depth(depth, to_end, pv_node)
            for later in range(start, count if shallow and count - start > 1 else 0):
                if ordering.deserves_search(frame, later, floor):
                    square, (low, high) = square_at(frame, later), ordering.shallow_window(floor)
                    mine, theirs, replies = enter(frame, next_frame, own, other, square)
                    score = -search(worker, mine, theirs, replies, -high, -low, shallow, ply + 1)
                    ordering.reprioritise(frame, later, score, floor, to_end)
        ordered = start <= index < count
        square = take_best(frame, index, count) if ordered else square_at(frame, index)
        first, index = index == 0, index + 1

        # 6. Prune a futile move, and postpone one that another thread has taken.
        if ordered and not first:
            if prunes and is_futile(worker, frame, own, other, square, floor, selectivity, depth):
                best = max(best, at_most(floor, to_end))
                continue
            if shared and _is_taken(worker, frame, own, other, square, draft, floor, ply):
                frame.moves[end] = square
                end += 1
                continue

        # 7. Search the first move in full. Of the others, first ask only whether they are better.
        mine, theirs, replies = enter(frame, next_frame, own, other, square)
        roof = beta if first else floor + 1
        score = -search(worker, mine, theirs, replies, -roof, -floor, depth - 1, ply + 1)
        if roof <= score < beta and not parallel.is_abandoned(worker, ply + 1):
            score = -search(worker, mine, theirs, replies, -beta, -floor, depth - 1, ply + 1)
        if parallel.is_abandoned(worker, ply + 1):
            break
        if score > best:
            best, best_square = score, square
        if pv_node and score > floor:
            floor = score
            _update_pv(frame, square, next_frame)
            if ply == 0:
                worker.root_square, worker.root_score = square, score

    # 8. Keep the result, unless the search was stopped or another thread got there first.
    if parallel.is_abandoned(worker, ply + 1):
        parallel.leave(worker, ply)
        if parallel.restarts(worker, ply):
            return search(worker, own, other, moves, alpha, beta, depth, ply)
        return 0
    tt.store_bounds(bucket, key, worker.age, draft, alpha, beta, best, best_square)
    if shared:
        parallel.finish(worker, ply, task)
    return best


@kernel
def aspiration_search(worker: Worker, own: U64, other: U64, depth: int, guess: int) -> int:
    """Find a position's score and line, in a window around `guess` that moves until it holds."""
    refresh_features(worker.frames[0], own, other)
    to_end = depth == popcount(~(own | other))
    step = DISC if to_end else 2 * DISC
    if to_end:
        guess = at_most(guess + DISC, to_end)
    alpha, beta = (guess - step, guess + step) if depth > 2 else (-INFINITY, INFINITY)
    fell = rose = False
    while True:
        alpha, beta = max(alpha, -INFINITY), min(beta, INFINITY)
        score = search(worker, own, other, legal_moves(own, other), alpha, beta, depth, 0)
        if alpha < score < beta or parallel.is_abandoned(worker, 0):
            return score
        # A selective search can contradict itself. From then on the window only grows.
        fell, rose = fell or score <= alpha, rose or score >= beta
        if score <= alpha:
            alpha, beta = score - step, beta if rose else score + DISC
        else:
            alpha, beta = alpha if fell else score - DISC, score + step
        if not to_end:
            step *= 2
