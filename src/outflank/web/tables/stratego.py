"""Stratego as the page shows it. While a bot's army is hidden, all of it comes from a `View`."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from typing import Any

from outflank.core.errors import BadInput
from outflank.core.record import Line, Reason
from outflank.core.record import Result as Ended
from outflank.store import Result, SavedGame
from outflank.stratego import (
    Battle,
    Game,
    Move,
    Piece,
    Rank,
    Rules,
    Setup,
    Side,
    Turn,
    View,
    formats,
)
from outflank.web.tables import Table, people

RECENT_MOVES = 60
WARNING_MOVES = 50


def person_side(saved: SavedGame) -> Side | None:
    """Return the side of a person who plays a bot, or None in any other kind of game."""
    people = [side for side in Side if saved.seats[side].player is None]
    return people[0] if len(people) == 1 else None


class StrategoTable(Table[Game]):
    """A move cannot be taken back, since an attack shows a rank for good."""

    name = "stratego"
    sides = "red", "blue"
    catalogue = formats.CATALOGUE

    def start(self, game: Game) -> str:
        return json.dumps(
            {"red": game.red.line, "blue": game.blue.line, "rules": asdict(game.rules)}
        )

    def replay(self, saved: SavedGame) -> Game:
        try:
            start = json.loads(saved.start)
            setups, rules = (Setup(start["red"]), Setup(start["blue"])), Rules(**start["rules"])
        except (ValueError, KeyError, TypeError):
            raise BadInput("the armies cannot be read") from None
        line = Line(tuple(map(_move, saved.moves[: saved.ply])))
        return formats.Record(formats.Start(setups, rules), line).game()

    def play(self, game: Game, move: str) -> None:
        # The view refuses first: whether the game allows a chase can depend on hidden ranks.
        view = game.view(game.turn)
        if Move.parse(move) not in view.legal_moves:
            view.push(move)
        game.push(move)

    def result(self, game: Game) -> Result | None:
        if (outcome := game.outcome()) is None:
            return None
        return Result(None if outcome.winner is None else int(outcome.winner), outcome.reason)

    def has_secrets(self, saved: SavedGame) -> bool:
        return saved.result is None and person_side(saved) is not None

    def draw(self, saved: SavedGame, game: Game) -> dict[str, Any]:
        person = person_side(saved) if self.has_secrets(saved) else None
        seen = game if person is None else game.view(person)
        movable = saved.result is None and saved.seats[game.turn].player is None
        legal: dict[str, list[str]] = {}
        for source, target in game.view(game.turn).legal_moves if movable else ():
            legal.setdefault(str(source), []).append(str(target))
        recent = seen.latest_turns(RECENT_MOVES)
        numbered = enumerate(recent, seen.ply - len(recent) + 1)
        return {
            "pieces": {str(square): describe_piece(piece) for square, piece in seen.pieces.items()},
            "legal": legal,
            "recent": [_turn(number, turn) for number, turn in numbered],
            "armies": {
                str(side): _tally([*Counter(seen.remaining(side)).elements(), *seen.captured(side)])
                for side in Side
            },
            "captured": {str(side): _tally(seen.captured(side)) for side in Side},
            "warning": "" if saved.result else _warning(seen),
            "open": person is None,
        }

    def from_record(self, record: formats.Record) -> SavedGame:
        return self.new(record.game(), people(record.red, record.blue))

    def to_record(self, saved: SavedGame, game: Game) -> formats.Record:
        if saved.result is None and (person := person_side(saved)) is not None:
            return formats.Record.of_army(game.view(person).setup)
        record = formats.Record.from_game(game, red=saved.seats[0].name, blue=saved.seats[1].name)
        if saved.result:
            reason = Reason.AGREED if saved.result.winner is None else Reason.RESIGNED
            record.result = record.result or Ended(saved.result.winner, reason)
        return record

    def warm_up(self) -> None:
        game = Game(Setup.generate(0), Setup.generate(1))
        self.play(game, str(game.legal_moves[0]))
        game.at(1)
        _survivor(Battle(Rank.SPY, Rank.MARSHAL))


TABLE = StrategoTable()


def describe_piece(piece: Piece) -> dict[str, Any]:
    """Return a piece in the form that the page's board draws."""
    rank = None if piece.rank is None else str(piece.rank)
    return piece._asdict() | {"side": str(piece.side), "rank": rank, "origin": str(piece.origin)}


@cache
def _move(move: str) -> Move:
    """Every request replays its game, so each move's text is read only once."""
    return Move.parse(move)


def _turn(number: int, turn: Turn) -> dict[str, Any]:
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
