"""The principal-variation search, for the midgame and for all but the last empties of the endgame.

A search that is as deep as the empty squares reaches the end of the game. At the `EXACT` level its
score is then the true one. A window wider than one unit marks a node on the principal variation.
"""

from outflank.native.intrinsics import lowest_bit, pointer, popcount, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, int64
from outflank.othello.champion import table, team
from outflank.othello.champion.anchored import ceiling
from outflank.othello.champion.moves import (
    BESIDE_CORNERS,
    UNKNOWN,
    after,
    describe,
    describe_next,
    estimate_move,
    estimate_position,
    list_move,
    list_moves,
    prefer,
    square_at,
    take_best,
)
from outflank.othello.champion.near_end import near_end
from outflank.othello.champion.network import DISC, MAX_SCORE
from outflank.othello.champion.ordering import (
    enter,
    estimate_moves,
    key_after,
    known_refutation,
    ordering_depth,
    prioritise,
)
from outflank.othello.champion.selectivity import (
    EXACT,
    at_least,
    at_most,
    evaluation_margin,
    probe_depth,
    probe_margin,
    risks_wipeout,
)
from outflank.othello.champion.worker import NEAR_END, Frame, Worker
from outflank.othello.rules import CORNERS, EMPTY, PASS_SQUARE, bit, final_score, flips, legal_moves

INFINITY = MAX_SCORE + 1
_LARGE_MIDGAME, _LARGE_ENDGAME = 6, 14
"""The depths from which it pays to look up every move, and to share the moves among threads."""


@kernel
def _one_ply(worker: Worker, frame: Frame, own: U64, other: U64, moves: U64, beta: int) -> int:
    """Return the best evaluation one move on, or the first that reaches beta."""
    killer = pointer(worker.killers, popcount(~(own | other)))
    best = -INFINITY
    while moves:
        square = lowest_bit(prefer(prefer(prefer(moves, bit(killer[0])), CORNERS), ~BESIDE_CORNERS))
        moves ^= bit(square)
        turned = flips(own, other, square)
        replies = legal_moves(other ^ turned, own | turned | bit(square))
        best = max(best, estimate_move(worker, frame, own, other, square, turned, replies))
        if best >= beta:
            killer[0] = square
            break
    return best


@inline
def _proved_bound(worker: Worker, own: U64, other: U64, entry: U64, draft: int, alpha: int) -> int:
    """Settle a null window from the table or from stable discs, or return `UNKNOWN`."""
    if table.draft_of(entry) >= draft:
        if table.lower_bound(entry) > alpha:
            return table.lower_bound(entry)
        if table.upper_bound(entry) <= alpha:
            return table.upper_bound(entry)
    empties = popcount(~(own | other))
    if draft >= empties:
        most = DISC * ceiling(own, other, alpha // DISC, empties)
        if most <= alpha:
            return most
    return UNKNOWN


@inline
def _list_hint(frame: Frame, own: U64, other: U64, moves: U64, entry: U64) -> U64:
    """List the table's move first, if it has one, and return it as a bitboard."""
    square = table.best_square(entry)
    if square == table.NO_SQUARE or not moves & bit(square):
        return EMPTY
    list_move(frame, own, other, square, 0)
    pointer(frame.estimates, square)[0] = UNKNOWN
    return bit(square)


@inline
def _extend_line(frame: Frame, square: int, rest: Frame) -> None:
    frame.line[0] = square
    for index in range(rest.line_length):
        frame.line[index + 1] = rest.line[index]
    frame.line_length = rest.line_length + 1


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

    # 1. Hand the smallest searches to code that has less to do, and pass if we must.
    if to_end and not on_line and 3 <= depth <= NEAR_END - (level != EXACT):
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
        return _one_ply(worker, frame, own, other, moves, beta)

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
    known = UNKNOWN if on_line else _proved_bound(worker, own, other, entry, draft, alpha)
    if known != UNKNOWN:
        return known

    # 3. ProbCut: trust the evaluation, or a shallow probe, that falls far outside the window.
    if level != EXACT and not on_line:
        lead = estimate_position(worker, frame, own, other, moves) - alpha
        clear = abs(lead) > evaluation_margin(worker, level, empties, depth)
        if clear and not risks_wipeout(own, other):
            return at_least(beta, to_end) if lead > 0 else at_most(alpha, to_end)
        shallow, error = probe_depth(depth), probe_margin(worker, level, empties, depth)
        bar = alpha + error if lead > 0 else alpha - error
        if shallow and abs(bar) < MAX_SCORE:
            score = search(worker, own, other, moves, bar, bar + 1, shallow, ply)
            if (score > bar) == (lead > 0) or team.is_abandoned(worker, ply):
                return at_least(beta, to_end) if lead > 0 else at_most(alpha, to_end)
            entry = table.probe(bucket, key, table.SLOTS)

    # 4. List the table's move. The rest wait until it fails, unless the search is so large that
    # it pays to look each one up, in case a transposition has already proved it good enough.
    hint = _list_hint(frame, own, other, moves, entry)
    unlisted, hinted, count = moves ^ hint, int64(hint != EMPTY), popcount(moves)
    large = depth >= (_LARGE_ENDGAME if to_end else _LARGE_MIDGAME)
    if large and not on_line:
        list_moves(frame, own, other, unlisted, hinted)
        unlisted = EMPTY
        known = known_refutation(worker, frame, own, other, count, draft, beta)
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
            estimate_moves(worker, frame, own, other, hinted, count, floor, depth, to_end)
            shallow = ordering_depth(depth, to_end, on_line)
            for later in range(hinted, count if shallow and count - hinted > 1 else 0):
                square = square_at(frame, later)
                estimate = -pointer(frame.estimates, square)[0]
                if estimate > floor - 12 * DISC:
                    low, high = max(floor - 8 * DISC, -INFINITY), min(floor + 6 * DISC, INFINITY)
                    mine, theirs, replies = enter(frame, next_frame, own, other, square)
                    score = -search(worker, mine, theirs, replies, -high, -low, shallow, ply + 1)
                    prioritise(frame, later, (3 * score + estimate) // 4 - floor, to_end)
        ordered = hinted <= index < count
        square = take_best(frame, index, count) if ordered else square_at(frame, index)
        first, index = index == 0, index + 1

        # 6. Skip a move that evaluates as hopeless, and postpone one that a teammate has taken.
        if ordered and not first:
            if level != EXACT:
                margin = evaluation_margin(worker, level, empties - 1, depth - 1)
                hopeless = margin - pointer(frame.estimates, square)[0] <= floor
                if hopeless and not risks_wipeout(*after(frame, own, other, square)):
                    best = max(best, at_most(floor, to_end))
                    continue
            if shared:
                child = key_after(frame, own, other, square)
                subtask = team.task_of(child, draft - 1, -floor - 1, -floor)
                if team.is_taken(worker, ply + 1, subtask):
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
