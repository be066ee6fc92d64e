"""The accounts of a folder of games. They lie in one file of the folder's, and in no game."""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import DecodeError, Struct, field, json

from legends.common import limits
from legends.common.disk import write_whole
from legends.common.faults import LegendsError, RequestError
from legends.common.prose import one_line, shorten
from legends.service.accounts.links import LIFE
from legends.service.accounts.passwords import hash_password, matches
from legends.service.accounts.sessions import SESSIONS, keep_ticket
from legends.service.folder.games_folder import PRIVATE, GamesFolder
from legends.service.folder.lock import Lock
from legends.service.folder.mail_settings import is_address

ACCOUNTS = "accounts.json"
SHORTEST = 10  # characters of a password
_PATIENCE = 150  # seconds; whoever joins may be waiting for a game's turn

# A session; or a link that makes a GM's account, sets a password, or adds a position.
Kind = Literal["session", "gm", "password", "seat"]


class Seat(Struct, frozen=True):
    """A position, for as long as `seats.py` finds that it is still this person's."""

    player: int
    tenure: str
    password: str | None


class Account(Struct):
    name: str
    password: str  # its hash
    email: str | None = None
    is_gm: bool = False  # of every game in the folder
    seats: dict[str, Seat] = {}  # by the name of the game
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    calendar: str = field(default_factory=lambda: secrets.token_hex(24))
    sign_outs: int = 0  # from everywhere

    @property
    def stamp(self) -> str:
        """Its sessions and links lapse when this changes."""
        return sha256(f"{self.password} {self.email} {self.sign_outs}".encode()).hexdigest()[:32]


class Invitation(Struct, frozen=True):
    token: str
    began: datetime  # when its game did, since a later one may have the same name
    expires: datetime
    tenures: dict[int, int] = {}  # by player, when it was made


class Register(Struct):
    accounts: dict[str, Account] = {}  # by id
    invitations: dict[str, Invitation] = {}  # by the name of the game
    given: dict[str, dict[int, str]] = {}  # by game and player, the tenure last put in an account

    def named(self, name: str) -> Account | None:
        wanted = folded(name)
        return next((each for each in self.accounts.values() if folded(each.name) == wanted), None)

    def put(self, account: Account) -> None:
        if (other := self.named(account.name)) and other.id != account.id:
            cure = "If that is you, sign in. If not, choose another name."
            raise RequestError(f'There is already an account called "{other.name}". {cure}')
        self.accounts[account.id] = account


class Ticket(Struct, frozen=True):
    kind: Kind
    expires: datetime
    account: str = ""
    stamp: str = ""
    game: str = ""
    seat: Seat | None = None


class People:
    def __init__(self, folder: GamesFolder) -> None:
        self.folder = folder
        self._file = folder.path / PRIVATE / ACCOUNTS

    def read(self) -> Register:
        try:
            return json.decode(self._file.read_bytes(), type=Register)
        except FileNotFoundError:
            return Register()
        except (OSError, DecodeError, UnicodeError):
            cure = "The GM can put it back from a backup. Each game's own sign-in still works."
            raise LegendsError(f"{PRIVATE}/{ACCOUNTS} cannot be read. {cure}") from None

    @contextmanager
    def changing(self) -> Iterator[Register]:
        """It is saved on leaving, unless there is an error. Take it before any game's lock."""
        with Lock(self.folder.private() / "accounts.lock", lambda: _PATIENCE)("serve"):
            yield (register := self.read())
            try:
                write_whole(self._file, json.format(json.encode(register)))
                self._file.chmod(0o600)
            except OSError as error:
                raise LegendsError(f"The accounts cannot be saved ({error.strerror}).") from None

    def admit(self, name: str, password: str) -> Account | None:
        """The server limits the guesses."""
        account = self.read().named(name)
        return account if matches(password, account.password if account else None) else None

    def issue(self, ticket: Ticket) -> str:
        """Gives its token. As in a game, a ticket is a file that is named by the token's hash."""
        whose = f"{ticket.account} {ticket.game} {ticket.seat}".encode()
        token = f"{ticket.kind}-{sha256(whose).hexdigest()[:8]}-{secrets.token_hex(24)}"
        self.folder.private()
        keep_ticket(self._ticket_file(token), json.encode(ticket))
        return token

    def issue_to(self, account: Account, kind: Kind, life: timedelta) -> str:
        return self.issue(Ticket(kind, datetime.now(UTC) + life, account.id, account.stamp))

    def ticket(self, token: str) -> tuple[Ticket, Account | None] | None:
        """With the account that it is for, if any, while it is good."""
        with suppress(OSError, DecodeError):
            ticket = json.decode(self._ticket_file(token).read_bytes(), type=Ticket)
            account = self.read().accounts.get(ticket.account)
            if datetime.now(UTC) < ticket.expires and ticket.stamp == (
                account.stamp if account else ""
            ):
                return ticket, account
        return None

    def use_up(self, token: str) -> None:
        self._ticket_file(token).unlink(missing_ok=True)

    def link(self, address: str, token: str) -> str:
        """`address` is the server's own, which serves if club.toml gives no other."""
        return f"{self.folder.settings().web.url or address}/club/link#{token}"

    def gm_link(self, address: str) -> str:
        return self.link(address, self.issue(Ticket("gm", datetime.now(UTC) + LIFE)))

    def make_gm(self, token: str, wanted: Account) -> Account:
        """A GM who has an account of that name already keeps it, with the new password."""
        with self.changing() as register:
            self.expect(token, "gm")
            if (account := register.named(wanted.name)) and account.is_gm:
                account.password, account.email = wanted.password, wanted.email or account.email
            else:
                account, wanted.is_gm = wanted, True
            register.put(account)
            self.use_up(token)
        return account

    def recover(self, token: str, password: str) -> Account:
        """The link lapses with the password that it replaces."""
        hashed = checked_password(password)
        with self.changing() as register:
            account = register.accounts[self.expect(token, "password").account]
            account.password = hashed
        return account

    def change(self, id: str, name: str, email: str, password: str) -> Account:
        """An empty password stays as it is."""
        hashed = checked_password(password) if password else None
        with self.changing() as register:
            account = register.accounts[id]
            account.name, account.email = _name(name), _email(email)
            account.password = hashed or account.password
            register.put(account)
        return account

    def sign_out_everywhere(self, id: str) -> None:
        with self.changing() as register:
            register.accounts[id].sign_outs += 1

    def renew_calendar(self, id: str) -> None:
        with self.changing() as register:
            register.accounts[id].calendar = secrets.token_hex(24)

    def leave(self, id: str, game: str) -> None:
        with self.changing() as register:
            register.accounts[id].seats.pop(game, None)

    def remove(self, id: str) -> None:
        with self.changing() as register:
            register.accounts.pop(id, None)

    def expect(self, token: str, kind: Kind) -> Ticket:
        if not (found := self.ticket(token)) or found[0].kind != kind:
            raise UnusableLinkError
        return found[0]

    def _ticket_file(self, token: str) -> Path:
        """The tokens of one kind for one person begin alike, and so do their files."""
        group, whole = (
            sha256(each.encode(errors="replace")).hexdigest()
            for each in (token.rpartition("-")[0], token)
        )
        return self._file.parent / SESSIONS / f"{group[:16]}-{whole}"


class UnusableLinkError(RequestError):
    def __init__(self) -> None:
        super().__init__("That link has been used, is too old, or was cut short. Ask for another.")


def new_account(name: str, email: str, password: str) -> Account:
    """It is not saved yet."""
    return Account(name=_name(name), email=_email(email), password=checked_password(password))


def checked_password(password: str) -> str:
    """Gives its hash."""
    if len(password) < SHORTEST:
        raise RequestError(f"That password is too short. Give {SHORTEST} characters or more.")
    return hash_password(password)


def folded(name: str) -> str:
    return unicodedata.normalize("NFKC", one_line(name)).casefold()


def _name(text: str) -> str:
    if not 1 <= len(name := one_line(text)) <= limits.NAME_LENGTH:
        raise RequestError(f"Give a name of 1 to {limits.NAME_LENGTH} characters.")
    return name


def _email(text: str) -> str | None:
    if text and not is_address(text):
        cure = "Give one address alone, as in ann@example.org, or none."
        raise RequestError(f'"{shorten(text)}" is no mail address. {cure}')
    return text or None
