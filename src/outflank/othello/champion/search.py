"""The principal-variation search, for the midgame and for all but the last empties of the endgame.

A search that is as deep as the empty squares reaches the end of the game. At the `EXACT` level its
score is then the true one. A window wider than one unit marks a node on the principal variation.
"""

from outflank.native.intrinsics import popcount, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, int64
from outflank.othello.champion import ordering, selectivity, shortcuts, table, team
from outflank.othello.champion.moves import (
    UNKNOWN,
    describe,
    describe_next,
    enter,
    estimate_position,
    key_after,
    list_moves,
    square_at,
    take_best,
)
from outflank.othello.champion.near_end import near_end
from outflank.othello.champion.network import DISC, INFINITY, MAX_SCORE
from outflank.othello.champion.selectivity import EXACT, at_most, is_hopeless, just_outside
from outflank.othello.champion.worker import NEAR_END, Frame, Worker
from outflank.othello.rules import EMPTY, PASS_SQUARE, final_score, legal_moves

_LARGE_MIDGAME, _LARGE_ENDGAME = 6, 14
"""The depths from which it pays to look up every move, and to share the moves among threads."""


@inline
def _extend_line(frame: Frame, square: int, rest: Frame) -> None:
    """Make a move, and the line that was found after it, the frame's line of best play."""
    frame.line[0] = square
    for index in range(rest.line_length):
        frame.line[index + 1] = rest.line[index]
    frame.line_length = rest.line_length + 1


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
    """Tell whether a teammate is already asking whether a move beats `floor`."""
    child = key_after(frame, own, other, square)
    return team.is_taken(worker, ply + 1, team.task_of(child, draft - 1, -floor - 1, -floor))


@kernel
def search(
    worker: Worker, own: U64, other: U64, moves: U64, alpha: int, beta: int, depth: int, ply: int
) -> int:
    """Score the position that `worker.frames[ply]` describes, given its legal moves.

    Requires `depth` to be at most the empty squares. A score outside the window is only a bound;
    inside it, the frame gets the line of best play. The score means nothing if
    `team.is_abandoned(worker, ply)` afterwards.
    """
    frame, next_frame = worker.frames[ply], worker.frames[ply + 1]
    frame.line_length = 0
    empties = popcount(~(own | other))
    to_end, on_line = depth == empties, beta - alpha > 1
    level = worker.level if to_end else worker.midgame_level
    prunes = level != EXACT

    # 1. Hand the smallest searches to code that has less to do, and pass if we must.
    if to_end and not on_line and 3 <= depth <= NEAR_END - prunes:
        return DISC * near_end(worker, own, other, alpha // DISC, moves, empties)
    if moves == EMPTY:
        replies = legal_moves(other, own)
        if replies == EMPTY:
            return DISC * final_score(own, other)
        describe_next(frame, next_frame, PASS_SQUARE, EMPTY, UNKNOWN)
        score = -search(worker, other, own, replies, -beta, -alpha, depth, ply + 1)
        _extend_line(frame, PASS_SQUARE, next_frame)
        if team.restarts(worker, ply):
            return search(worker, own, other, moves, alpha, beta, depth, ply)
        return score
    if depth == 0:
        return estimate_position(worker, frame, own, other, moves)
    if depth == 1 and not on_line:
        return shortcuts.one_ply(worker, frame, own, other, moves, beta)

    # 2. Answer from what is already proved.
    key = table.key_of(own, other)
    bucket = table.bucket_of(worker.shared, key, table.SLOTS)
    prefetch(bucket)
    worker.nodes += 1
    team.poll(worker, ply)
    if team.is_abandoned(worker, ply):
        return 0
    draft = depth + level if to_end else depth
    entry = table.probe(bucket, key, table.SLOTS)
    if not on_line:
        known = shortcuts.proved_bound(worker, own, other, entry, draft, alpha)
        if known != UNKNOWN:
            return known

    # 3. ProbCut: trust the evaluation, or a shallow probe, that falls far outside the window.
    if prunes and not on_line:
        lead = estimate_position(worker, frame, own, other, moves) - alpha
        if selectivity.trusts_evaluation(worker, own, other, lead, level, empties, depth):
            return just_outside(alpha, beta, lead, to_end)
        shallow = selectivity.probe_depth(depth)
        error = selectivity.probe_margin(worker, level, empties, depth)
        bar = alpha + error if lead > 0 else alpha - error
        if shallow and abs(bar) < MAX_SCORE:
            score = search(worker, own, other, moves, bar, bar + 1, shallow, ply)
            if (score > bar) == (lead > 0) or team.is_abandoned(worker, ply):
                return just_outside(alpha, beta, lead, to_end)
            entry = table.probe(bucket, key, table.SLOTS)

    # 4. List the table's move. The rest wait until it fails, unless the search is so large that
    # it pays to look each one up, in case a transposition has already proved it good enough.
    hint = ordering.list_hint(frame, own, other, moves, entry)
    unlisted, hinted, count = moves ^ hint, int64(hint != EMPTY), popcount(moves)
    large = depth >= (_LARGE_ENDGAME if to_end else _LARGE_MIDGAME)
    if large and not on_line:
        list_moves(frame, own, other, unlisted, hinted)
        unlisted = EMPTY
        known = shortcuts.known_refutation(worker, frame, own, other, count, draft, beta)
        if known != UNKNOWN:
            return known

    shared = large and worker.team_size > 1
    task = team.task_of(key, draft, alpha, beta)
    if shared:
        team.begin(worker, ply, task)
    best, best_square, floor = -INFINITY, table.NO_SQUARE, alpha
    index, end = 0, count
    while index < end and best < beta:
        # 5. Order the rest by evaluation and, when much is at stake, by a shallow search.
        if index == hinted < count:
            list_moves(frame, own, other, unlisted, hinted)
            ordering.estimate_moves(worker, frame, own, other, hinted, count, floor, depth, to_end)
            shallow = ordering.shallow_depth(depth, to_end, on_line)
            for later in range(hinted, count if shallow and count - hinted > 1 else 0):
                if ordering.deserves_search(frame, later, floor):
                    square, (low, high) = square_at(frame, later), ordering.shallow_window(floor)
                    mine, theirs, replies = enter(frame, next_frame, own, other, square)
                    score = -search(worker, mine, theirs, replies, -high, -low, shallow, ply + 1)
                    ordering.reprioritise(frame, later, score, floor, to_end)
        ordered = hinted <= index < count
        square = take_best(frame, index, count) if ordered else square_at(frame, index)
        first, index = index == 0, index + 1

        # 6. Skip a move that evaluates as hopeless, and postpone one that a teammate has taken.
        if ordered and not first:
            if prunes and is_hopeless(worker, frame, own, other, square, floor, level, depth):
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
        if roof <= score < beta and not team.is_abandoned(worker, ply + 1):
            score = -search(worker, mine, theirs, replies, -beta, -floor, depth - 1, ply + 1)
        if team.is_abandoned(worker, ply + 1):
            break
        if score > best:
            best, best_square = score, square
        if on_line and score > floor:
            floor = score
            _extend_line(frame, square, next_frame)
            if ply == 0:
                worker.root_square, worker.root_score = square, score

    # 8. Keep the result, unless the search was stopped or a teammate got there first.
    if team.is_abandoned(worker, ply + 1):
        team.leave(worker, ply)
        if team.restarts(worker, ply):
            return search(worker, own, other, moves, alpha, beta, depth, ply)
        return 0
    table.record(bucket, key, worker.age, draft, alpha, beta, best, best_square)
    if shared:
        team.finish(worker, ply, task)
    return best


@kernel
def aspirate(worker: Worker, own: U64, other: U64, depth: int, guess: int) -> int:
    """Find a position's score and line, in a window around `guess` that moves until it holds."""
    describe(worker.frames[0], own, other)
    to_end = depth == popcount(~(own | other))
    step = DISC if to_end else 2 * DISC
    if to_end:
        guess = at_most(guess + DISC, to_end)
    alpha, beta = (guess - step, guess + step) if depth > 2 else (-INFINITY, INFINITY)
    fell = rose = False
    while True:
        alpha, beta = max(alpha, -INFINITY), min(beta, INFINITY)
        score = search(worker, own, other, legal_moves(own, other), alpha, beta, depth, 0)
        if alpha < score < beta or team.is_abandoned(worker, 0):
            return score
        # A selective search can contradict itself. From then on the window only grows.
        fell, rose = fell or score <= alpha, rose or score >= beta
        if score <= alpha:
            alpha, beta = score - step, beta if rose else score + DISC
        else:
            alpha, beta = alpha if fell else score - DISC, score + step
        if not to_end:
            step *= 2
