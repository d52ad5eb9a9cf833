"""One of our players as an agent of the UCC 2012 protocol."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile

from outflank.core.errors import BadInput, IllegalMove, excerpt
from outflank.core.program import Resigned
from outflank.core.search import Limit
from outflank.stratego.formats import ucc_notation
from outflank.stratego.pieces import RED, Side
from outflank.stratego.roster import StrategoPlayer
from outflank.stratego.rule_sets import Rules
from outflank.stratego.view import View

BOARD_ROWS = 10
_LAST_WORDS = {"SURRENDER", "NO_MOVE", "ILLEGAL", "VICTORY_FLAG", "VICTORY_ATTRITION"}


def serve(
    player: StrategoPlayer,
    limit: Limit,
    lines: Iterable[str],
    say: Callable[[str], None],
    rules: str = "ucc",
) -> None:
    """Play one game. The manager decides when it is drawn, so no limit of ours applies."""
    rule_set = Rules.named(rules).without_limits()
    game_lines = takewhile(_goes_on, filter(str.strip, lines))
    if (greeting := next(game_lines, None)) is None:
        return
    side = _parse_greeting(greeting)
    view = View(side, player.setup(side), rule_set)
    say("\n".join(ucc_notation.format_setup(view.setup, side)))
    player.warm_up()  # after the setup, so that loading is spread over two of the manager's waits

    for news in game_lines:
        if not (side is RED and view.ply == 0 and news.strip() == "START"):
            move, outcome = ucc_notation.parse_move(news)
            try:
                view.push(move, ucc_notation.parse_battle(outcome))
            except IllegalMove as error:  # its squares are not named as the manager names them
                raise IllegalMove(f"the manager sent {excerpt(news)}, but {error}") from None
        if view.turn is side and _skip_board(game_lines):
            say(_answer(player, view, limit))


def _goes_on(line: str) -> bool:
    words = line.split()
    return words[0] != "QUIT" and _LAST_WORDS.isdisjoint(words[:1] + words[-1:])


def _parse_greeting(line: str) -> Side:
    words = line.split()
    if words[0] not in ("RED", "BLUE") or words[-2:] != ["10", "10"]:
        raise BadInput(f"expected RED or BLUE, the opponent and 10 10, got {excerpt(line)}")
    return Side.parse(words[0])


def _skip_board(lines: Iterator[str]) -> bool:
    """Pass over the board, which the moves have already told us. Return whether it was whole."""
    return len(list(islice(lines, BOARD_ROWS))) == BOARD_ROWS


def _answer(player: StrategoPlayer, view: View, limit: Limit) -> str:
    if not view.legal_moves:  # the manager does not notice a side that is walled in
        return "SURRENDER"
    try:
        return ucc_notation.format_move(player.choose(view.copy(), limit).move)
    except Resigned:
        return "SURRENDER"
