"""Kept reviews, one a game. `rows` drops one when its game changes or is deleted."""

import json
import sqlite3
from collections.abc import Sequence

from outflank.core.game import game_spec
from outflank.core.review import Quality, Review
from outflank.store import rows
from outflank.store.saved import SavedGame


def kept(database: sqlite3.Connection, ids: Sequence[int]) -> dict[int, Review]:
    """Return the reviews of those games that have one."""
    query = f"""SELECT id, games.game, quality, verdicts
        FROM reviews JOIN games ON id = reviews.game WHERE id {rows.AMONG}"""
    found = database.execute(query, (json.dumps(list(map(int, ids))),))
    return {game_id: _decode(*review) for game_id, *review in found}


def keep(database: sqlite3.Connection, saved: SavedGame, review: Review) -> None:
    """Keep a review, unless its game has changed meanwhile or has as good a one."""
    row, verdicts = rows.encode(saved), [each.as_json() for each in review.verdicts]
    database.execute(
        """INSERT INTO reviews SELECT id, identity, given, ?, ? FROM games
            WHERE id = ? AND identity = ? AND given = ?
            ON CONFLICT (game) DO UPDATE
            SET quality = excluded.quality, verdicts = excluded.verdicts
            WHERE excluded.quality > quality""",
        (int(review.quality), json.dumps(verdicts), row.id, row.identity, row.given),
    )


def _decode(game: str, quality: int, verdicts: str) -> Review:
    read = game_spec(game).verdict.from_json
    return Review(Quality(quality), tuple(map(read, json.loads(verdicts))))
