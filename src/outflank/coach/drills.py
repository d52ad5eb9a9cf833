"""Exercises that come back by spaced repetition, as FSRS schedules them.

A deck is a query of the library, so it follows my games and studies as they change. The store keeps
only a card for each position that I have answered, and which studies I drill.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any, NamedTuple

import fsrs

from outflank.coach import mistakes, played, repertoire
from outflank.coach.exercise import Exercise
from outflank.coach.played import Played
from outflank.core.arguments import checked
from outflank.core.errors import BadInput, excerpt
from outflank.core.filter import EVERY_GAME
from outflank.core.game import game_spec
from outflank.core.record import GameRecord
from outflank.core.search import Control
from outflank.store import Library, NotFound
from outflank.store.progress import Card

DECKS = REPERTOIRE, MISTAKES, MISSED_WINS = "repertoire", "mistakes", "missed-wins"
RECENT_GAMES = 100

_AGAIN_IN = (timedelta(minutes=1),)
_SCHEDULER = fsrs.Scheduler(learning_steps=_AGAIN_IN, relearning_steps=_AGAIN_IN)


class Repertoire(NamedTuple):
    """A study that I drill, and as which side."""

    study: int
    name: str
    side: str


@dataclass(frozen=True)
class Counts:
    """How a deck stands."""

    new: int
    due: int
    later: int
    next_due: datetime | None
    """When the first of the later ones comes back."""


class Drills:
    """My drills in one kind of game. `now`, wherever it is taken, replaces the clock."""

    @checked
    def __init__(self, library: Library, game: str) -> None:
        self._library, self._spec = library, game_spec(game)
        self._game, self._progress = self._spec.name, library.progress

    # Practising

    def next(
        self,
        deck: str,
        *,
        after: str | None = None,
        now: datetime | None = None,
        control: Control | None = None,
    ) -> Exercise | None:
        """Return the first drill that is new or due, or else one that I have just failed.

        `after` is the key of the last one set, which then waits until the others have had a turn.
        """
        cards, now = self._cards(deck), _utc(now)
        passed, failed, reached = list[Exercise](), list[Exercise](), after is None
        for drill in self.exercises(deck, control):
            card = cards.get(drill.key)
            if card is None or card.due <= now:
                if reached or (card and drill.key != after):
                    return drill
                passed.append(drill)
            elif _is_due(card, now):
                failed.append(drill)
            reached |= drill.key == after
        failed.sort(key=lambda drill: cards[drill.key].due)
        return min(passed + failed, key=lambda drill: drill.key == after, default=None)

    def record(
        self, deck: str, drill: Exercise, right: bool, *, now: datetime | None = None
    ) -> datetime:
        """Note an answer, and return when the drill comes back. One that is not due is left so."""
        rating = fsrs.Rating.Good if right else fsrs.Rating.Again
        return self._rate(deck, drill.key, drill.source, rating, _utc(now))

    def mark_known(self, deck: str, key: str) -> None:
        """Put off a position that I have learnt elsewhere, by its key."""
        self._rate(deck, key, None, fsrs.Rating.Easy, _utc(None))

    def counts(self, deck: str, *, now: datetime | None = None) -> Counts:
        """Count a deck's drills."""
        cards, now = self._cards(deck), _utc(now)
        found = [cards.get(drill.key) for drill in self.exercises(deck)]
        later = [card.due for card in found if card and not _is_due(card, now)]
        new = found.count(None)
        return Counts(new, len(found) - new - len(later), len(later), min(later, default=None))

    def find(self, deck: str, key: str, control: Control | None = None) -> Exercise:
        """Return the drill with a key, or raise `NotFound`."""
        for drill in self.exercises(deck, control):
            if drill.key == key:
                return drill
        raise NotFound("this drill is gone: its game or study has been changed or deleted")

    def exercises(self, deck: str, control: Control | None = None) -> Iterator[Exercise]:
        """Yield a whole deck: a repertoire line by line, and my games from the latest."""
        seen = set[str]()
        for drill in self._dealt(_known(deck), control):
            if drill.key not in seen:
                seen.add(drill.key)
                yield drill

    def unreviewed(self) -> list[int]:
        """List my latest games whose mistakes are not yet known. `Library.review` finds them."""
        ids = [it.id for it in self._games(MISTAKES) if it.can_be_reviewed]
        reviews = self._library.reviews(ids)
        return [it for it in dict.fromkeys(ids) if it not in reviews]

    # Repertoires

    def repertoires(self) -> list[Repertoire]:
        """List the studies that I drill."""
        chosen = self._progress.setting(self._repertoires_setting) or []
        names = {it.id: it.event for it in self._library.listings([study for study, _ in chosen])}
        return [Repertoire(study, names[study], side) for study, side in chosen if study in names]

    @checked
    def add_repertoire(self, study: int, side: str) -> None:
        """Drill one side's moves in a study."""
        entry = [study, str(self._spec.sides[self._side(side)])]
        if not any(it.study and it.game == self._game for it in self._library.listings([study])):
            raise NotFound(f"there is no study {study} of {self._game.title()}")
        self._require_moves([self._library.record(study)], side)
        self._progress.change_setting(
            self._repertoires_setting, lambda old: [*(it for it in old or () if it != entry), entry]
        )

    @checked
    def import_repertoire(
        self, records: Iterable[GameRecord[Any, Any]], side: str, name: str = ""
    ) -> list[int]:
        """Keep a file's games as studies, one for each start, and drill them. Return their ids."""
        merged = repertoire.merged(records, self._spec.record)
        self._require_moves(merged, side)
        studies = []
        for record in merged:
            if repertoire.recalls([(0, record, self._side(side))]):
                studies.append(
                    self._library.add_study(record, name or record.event or "Repertoire")
                )
                self.add_repertoire(studies[-1], side)
        return studies

    @checked
    def remove_repertoire(self, study: int, side: str) -> None:
        """Stop drilling it. What I have learnt is kept, in case it comes back."""
        entry = [study, str(self._spec.sides[self._side(side)])]
        self._progress.change_setting(
            self._repertoires_setting, lambda old: [it for it in old or () if it != entry]
        )

    @property
    def _repertoires_setting(self) -> str:
        return f"{self._game} repertoires"

    def _require_moves(self, records: list[GameRecord[Any, Any]], side: str) -> None:
        if not repertoire.recalls((0, record, self._side(side)) for record in records):
            raise BadInput(f"there is no move of {side.title()}'s to learn in these lines")

    def _side(self, name: str) -> int:
        sides = list(map(str, self._spec.sides))
        if name.lower() not in sides:
            raise BadInput(f"a side is {' or '.join(sides)}, got {excerpt(name)}")
        return sides.index(name.lower())

    # The decks and their cards

    def _dealt(self, deck: str, control: Control | None) -> Iterator[Exercise]:
        if deck == REPERTOIRE:
            yield from repertoire.recalls(self._studies())
            return
        for game in self._games(deck):
            if deck == MISSED_WINS:
                yield from mistakes.missed_wins(game, control) if game.can_be_reviewed else ()
            elif review := self._library.reviews([game.id]).get(game.id):
                yield from mistakes.improvements(game, review)

    def _studies(self) -> Iterator[tuple[int, Any, int]]:
        for study, _, side in self.repertoires():
            with suppress(NotFound):
                yield study, self._library.record(study), self._side(side)

    def _games(self, deck: str) -> Iterator[Played]:
        """Yield my latest games, and then any earlier one that a card was made from."""
        sources = {card.source or 0 for card in self._progress.cards(self._game, deck).values()}
        for game in islice(played.in_library(self._library, self._game, EVERY_GAME), RECENT_GAMES):
            sources.discard(game.id)
            yield game
        earlier = self._library.listings(sorted(sources))
        yield from played.sides_in(self._library, earlier, EVERY_GAME)

    def _cards(self, deck: str) -> dict[str, fsrs.Card]:
        kept = self._progress.cards(self._game, _known(deck))
        return {key: _scheduled(card) for key, card in kept.items()}

    def _rate(
        self, deck: str, key: str, source: int | None, rating: fsrs.Rating, now: datetime
    ) -> datetime:
        def rated(old: Card | None) -> Card:
            card = _scheduled(old) if old else fsrs.Card(card_id=0, due=now)
            if _is_due(card, now):
                card, _ = _SCHEDULER.review_card(card, rating, now)
            return Card(source, dict(card.to_dict()))

        return _scheduled(self._progress.change_card(self._game, _known(deck), key, rated)).due


def _known(deck: str) -> str:
    if deck not in DECKS:
        raise BadInput(f"unknown deck {excerpt(deck)}: choose from {', '.join(DECKS)}")
    return deck


def _scheduled(card: Card) -> fsrs.Card:
    schedule: Any = card.schedule
    return fsrs.Card.from_dict(schedule)


def _is_due(card: fsrs.Card, now: datetime) -> bool:
    """One that was failed stays due until it is put right."""
    return card.due <= now or card.state is not fsrs.State.Review


def _utc(now: datetime | None) -> datetime:
    return (now or datetime.now()).astimezone(UTC)
