"""A puzzle's position as text: `DIAGRAM;RULES;MOVES`.

The moves are the last few that were played, since they count for the two-square rule.
"""

from dataclasses import replace

from outflank.stratego.diagram import Diagram
from outflank.stratego.game import Game
from outflank.stratego.pieces import SIDES
from outflank.stratego.rule_sets import Rules
from outflank.stratego.view import View


def position_of(view: View) -> str:
    """Write what a view shows, from as far back as its quiet moves matter."""
    diagram, moves = Diagram.of(view), list[str]()
    pieces, turn = {it.square: it for it in diagram.pieces}, diagram.turn
    for side, move, battle in reversed(view.latest_turns(2 * (view.rules.two_square or 1))):
        if battle:
            break
        pieces[move.source] = pieces.pop(move.target)._replace(square=move.source)
        turn, moves = side, [str(move), *moves]
    start = replace(diagram, pieces=tuple(sorted(pieces.values())), turn=turn)
    rules = Rules(
        view.rules.name, view.rules.two_square, view.rules.chasing
    )  # no draw limit counts
    return f"{start};{rules};{' '.join(moves)}"


def view_of(position: str) -> View:
    """Return the view of the side to move, which has been shown every rank that is written."""
    text, named, played = (*position.split(";", 2), "", "")[:3]
    diagram, rules, moves = Diagram.parse(text), Rules.parse(named or "isf"), played.split()
    side = SIDES[(diagram.turn + len(moves)) % 2]
    pieces = tuple(
        it if it.side is side else it._replace(shown=it.rank is not None) for it in diagram.pieces
    )
    view = Game.from_diagram(replace(diagram, pieces=pieces), rules.without_limits()).view(side)
    view.state.chasing = rules.chasing  # a game with unknown ranks turns it off
    for move in moves:
        view.push(move)
    return view
