"""Mail that a server has piped to the game. It waits in a folder until it has been taken.

So a mail that the server must put off still counts, since no turn is run while one waits there.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from hashlib import sha256
from pathlib import Path

from legends.mail.files import keep_mail
from legends.mail.inbox.intake import take
from legends.mail.inbox.sources import has_pipe
from legends.mail.reading.mime import parse_head
from legends.service.folder.files import INCOMING
from legends.service.game import Game
from legends.service.mail_records import MailboxError

_REST_OF_A_SECOND = timedelta(microseconds=999_999)


def keep(folder: Path, raw: bytes) -> None:
    """A retry differs only in its `From ` line, and leaves the first copy as it is."""
    raw = raw.partition(b"\n")[2] if raw.startswith(b"From ") else raw
    path = folder / INCOMING / f"{sha256(raw).hexdigest()[:32]}.eml"
    if not path.exists():
        keep_mail(path, raw)


def take_waiting(game: Game, now: datetime, until: datetime | None = None) -> Iterator[str]:
    """Takes those that arrived by `until`, in order of arrival, and says what came of each."""
    if not has_pipe(game):
        return
    with game.inbox_lock("mail take"):
        try:
            for arrived, _, path in sorted(_waiting(game.folder / INCOMING)):
                if until is None or arrived <= until:
                    words = take(game, path.read_bytes(), arrived, max(now, arrived))
                    path.unlink()
                    yield words
        except OSError as error:
            raise MailboxError(
                f"Piped mail cannot be taken: {error.filename}: {error.strerror}. See that you "
                "and the mail server's user may both read and write all in the game's folder."
            ) from None


def take_by_hand(game: Game, raw: bytes, now: datetime) -> str:
    """The GM may hand in a mail of any age, so a stamp from before the game is not believed."""
    arrived = _arrival(raw, now)
    return take(game, raw, arrived if arrived >= game.turns()[0].ran_at else now, now)


def _waiting(folder: Path) -> Iterator[tuple[datetime, datetime, Path]]:
    """With when each arrived, and when it was kept, which orders those of one second."""
    for path in folder.iterdir():
        if not path.name.startswith("."):
            kept = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            yield _arrival(path.read_bytes(), kept), kept, path


def _arrival(raw: bytes, seen: datetime) -> datetime:
    """The top Received line is the last server's, which no sender can forge and no retry moves."""
    try:
        stamp = parsedate_to_datetime(parse_head(raw).get("Received", "").rpartition(";")[2])
        return min(stamp.replace(tzinfo=stamp.tzinfo or UTC) + _REST_OF_A_SECOND, seen)
    except (ValueError, OverflowError):
        return seen
