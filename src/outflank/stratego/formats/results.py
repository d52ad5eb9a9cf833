"""What the formats other than PGN do about a game's result and rules."""

from outflank.core.files import Output, Source
from outflank.core.record import Result
from outflank.stratego.formats.record import Record
from outflank.stratego.rule_sets import RULE_SETS, TITLES


def settle(record: Record, stated: Result, source: Source) -> None:
    """Take the result that a file states, unless the game ended on the board."""
    if record.result is None:
        record.result = stated
    elif record.result.winner != stated.winner:
        source.remark(f"passed over a result that the moves contradict: {stated.words(TITLES)}")


def check_rules(record: Record, output: Output) -> None:
    """Name rules of the game's own as lost. A format can name only a usual rule set."""
    usual = RULE_SETS.get(record.rules.name)
    if usual is None or record.rules not in (usual, usual.without_limits()):
        output.lose("rules and draw limits other than the usual ones")
