"""A finished game looked over by Master, who judges each move by what its maker could know.

Start at `judging`. `reasons` puts a mistake into words.
"""

from outflank.core.review import Quality, lost, worst
from outflank.stratego.review.judging import judge, review, review_record
from outflank.stratego.review.verdict import Verdict, luck

__all__ = ["Quality", "Verdict", "judge", "lost", "luck", "review", "review_record", "worst"]
