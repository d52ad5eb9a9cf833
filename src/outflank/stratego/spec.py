"""Stratego, as the parts of outflank that serve any game see it."""

from outflank.core.game import GameSpec
from outflank.stratego import formats, match, review
from outflank.stratego.pieces import BLUE, RED
from outflank.stratego.roster import ROSTER

SPEC = GameSpec(
    name="stratego",
    sides=(RED, BLUE),
    hidden_information=True,
    roster=ROSTER,
    record=formats.Record,
    formats=formats.CATALOGUE,
    conditions=match.Conditions,
    one_line=match.record,
    games_file=match.GAMES_FILE,
    verdict=review.Verdict,
    judge=review.review_record,
)
