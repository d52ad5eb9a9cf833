"""The principal-variation search, for the midgame and for all but the last empties of the endgame.

A search that is as deep as the empty squares reaches the end of the game. At the `EXACT` level its
score is then the true one. A window wider than one unit marks a node on the principal variation.
"""

from outflank.native.intrinsics import lowest_bit, pointer, popcount, prefetch
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, int64, uint64
from outflank.othello.champion import table, team
from outflank.othello.champion.moves import (
    after,
    breadth,
    describe,
    estimate_move,
    estimate_position,
    list_move,
    list_moves,
    set_priority,
    square_at,
    take_best,
)
from outflank.othello.champion.near_end import ceiling, near_end, solving_priority
from outflank.othello.champion.network import DISC, MAX_SCORE
from outflank.othello.champion.selectivity import EVALUATION, EXACT, PROBE, margin, probe_depth
from outflank.othello.champion.worker import MAX_PLY, Frame, Worker
from outflank.othello.rules import (
    CORNERS,
    EMPTY,
    PASS_SQUARE,
    bit,
    final_score,
    flips,
    legal_moves,
)

INFINITY = MAX_SCORE + 1
UNDECIDED = -2 * INFINITY
SLOTS = 4
_BESIDE_CORNERS = uint64(0x42C3_0000_0000_C342)


@kernel
def _one_ply(worker: Worker, frame: Frame, own: U64, other: U64, moves: U64, beta: int) -> int:
    """Return the best evaluation one move on from a described position, or one that reaches beta."""
    killer = pointer(worker.killers, popcount(own | other) & 63)
    best = -INFINITY
    while moves:
        choices = moves & ~_BESIDE_CORNERS if moves & ~_BESIDE_CORNERS else moves
        choices = moves & CORNERS if moves & CORNERS else choices
        square = int64(killer[0]) if moves & bit(killer[0]) else lowest_bit(choices)
        moves ^= bit(square)
        turned = flips(own, other, square)
        replies = legal_moves(other ^ turned, own | turned | bit(square))
        best = max(best, estimate_move(worker, frame, own, other, square, turned, replies))
        if best >= beta:
            killer[0] = square
            break
    return best


@inline
def _known_bound(entry: U64, draft: int, alpha: int, beta: int) -> int:
    """Return a score from the table that settles this window, or `UNDECIDED`."""
    if table.draft_of(entry) >= draft:
        if table.lower_bound(entry) >= beta:
            return table.lower_bound(entry)
        if table.upper_bound(entry) <= alpha:
            return table.upper_bound(entry)
    return UNDECIDED


@inline
def _child_entry(worker: Worker, frame: Frame, own: U64, other: U64, index: int) -> U64:
    next_own, next_other = after(frame, own, other, square_at(frame, index))
    key = table.key_of(next_own, next_other)
    return table.probe(table.bucket_of(worker.shared, key, SLOTS), key, SLOTS)


@inline
def _prefetch_children(worker: Worker, frame: Frame, own: U64, other: U64, count: int) -> None:
    for index in range(count):
        next_own, next_other = after(frame, own, other, square_at(frame, index))
        prefetch(table.bucket_of(worker.shared, table.key_of(next_own, next_other), SLOTS))


@inline
def _known_refutation(
    worker: Worker, frame: Frame, own: U64, other: U64, count: int, draft: int, beta: int
) -> int:
    """Return a score of at least beta that the table already holds for some move."""
    for index in range(count):
        entry = _child_entry(worker, frame, own, other, index)
        if table.draft_of(entry) >= draft - 1 and -table.upper_bound(entry) >= beta:
            return -table.upper_bound(entry)
    return UNDECIDED


@inline
def _likely(bound: int, to_end: bool) -> int:
    """Return the score to report for "probably at least `bound`". Final scores are even."""
    return bound + -bound % (2 * DISC) if to_end else bound


@inline
def _ordering_depth(worker: Worker, depth: int, to_end: bool, on_line: bool) -> int:
    """Return how deep to search each move, just to order them."""
    if to_end:
        return max(0, (depth + worker.tune[12] * on_line - worker.tune[10]) // worker.tune[11])
    return max(0, (depth + 2 * on_line - worker.tune[13]) // 3)


@inline
def _extend_line(frame: Frame, square: int, rest: Frame) -> None:
    frame.line[0] = square
    for index in range(rest.line_length):
        frame.line[index + 1] = rest.line[index]
    frame.line_length = rest.line_length + 1


@inline
def _must_unwind(worker: Worker, ply: int) -> bool:
    return worker.unwind_to <= ply


@kernel
def search(
    worker: Worker, own: U64, other: U64, moves: U64, alpha: int, beta: int, depth: int, ply: int
) -> int:
    """Score a position, given its legal moves. A score outside the window is only a bound.

    Requires `depth` to be at most the empty squares. Inside the window, the ply's frame gets the
    line of best play. The score means nothing if `worker.unwind_to` is below `ply` afterwards.
    """
    frame, next_frame = worker.frames[ply], worker.frames[ply + 1]
    frame.line_length = 0
    empties = popcount(~(own | other))
    to_end, on_line = depth == empties, beta - alpha > 1
    level = worker.level if to_end else worker.midgame_level

    # 1. Hand the smallest searches to code that has less to do.
    if (
        to_end
        and not on_line
        and 3 <= empties <= (worker.tune[2] if level == EXACT else worker.tune[9])
    ):
        return DISC * near_end(worker, own, other, alpha // DISC, moves, empties)
    if moves == EMPTY:
        replies = legal_moves(other, own)
        if replies == EMPTY:
            return DISC * final_score(own, other)
        score = -search(worker, other, own, replies, -beta, -alpha, depth, ply + 1)
        _extend_line(frame, PASS_SQUARE, next_frame)
        if worker.unwind_to == ply:
            worker.unwind_to = MAX_PLY
            return search(worker, own, other, moves, alpha, beta, depth, ply)
        return score
    if depth == 0 or (depth == 1 and not on_line):
        describe(frame, own, other)
        if depth == 0:
            return estimate_position(worker, frame, own, other, moves)
        return _one_ply(worker, frame, own, other, moves, beta)

    worker.nodes += 1
    team.poll(worker)
    if worker.unwind_to < ply:
        return 0
    worker.unwind_to = MAX_PLY  # a recall to this ply or beyond concerned an earlier task

    # 2. Answer from the table, or from stable discs.
    draft = depth + level if to_end else depth
    key = table.key_of(own, other)
    bucket = table.bucket_of(worker.shared, key, SLOTS)
    prefetch(bucket)
    describe(frame, own, other)
    entry = table.probe(bucket, key, SLOTS)
    if not on_line:
        known = _known_bound(entry, draft, alpha, beta)
        if known != UNDECIDED:
            return known
        if to_end:
            most = DISC * ceiling(worker, own, other, alpha // DISC, empties)
            if most <= alpha:
                return most

    # 3. ProbCut: trust the evaluation, or a shallow probe, when it falls far outside the window.
    selective = level != EXACT and not on_line
    if selective:
        estimate = estimate_position(worker, frame, own, other, moves)
        rough = margin(worker, level, empties, depth, EVALUATION) * worker.tune[14] >> 4
        if estimate - rough >= beta:
            return _likely(beta, to_end)
        if estimate + rough <= alpha:
            return -_likely(-alpha, to_end)
        shallow = probe_depth(depth)
        if shallow:
            error = margin(worker, level, empties, depth, PROBE)
            bound = beta + error if estimate >= beta else alpha - error + 1
            if abs(estimate - alpha) >= error * worker.tune[15] >> 4 and abs(bound) < MAX_SCORE:
                score = search(worker, own, other, moves, bound - 1, bound, shallow, ply)
                if worker.unwind_to < ply:
                    return 0
                if estimate >= beta and score >= bound:
                    return _likely(beta, to_end)
                if estimate < beta and score < bound:
                    return -_likely(-alpha, to_end)
                entry = table.probe(bucket, key, SLOTS)

    # 4. List the table's move first. The others wait until it fails, unless the table may already
    # hold a refutation among them.
    hint = table.best_square(entry)
    hinted = int64(hint < 64 and moves & bit(hint) != EMPTY)
    if hinted:
        list_move(frame, own, other, hint, 0)
        moves ^= bit(hint)
    count = hinted + popcount(moves)
    if not on_line and depth >= (worker.tune[16] if to_end else worker.tune[17]):
        list_moves(frame, own, other, moves, hinted)
        moves = EMPTY
        _prefetch_children(worker, frame, own, other, count)
        known = _known_refutation(worker, frame, own, other, count, draft, beta)
        if known != UNDECIDED:
            return known

    shared = worker.team_size > 1 and depth >= (worker.tune[18] if to_end else worker.tune[19])
    task = team.task_of(key, draft, alpha, beta)
    if shared:
        team.begin(worker, ply, task)
    best, best_square, floor = -INFINITY, table.NO_SQUARE, alpha
    index, end = 0, count
    while index < end and best < beta and not _must_unwind(worker, ply):
        # 5. Order the rest by evaluation, or by shallow search when much is at stake.
        if index == hinted and index < count:
            list_moves(frame, own, other, moves, hinted)
            shallow = _ordering_depth(worker, depth, to_end, on_line)
            for later in range(hinted, count):
                square = square_at(frame, later)
                turned, replies = (
                    pointer(frame.turned, square)[0],
                    pointer(frame.replies, square)[0],
                )
                score = estimate_move(worker, frame, own, other, square, turned, replies)
                pointer(frame.estimates, square)[0] = score
                if shallow and count - hinted > 1 and score > floor - worker.tune[20]:
                    next_own, next_other = after(frame, own, other, square)
                    low, high = (
                        max(floor - worker.tune[21], -INFINITY),
                        min(floor + worker.tune[22], INFINITY),
                    )
                    score = -search(
                        worker, next_own, next_other, replies, -high, -low, shallow, ply + 1
                    )
                if to_end:
                    score = solving_priority(
                        worker,
                        score - floor,
                        replies,
                        worker.tune[23] + worker.tune[24] * (depth - 12),
                    )
                else:
                    score -= worker.tune[25] * breadth(replies)
                set_priority(frame, later, score)
            if _must_unwind(worker, ply):
                break

        square = (
            take_best(frame, index, count) if hinted <= index < count else square_at(frame, index)
        )
        next_own, next_other = after(frame, own, other, square)
        replies = pointer(frame.replies, square)[0]
        index += 1

        # 6. Skip a move that evaluates as hopeless, and postpone one that a teammate has taken.
        if level != EXACT and index > 1:
            rough = margin(worker, level, empties - 1, depth - 1, EVALUATION) * worker.tune[14] >> 4
            if pointer(frame.estimates, square)[0] + rough <= floor:
                best = max(best, -_likely(-floor, to_end))
                continue
        if shared and 1 < index <= count:
            child = team.task_of(table.key_of(next_own, next_other), draft - 1, -floor - 1, -floor)
            if team.is_taken(worker, ply + 1, child):
                frame.moves[end] = square
                end += 1
                continue

        # 7. Search the first move in full. Of the others, only ask whether they are better.
        score = INFINITY
        if index > 1 or not on_line:
            score = -search(
                worker, next_own, next_other, replies, -floor - 1, -floor, depth - 1, ply + 1
            )
        if on_line and (index == 1 or floor < score < beta) and not _must_unwind(worker, ply):
            score = -search(
                worker, next_own, next_other, replies, -beta, -floor, depth - 1, ply + 1
            )
        if score > best and not _must_unwind(worker, ply):
            best, best_square = score, square
            if on_line and score > floor:
                floor = score
                _extend_line(frame, square, next_frame)
                if ply == 0:
                    worker.root_square, worker.root_score = square, score

    # 8. Keep the result, unless the search was stopped or a teammate got there first.
    if _must_unwind(worker, ply):
        team.leave(worker, ply)
        if worker.unwind_to < ply:
            return 0
        worker.unwind_to = MAX_PLY
        moves = legal_moves(own, other)
        return search(worker, own, other, moves, alpha, beta, depth, ply)
    table.record(bucket, key, SLOTS, worker.age, draft, alpha, beta, best, best_square)
    if shared:
        team.finish(worker, ply, task)
    return best


@kernel
def aspirate(worker: Worker, own: U64, other: U64, depth: int, guess: int) -> int:
    """Find a position's score and line, in a window around `guess` that moves until it holds."""
    to_end = depth == popcount(~(own | other))
    step = DISC if to_end else worker.tune[26]
    if to_end:
        guess = (guess + DISC) // (2 * DISC) * 2 * DISC
    alpha, beta = (guess - step, guess + step) if depth > 2 else (-INFINITY, INFINITY)
    fell = rose = False
    while True:
        alpha, beta = max(alpha, -INFINITY), min(beta, INFINITY)
        score = search(worker, own, other, legal_moves(own, other), alpha, beta, depth, 0)
        if alpha < score < beta or worker.unwind_to == team.STOPPED:
            return score
        # A selective search can contradict itself. From then on the window only grows.
        fell, rose = fell or score <= alpha, rose or score >= beta
        if score <= alpha:
            alpha, beta = score - step, beta if rose else score + DISC
        else:
            alpha, beta = alpha if fell else score - DISC, score + step
        if not to_end:
            step *= 2
