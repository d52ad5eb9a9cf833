"""A game looked over by the champion: what each move was worth, and what was better.

The scores are backed up from the end of the game. A move is worth what the best move in reply is,
so the lead changes from one position to the next by that move's loss and by nothing else.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from outflank.core import review as any_game
from outflank.core.arguments import checked
from outflank.core.errors import BadInput
from outflank.core.review import Quality, worst
from outflank.core.review import lost as discs_lost
from outflank.core.search import NO_LIMIT, Choice, Control, Limit
from outflank.othello.board import Board
from outflank.othello.formats import Record
from outflank.othello.notation import PASS, Color, Move
from outflank.othello.roster import ROSTER, OthelloPlayer
from outflank.othello.rules import MAX_MOVES, margin

__all__ = ["Verdict", "discs_lost", "review", "worst"]

EXACT_FROM = 24
"""With this many empty squares or fewer, every score is exact."""
MAX_EXACT_FROM = 40
SOLVE = Limit(depth=MAX_MOVES)

_QUICK_EXACT_FROM, _QUICK = 18, Limit(depth=11)
_MIDGAME = Limit(depth=20, nodes=2_000_000)
_SELECTIVE_FROM, _SELECTIVE = 30, Limit(nodes=30_000_000)
"""From this many empty squares, a selective search can reach the end of the game."""
_DOUBT = 1.0
"""The discs by which two estimates must differ to be worth another search."""
_MEGABYTES = 64


@dataclass(frozen=True, slots=True)
class Verdict(any_game.Verdict[Move]):
    """One move, beside the best one. Scores are the final margin in discs, for the mover."""

    EVEN = 0
    MISTAKE = 2

    exact: bool

    @staticmethod
    def _read_side(name: str) -> Color:
        return Color[name.upper()]

    @staticmethod
    def _read_move(text: str) -> Move:
        return Move(text)


@checked
def review(
    game: Board,
    analyst: OthelloPlayer | None = None,
    limit: Limit = NO_LIMIT,
    control: Control | None = None,
    *,
    given: int = 0,
    exact_from: int = EXACT_FROM,
) -> Iterator[Verdict]:
    """Judge every move but the passes and the first `given`, from the last to the first.

    `limit` replaces the review's own for each search with more than `exact_from` empty squares.
    """
    if not 0 <= exact_from <= MAX_EXACT_FROM:
        raise BadInput(f"exact_from must be 0 to {MAX_EXACT_FROM} empty squares, got {exact_from}")
    return _Judge(analyst or champion(), limit, exact_from, control).verdicts(game, given)


def review_record(
    record: Record, quality: Quality, threads: int | None, control: Control | None
) -> Iterator[Verdict]:
    """Judge a record's main line."""
    quick = quality is Quality.QUICK
    limit, exact_from = (_QUICK, _QUICK_EXACT_FROM) if quick else (NO_LIMIT, EXACT_FROM)
    judge = _Judge(champion(threads), limit, exact_from, control)
    return judge.verdicts(record.position(), record.given)


def champion(threads: int | None = None) -> OthelloPlayer:
    """Return the usual analyst."""
    return ROSTER.create(ROSTER.analyst, threads=threads, book=False, memory=_MEGABYTES)


@dataclass
class _Judge:
    analyst: OthelloPlayer
    limit: Limit
    exact_from: int
    control: Control | None

    def verdicts(self, game: Board, given: int) -> Iterator[Verdict]:
        moves = game.moves
        if len(moves) <= given:
            return
        self.analyst.warm_up()
        best = self._search(game)
        for ply in reversed(range(given, len(moves))):
            before, move = game.at(ply), moves[ply]
            played = _backed_up(move, best)
            best = self._best(before, played)
            if self.control and self.control.cancelled:
                return
            if move is not PASS:
                number = ply + 1 - moves[:ply].count(PASS)
                yield Verdict(
                    ply, number, before.turn, move, _discs(played), best.move, _discs(best),
                    best.pv, best.exact,
                )  # fmt: skip

    def _best(self, board: Board, played: Choice[Move]) -> Choice[Move]:
        """Return the move that was played, unless another is better."""
        others = _other_moves(board, played.move)
        if not others:
            return played
        rival = self._search(board)
        exact = rival.exact and played.exact
        if rival.move not in others:
            if exact or _discs(rival) - _discs(played) < _DOUBT:
                return replace(played, exact=exact)
            # The game has shown the search's own choice to be worse than it looks.
            ranked = self.analyst.rank(board, self._limit(board), self.control)
            rival = next((each for each in ranked if each.move in others), played)
        if not exact and _discs(rival) - _discs(played) >= _DOUBT:
            # Before blaming the move, search its rival from as far on as it was searched itself.
            rival = _backed_up(rival.move, self._search(_after(board, rival.move)))
        return replace(max(played, rival, key=_discs), exact=exact)

    def _search(self, board: Board) -> Choice[Move]:
        if board.outcome():
            return Choice(PASS, margin(*board.bitboards), exact=True)
        return self.analyst.choose(board, self._limit(board), self.control)

    def _limit(self, board: Board) -> Limit:
        if board.empties <= self.exact_from:
            return SOLVE
        return self.limit or (_SELECTIVE if board.empties <= _SELECTIVE_FROM else _MIDGAME)


def _other_moves(board: Board, move: Move) -> list[Move]:
    """List the legal moves but one, and but those that are the same under a symmetry."""
    after = _after(board, move)
    same = {after.transformed(symmetry).bitboards for symmetry in range(8)}
    return [other for other in board.legal_moves if _after(board, other).bitboards not in same]


def _after(board: Board, move: Move) -> Board:
    after = Board.from_discs(board.black, board.white, board.turn)
    after.push(move)
    return after


def _backed_up(move: Move, reply: Choice[Move]) -> Choice[Move]:
    """Score a move by the best reply to it."""
    return Choice(move, 0 - _discs(reply), pv=(move, *reply.pv), exact=reply.exact)


def _discs(choice: Choice[Move]) -> float:
    return round(choice.score or 0, 2)
