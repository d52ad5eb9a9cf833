"""Stratego as the page shows it. While an army is hidden, all of it comes from a `View`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from outflank.core.errors import BadInput
from outflank.store import SavedGame
from outflank.stratego import Battle, Game, Move, Piece, Rank, Setup, Side, Turn, View
from outflank.stratego.spec import SPEC
from outflank.web.games.adapter import Adapter

RECENT_MOVES = 60
WARNING_MOVES = 50


class StrategoAdapter(Adapter[Game]):
    spec = SPEC

    def start(self, setups: Sequence[str]) -> Game:
        return Game(setups[0], setups[1])

    def play(self, game: Game, move: str) -> Move:
        # The view refuses first: whether the game allows a chase can depend on hidden ranks.
        view = game.view(game.turn)
        if Move.parse(move) not in view.legal_moves:
            view.push(move)
        game.push(move)
        return Move.parse(move)

    def check_undo(self) -> None:
        raise BadInput("a move in Stratego cannot be taken back")  # an attack shows a rank for good

    def check_playable(self, record: Any, ply: int) -> None:
        super().check_playable(record, ply)
        if not record.playable:
            raise BadInput("this game cannot be played on: some of its ranks are unknown")

    def draw(self, saved: SavedGame, game: Game, side: int | None = None) -> dict[str, Any]:
        record: Any = saved.record
        person = saved.viewer if side is None else side
        seen = game if person is None else game.view(Side(person))
        # The other side's legal moves would show its Scouts, Bombs and Flag.
        to_move = saved.seats[game.turn].player is None and person in (None, game.turn)
        movable = record.playable and not record.result and to_move
        legal: dict[str, list[str]] = {}
        for source, target in game.view(game.turn).legal_moves if movable else ():
            legal.setdefault(str(source), []).append(str(target))
        recent = seen.latest_turns(RECENT_MOVES)
        numbered = enumerate(recent, seen.ply - len(recent) + 1)
        return {
            "pieces": {str(square): describe_piece(piece) for square, piece in seen.pieces.items()},
            "legal": legal,
            "recent": [describe_turn(number, turn) for number, turn in numbered],
            "armies": {
                str(side): _tally([*Counter(seen.remaining(side)).elements(), *seen.captured(side)])
                for side in Side
            },
            "captured": {str(side): _tally(seen.captured(side)) for side in Side},
            "warning": "" if record.result else _warning(seen),
            "open": person is None,
        }

    def warm_up(self) -> None:
        game = Game(Setup.generate(0), Setup.generate(1))
        self.play(game, str(game.legal_moves[0]))
        game.at(1)
        _survivor(Battle(Rank.SPY, Rank.MARSHAL))


ADAPTER = StrategoAdapter()


def describe_piece(piece: Piece) -> dict[str, Any]:
    """Return a piece in the form that the page's board draws."""
    rank = None if piece.rank is None else str(piece.rank)
    return piece._asdict() | {"side": str(piece.side), "rank": rank, "origin": str(piece.origin)}


def describe_turn(number: int, turn: Turn) -> dict[str, Any]:
    """Return a move, with any battle, in the form that the page's board draws."""
    battle = turn.battle
    return {
        "number": number,
        "side": str(turn.side),
        "source": str(turn.move.source),
        "target": str(turn.move.target),
        "battle": battle
        and {
            "attacker": str(battle.attacker),
            "defender": str(battle.defender),
            "survivor": _survivor(battle),
        },
    }


def _survivor(battle: Battle) -> str | None:
    if battle.attacker_survives:
        return "attacker"
    return "defender" if battle.defender_survives else None


def _tally(ranks: Iterable[Rank]) -> dict[str, int]:
    return Counter(map(str, sorted(ranks)))


def _warning(position: Game | View) -> str:
    """Count down to a draw that is near."""
    limits = (
        (position.rules.max_moves, position.ply, ", at the limit of its length"),
        (position.rules.max_quiet, position.quiet_moves, " without a battle"),
    )
    near = [(most + 1 - used, why) for most, used, why in limits if most is not None]
    left, why = min(near, default=(WARNING_MOVES + 1, ""))
    if left > WARNING_MOVES:
        return ""
    return f"A draw after {left} more move{'s' * (left != 1)}{why}."
