"""Why a move was worse than another, in plain words and from the mover's view alone."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from outflank.stratego import rules
from outflank.stratego.pieces import SQUARES, Battle, Move, Piece, Rank, Square
from outflank.stratego.view import View

Odds = Callable[[Square], dict[Rank, float]]
"""Gives the chance of each rank for the enemy piece on a square."""

SAFE_LEAD = 0.75
_CERTAIN, _LIKELY, _WORTH_SAYING = 0.995, 0.6, 0.1
_STAKES = {Rank.FLAG: 400, Rank.SPY: 40, Rank.MINER: 16, Rank.BOMB: 10}
"""Roughly how much a piece matters, to choose among reasons. Any other counts its rank squared."""
_LEAST_STAKE = 3.0
_NEAR_FLAG = 4


class _Reason(NamedTuple):
    stake: float
    text: str


def explain(view: View, odds: Odds, move: Move, best: Move, best_win: float) -> str:
    """Return the weightiest difference between a move and a better one, as a phrase."""
    position = _Position(view, odds)
    reasons = [
        *position.risks(move, best_win),
        *position.missed(best, move),
        *position.new_threats(move, best),
        *position.intruders(move, best),
    ]
    stake, text = max(reasons, default=_Reason(0, ""))
    if stake >= _LEAST_STAKE or (text and view[move.target]):
        return text
    return f"no piece is at stake at once, but the play that follows {best} wins more often"


@dataclass
class _Position:
    view: View
    odds: Odds

    @cached_property
    def pieces(self) -> dict[Square, Piece]:
        return self.view.pieces

    def risks(self, move: Move, best_win: float) -> Iterator[_Reason]:
        """Yield what an attack stands to lose."""
        if not (defender := self.pieces.get(move.target)):
            return
        own, odds = self._rank(move.source), self.odds(move.target)
        defeat = _chance(odds, lambda rank: Battle(own, rank).defender_survives)
        if defender.rank is own:
            yield _Reason(_stake(own) / 2, f"an even trade of {own.title}s, which suits the enemy")
        elif defender.rank is not None and defeat:
            yield _Reason(_stake(own), f"the {own.title} attacks a shown {defender.rank.title}")
        elif defeat >= _WORTH_SAYING:
            bomb = odds.get(Rank.BOMB, 0) * (own is not Rank.MINER)
            risk = (
                f"{_a_chance(bomb)} of a Bomb"
                if bomb >= _LIKELY * defeat
                else f"{_a_chance(defeat)} of losing the {own.title}"
            )
            lead = ", with a safe lead" if best_win >= SAFE_LEAD else ""
            yield _Reason(defeat * _stake(own), risk + lead)
        elif not self.pieces[move.source].revealed:
            yield _Reason(_stake(own) / 10, f"it shows the {own.title}, for too little")

    def missed(self, best: Move, move: Move) -> Iterator[_Reason]:
        """Yield what a better attack stood to win."""
        if best.target == move.target or not (defender := self.pieces.get(best.target)):
            return
        own, odds = self._rank(best.source), self.odds(best.target)
        beaten = {it: odds[it] for it in odds if Battle(own, it).attacker_survives}
        if (flag := odds.get(Rank.FLAG, 0)) >= _CERTAIN:
            prize = "takes the Flag"
        elif flag >= _WORTH_SAYING:
            prize = f"has {_a_chance(flag)} of the Flag"
        elif defender.rank is own:
            yield _Reason(_stake(own) / 2, f"it passes up {best}, a good trade of {own.title}s")
            return
        elif defender.rank is not None:
            prize = f"takes a shown {defender.rank.title}"
        elif (success := sum(beaten.values())) >= _LIKELY:
            sure = success >= _CERTAIN
            prize = "is sure to win" if sure else f"has {_a_chance(success)} of winning its battle"
        else:
            return
        stake = sum(chance * _stake(rank) for rank, chance in beaten.items())
        yield _Reason(stake, f"it passes up {best}, which {prize}")

    def new_threats(self, move: Move, best: Move) -> Iterator[_Reason]:
        """Yield the dangers that a move leaves and a better one does not."""
        anyway = self._threats(best)
        for origin, (stake, text) in self._threats(move).items():
            if (more := stake - anyway.get(origin, _Reason(0, "")).stake) > 0:
                yield _Reason(more, text)

    def intruders(self, move: Move, best: Move) -> Iterator[_Reason]:
        """Yield the enemy pieces near our Flag that a better move goes to meet."""
        own = {piece.rank: at for at, piece in self.pieces.items() if piece.side is self.view.side}
        for square, piece in self.pieces.items():
            steps, apart = int(rules.APART[square, own[Rank.FLAG]]), rules.APART[square]
            if piece.side is self.view.side or steps > _NEAR_FLAG or move.target == square:
                continue
            if apart[best.target] < min(apart[best.source], apart[move.target], _NEAR_FLAG):
                name = "piece" if piece.rank is None else piece.rank.title
                where = "beside" if steps == 1 else f"{steps} steps from"
                text = f"it ignores the {name} on {square}, {where} the Flag"
                yield _Reason(_stake(Rank.FLAG) / (2 + steps) ** 2, text)

    def _threats(self, move: Move) -> dict[Square, _Reason]:
        """Return the worst threat to each of our pieces, by its origin, once a move succeeds."""
        board = dict(self.pieces)
        board[move.target] = board.pop(move.source)
        threats = {}
        for square, piece in board.items():
            if piece.side is self.view.side and (found := list(self._attacks(board, square))):
                threats[piece.origin] = max(found)
        return threats

    def _attacks(self, board: dict[Square, Piece], square: Square) -> Iterator[_Reason]:
        own = board[square].rank
        assert own is not None
        for source, steps in _in_line(board, square):
            if (enemy := board[source]).side is self.view.side:
                continue
            takers = {
                rank: chance
                for rank, chance in self.odds(source).items()
                if (rank.movable if steps == 1 else rank is Rank.SCOUT)
                and Battle(rank, own).attacker_survives
            }
            if (chance := sum(takers.values())) < _WORTH_SAYING:
                continue
            if enemy.rank is not None:
                taker = f"the {enemy.rank.title} on {source}"
            else:
                kind = f"being a {next(iter(takers)).title}" if len(takers) == 1 else "taking it"
                doubt = f", which has {_a_chance(chance)} of {kind}" if chance < _CERTAIN else ""
                taker = f"the piece on {source}{doubt}"
            yield _Reason(chance * _stake(own), f"it leaves the {own.title} open to {taker}")

    def _rank(self, square: Square) -> Rank:
        rank = self.pieces[square].rank
        assert rank is not None
        return rank


def _in_line(board: dict[Square, Piece], square: Square) -> Iterator[tuple[Square, int]]:
    """Yield the first piece each way from a square, and how many steps away it is."""
    for way in range(4):
        at, steps = int(rules.NEXT[square, way]), 1
        while at != rules.NOBODY and at not in board:
            at, steps = int(rules.NEXT[at, way]), steps + 1
        if at != rules.NOBODY:
            yield SQUARES[at], steps


def _chance(odds: dict[Rank, float], test: Callable[[Rank], bool]) -> float:
    return sum(chance for rank, chance in odds.items() if test(rank))


def _a_chance(chance: float) -> str:
    percent = round(100 * chance)
    return f"{'an' if percent in (8, 11, 18) or percent // 10 == 8 else 'a'} {percent}% chance"


def _stake(rank: Rank) -> float:
    return _STAKES.get(rank, rank**2)
