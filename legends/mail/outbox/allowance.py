"""Keeps to a provider's limits on sending, with reports first.

Each game notes what it sends in its own folder, and counts the notes of the games beside it that
use the same account. So games share a mailbox with no setting, and none writes outside itself.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import time

from msgspec import DecodeError, Struct, json

from legends.mail.files import write_private
from legends.mail.login import ServerError
from legends.service.folder.mail_settings import SmtpSettings

_FILE = "mail-sent.json"
_MINUTE, _DAY = 62, 86_400  # seconds; a mail reaches the server a little after it is counted
_CLAIM = 900  # seconds for which a game's waiting report holds back the lesser mail of others


class _Notes(Struct):
    account: str
    sent: list[float] = []
    report_waited: float = 0


class Allowance:
    """Use it under the game's outbox lock."""

    def __init__(self, server: SmtpSettings, folder: Path) -> None:
        self._server, self._file = server, folder.resolve() / _FILE
        self._account = f"{server.user} at {server.host}".lower()

    def take(self, is_report: bool) -> str | None:
        """Counts one more mail, or else says which limit it must wait for."""
        now = time()
        own = next(self._notes([self._file]), _Notes(self._account))
        sent = [each for each in own.sent if each > now - _DAY]
        # Noted before the others are read, so that two games cannot both take the last place.
        self._note(_Notes(self._account, [*sent, now]))
        every = list(self._notes(list(self._file.parent.parent.glob(f"*/{_FILE}"))))
        if limit := self._limit(every, now, is_report):
            self._note(_Notes(self._account, sent, now if is_report else own.report_waited))
        return limit

    def give_back(self) -> None:
        """For a mail that did not go, or one that is put off at every tick would use up the day."""
        for own in self._notes([self._file]):
            self._note(_Notes(self._account, own.sent[:-1]))

    def _limit(self, every: list[_Notes], now: float, is_report: bool) -> str | None:
        ages = [now - each for notes in every for each in notes.sent]
        minute, day = self._server.per_minute, self._server.per_day
        if minute and sum(abs(age) < _MINUTE for age in ages) > minute:
            return f"{minute:,} mails a minute"
        if day and sum(abs(age) < _DAY for age in ages) > (day if is_report else day - day // 5):
            return f"{day:,} mails a day" + ", of which a fifth is for reports" * (not is_report)
        if not is_report and any(abs(now - notes.report_waited) < _CLAIM for notes in every):
            return "its limits, and another game's reports go first"
        return None

    def _notes(self, files: list[Path]) -> Iterator[_Notes]:
        for file in files:
            with suppress(OSError, DecodeError):
                if (notes := json.decode(file.read_bytes(), type=_Notes)).account == self._account:
                    yield notes

    def _note(self, notes: _Notes) -> None:
        try:
            write_private(self._file, json.encode(notes), self._file.parent.stat().st_mode & 0o660)
        except OSError as error:
            raise ServerError(f"Could not write {self._file}: {error.strerror}.") from None
