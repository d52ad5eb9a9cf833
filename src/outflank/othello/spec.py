"""Othello, as the parts of outflank that serve any game see it."""

from outflank.core.game import GameSpec
from outflank.othello import formats, match, review
from outflank.othello.notation import BLACK, WHITE
from outflank.othello.openings.names import name_of_stored
from outflank.othello.roster import ROSTER

SPEC = GameSpec(
    name="othello",
    sides=(BLACK, WHITE),
    hidden_information=False,
    roster=ROSTER,
    record=formats.Record,
    formats=formats.CATALOGUE,
    conditions=match.Conditions,
    one_line=match.record,
    games_file=match.GAMES_FILE,
    verdict=review.Verdict,
    judge=review.review_record,
    opening_name=name_of_stored,
)
