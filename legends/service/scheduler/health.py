"""Whether a game wants its GM's attention, in words that anyone may read."""

from datetime import datetime, timedelta

from legends.service.deadlines.coming import coming_deadline
from legends.service.game import Game
from legends.store import outages

_GRACE = timedelta(minutes=15)  # for cron to come round, and the turn to be run


def troubles_of(game: Game, now: datetime) -> list[str]:
    with game.reading() as db:
        deadline, failing = coming_deadline(game, now), outages.outages(db).keys()
    is_late = deadline and deadline.due <= now and (deadline.held or deadline.due + _GRACE <= now)
    found = {"A turn is overdue.": is_late, "Mail is failing.": failing & {"fetch", "mail"}}
    return [words for words, holds in found.items() if holds]
