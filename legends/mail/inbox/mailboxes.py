"""Where mail comes from: an IMAP folder or a Maildir, and the spam beside it. None is changed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError

from legends.common.limits import MAIL_BYTES
from legends.mail.login import TIMEOUT, ServerError, located, secret, tls_context, trouble
from legends.service.folder.mail_settings import ImapSettings, MailSettings

_HEAD_BYTES = 65_536  # all that is fetched of a mail past the limit: enough to answer it
_BATCH = 500
_JUNK_NAMES = "Junk", "Spam"
_MOST_HANG_UPS = 20  # in one fetch: more is an outage, and no matter of single mails
_Facts = dict[int, dict[bytes, Any]]  # by UID
UNDATED = datetime.min.replace(tzinfo=UTC)  # so it may have come before any deadline


class OneMailError(ServerError):
    """One mail could not be fetched, but the others may be."""


@dataclass(frozen=True)
class Delivery:
    """A mail in the mailbox, not yet fetched."""

    place: str  # names this copy in this mailbox; a recreated mailbox gives new names
    arrived: datetime
    size: int
    read: Callable[[], bytes | None]  # None if it has been deleted since
    is_junk: bool = False  # whether a filter has put it in the spam folder
    is_unplaced: bool = False  # in a shared mailbox, whether it fits no game or several


@contextmanager
def open_mailbox(settings: MailSettings, folder: Path) -> Iterator[list[Delivery]]:
    """All that the mailbox holds, in order of arrival. Raises ServerError."""
    with ExitStack() as stack:
        if server := settings.imap:
            imap = stack.enter_context(_Imap(server, folder, server.folder))
            found, junk = list(imap.deliveries()), list[Delivery]()
            if name := imap.junk_folder():
                junk += stack.enter_context(_Imap(server, folder, name)).deliveries()
        else:
            assert settings.maildir
            root = located(settings.maildir, folder)
            found = sorted(_maildir(root), key=lambda delivery: delivery.place)
            spam = (root / f".{name}" for name in _JUNK_NAMES)
            junk = [each for path in spam if (path / "cur").is_dir() for each in _maildir(path)]
        found += [replace(each, place=f"junk/{each.place}", is_junk=True) for each in junk]
        yield sorted(found, key=lambda delivery: delivery.arrived)


class _Imap:
    def __init__(self, server: ImapSettings, folder: Path, name: str) -> None:
        self.server, self.name, self.validity, self.hang_ups = server, name, 0, 0
        self.context, self.secret = tls_context(server, folder), secret(server, folder)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (IMAPClientError, OSError, UnicodeError) as error:
            raise trouble("read the mailbox at", self.server, error, self.secret) from None

    def __enter__(self) -> "_Imap":
        server = self.server
        tls = server.security == "tls" if server.security else server.port != 143
        port = server.port or (993 if tls else 143)
        with self._talking():
            self.client = IMAPClient(
                server.host, port, ssl=tls, ssl_context=self.context, timeout=TIMEOUT
            )
            try:
                self.client.normalise_times = False  # or arrival times lose their zone
                if not tls:
                    self.client.starttls(self.context)
                self._log_in()
            except BaseException:
                self.__exit__()
                raise
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(IMAPClientError, OSError):
            self.client.logout()

    def _log_in(self) -> None:
        if self.server.uses_token:
            self.client.oauth2_login(self.server.user, self.secret)
        elif self.secret.isascii():
            self.client.login(self.server.user, self.secret)
        else:
            self.client.plain_login(self.server.user, self.secret)

    def deliveries(self) -> Iterator[Delivery]:
        # Every mail is listed each time. Flags would not do, since the GM may read the mailbox
        # too, and nor would the highest UID, since a recreated mailbox uses its UIDs again.
        with self._talking():
            validity = self.validity = self._select()
            uids = sorted(self.client.search("ALL"))
            for start in range(0, len(uids), _BATCH):
                batch = self._listing(uids[start : start + _BATCH])
                for uid in uids[start : start + _BATCH]:
                    facts = batch.get(uid, {})
                    if not facts.get(b"INTERNALDATE") or facts.get(b"RFC822.SIZE") is None:
                        yield Delivery(f"{validity}/{uid}/", UNDATED, 0, partial(self._gone, uid))
                        continue
                    arrived, size = facts[b"INTERNALDATE"].astimezone(UTC), facts[b"RFC822.SIZE"]
                    place = f"{validity}/{uid}/{arrived:%Y%m%d%H%M%S}/{size}"
                    yield Delivery(place, arrived, size, partial(self._read, uid, size))

    def junk_folder(self) -> str | None:
        with self._talking():
            for flags, _, name in self.client.list_folders():
                is_junk = rb"\Junk" in flags or name.removeprefix("INBOX.") in _JUNK_NAMES
                if is_junk and name != self.name and rb"\Noselect" not in flags:
                    return str(name)
        return None

    def _select(self) -> int:
        return int(self.client.select_folder(self.name, readonly=True)[b"UIDVALIDITY"])

    def _listing(self, uids: list[int]) -> _Facts:
        """One damaged mail fails the whole command, so then each is asked for by itself."""
        with suppress(OneMailError):
            return self._fetch(uids, "INTERNALDATE", "RFC822.SIZE")
        each = (self._listing([uid]) for uid in uids if uids[1:])
        return {uid: facts for found in each for uid, facts in found.items()}

    def _fetch(self, uids: list[int], *items: str) -> _Facts:
        """Dovecot hangs up over a mail that it cannot open, which must not hide the others."""
        with self._talking():
            try:
                return dict(self.client.fetch(uids, list(items)))
            except IMAPClientError as error:
                if isinstance(error, IMAPClientAbortError):
                    self.hang_ups += 1
                    self.__exit__()
                    if (
                        self.hang_ups > _MOST_HANG_UPS
                        or self.__enter__()._select() != self.validity
                    ):
                        raise
                words = trouble(f"fetch mail {uids[0]} from", self.server, error, self.secret)
                raise OneMailError(words) from None

    def _read(self, uid: int, size: int) -> bytes | None:
        span = f"<0.{_HEAD_BYTES}>" if size > MAIL_BYTES else ""
        facts = self._fetch([uid], f"BODY.PEEK[]{span}").get(uid, {})
        raw: bytes | None = facts.get(b"BODY[]<0>" if span else b"BODY[]")
        if raw or (raw is not None and not size):
            return raw
        self._gone(uid)
        return None

    def _gone(self, uid: int) -> None:
        """Exchange may answer OK with no data for a mail that is there, so ask if it is listed."""
        with self._talking():
            self.client.noop()  # lets the server tell of deletions
            if uid in self.client.search("ALL"):
                raise OneMailError(f"{self.server.host} lists mail {uid}, but does not give it.")


def _maildir(root: Path) -> list[Delivery]:
    found: dict[str, Delivery] = {}
    try:
        # new/ is listed first, so a mail that another reader moves to cur/ meanwhile is not missed.
        for path in _files(root):
            with suppress(FileNotFoundError):
                name, facts = _unique(path), path.stat()
                place = f"{name!a}/{facts.st_mtime_ns}/{facts.st_size}"
                arrived = datetime.fromtimestamp(facts.st_mtime, UTC)
                found[name] = Delivery(place, arrived, facts.st_size, partial(_read, root, path))
    except OSError as error:
        raise ServerError(
            f"Could not read the Maildir at {error.filename}: {error.strerror}. "
            "Check maildir in game.toml: it names a folder that holds new/ and cur/."
        ) from None
    return list(found.values())


def _files(root: Path) -> Iterator[Path]:
    for part in "new", "cur":
        for path in (root / part).iterdir():
            if not path.name.startswith(".") and path.is_file():
                yield path


def _unique(path: Path) -> str:
    return path.name.partition(":")[0]  # flags follow the colon


def _read(root: Path, path: Path) -> bytes | None:
    try:
        if not path.exists():
            path = next((moved for moved in _files(root) if _unique(moved) == _unique(path)), path)
        with path.open("rb") as file:
            return file.read(_HEAD_BYTES if path.stat().st_size > MAIL_BYTES else MAIL_BYTES)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise OneMailError(f"Could not read the mail {path}: {error.strerror}.") from None
