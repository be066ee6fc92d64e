"""Where mail goes: an SMTP server, or a folder of .eml files."""

import base64
import os
import smtplib
from contextlib import suppress
from email.message import EmailMessage
from pathlib import Path
from typing import Protocol

from legends.common.prose import clean, shorten
from legends.mail.login import TIMEOUT, ServerError, secret, tls_context, trouble
from legends.service.mail_settings import MailSettings


class RefusedError(Exception):
    """The server certainly did not take this mail. Others may yet go."""

    def __init__(self, code: int, answer: bytes | str) -> None:
        words = answer.decode("utf-8", "replace") if isinstance(answer, bytes) else answer
        super().__init__(shorten(clean(f"{code} {words}"), 200))
        # A full mailbox and a spent daily quota pass, though servers give them permanent codes.
        self.permanent = code >= 500 and not words.startswith(("5.2.2 ", "5.4.5 "))


class Carrier(Protocol):
    eight_bit: bool  # whether text may be left as it is, which keeps a file readable

    def open(self) -> None:
        """Gets ready for one more mail. Raises ServerError."""

    def carry(self, mail: EmailMessage, name: str) -> None:
        """Raises RefusedError; or ServerError, when the mail may or may not have gone."""

    def close(self) -> None: ...


class Smtp:
    eight_bit = False

    def __init__(self, settings: MailSettings, folder: Path) -> None:
        if settings.smtp is None:
            raise ServerError(
                "No server is set for sending mail. Fill in [mail.smtp] in game.toml, "
                "or write the mails to a folder with `legends mail send --to-dir DIR`."
            )
        if settings.address is None:
            raise ServerError("The game has no address. Set address under [mail] in game.toml.")
        self.server, self.address, self.folder = settings.smtp, settings.address, folder
        self.client: smtplib.SMTP | None = None
        self.secret = ""

    def open(self) -> None:
        if self.client and self.client.sock:
            return
        server = self.server
        context, self.secret = tls_context(server, self.folder), secret(server, self.folder)
        tls = server.security == "tls" if server.security else server.port == 465
        port = server.port or (465 if tls else 587)
        name = self.address.partition("@")[2]  # or smtplib asks DNS for this machine's own
        try:
            if tls:
                self.client = smtplib.SMTP_SSL(
                    server.host, port, name, timeout=TIMEOUT, context=context
                )
            else:
                self.client = smtplib.SMTP(server.host, port, name, timeout=TIMEOUT)
                self.client.starttls(context=context)  # raises if not offered: never in the clear
            self.client.ehlo()
            self._log_in(self.client)
        except (OSError, UnicodeError) as error:
            raise self._lost(error) from None

    def _log_in(self, client: smtplib.SMTP) -> None:
        user = self.server.user
        if user is None:
            return
        if self.server.token_command:
            answer = f"user={user}\1auth=Bearer {self.secret}\1\1"
            # A refusal comes as a challenge, which must be answered with nothing.
            client.auth("XOAUTH2", lambda challenge=None: "" if challenge else answer)
        elif (user + self.secret).isascii():
            client.login(user, self.secret)
        else:  # smtplib can only log in with ASCII
            plain = base64.b64encode(f"\0{user}\0{self.secret}".encode()).decode()
            code, words = client.docmd("AUTH", f"PLAIN {plain}")
            if code != 235:
                raise smtplib.SMTPAuthenticationError(code, words)

    def carry(self, mail: EmailMessage, name: str) -> None:
        assert self.client
        try:
            # With one recipient, a refusal always raises.
            self.client.sendmail(self.address, [str(mail["To"])], mail.as_bytes())
        except smtplib.SMTPRecipientsRefused as error:
            code, answer = next(iter(error.recipients.values()))
            if code == 530:  # a login is wanted, which is no fault of this mail
                raise self._lost(error) from None
            raise RefusedError(code, answer) from None
        except smtplib.SMTPDataError as error:
            raise RefusedError(error.smtp_code, error.smtp_error) from None
        except OSError as error:
            if isinstance(error, smtplib.SMTPSenderRefused) and error.smtp_code == 552:  # too big
                raise RefusedError(error.smtp_code, error.smtp_error) from None
            raise self._lost(error) from None

    def close(self) -> None:
        if self.client:
            with suppress(OSError):
                self.client.quit()
            self.client.close()
        self.client = None

    def _lost(self, error: Exception) -> ServerError:
        if self.client:
            self.client.close()
        self.client = None
        return trouble("send mail through", self.server, error, self.secret)


class Folder:
    eight_bit = True

    def __init__(self, path: Path) -> None:
        self.path = path

    def open(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unwritable(error) from None

    def carry(self, mail: EmailMessage, name: str) -> None:
        try:
            write_private(self.path / f"{name}.eml", mail.as_bytes())
        except OSError as error:
            raise self._unwritable(error) from None

    def close(self) -> None:
        pass

    def _unwritable(self, error: OSError) -> ServerError:
        return ServerError(f"Could not write mail to the folder {self.path}: {error.strerror}.")


def write_private(path: Path, data: bytes) -> None:
    """Writes a mail whole or not at all, for its owner's eyes only: it may hold a password."""
    draft = path.with_name(f".{path.name}.part")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
