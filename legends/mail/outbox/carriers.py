"""Where mail goes: an SMTP server, or a folder of .eml files."""

import base64
import smtplib
from contextlib import suppress
from email.message import EmailMessage
from pathlib import Path

from legends.mail.files import write_private
from legends.mail.login import TIMEOUT, ServerError, secret, tls_context, trouble
from legends.mail.outbox.refusals import RefusedError, Step
from legends.service.folder.mail_settings import MailSettings

# Seconds. RFC 5321 (4.5.3.2.6) gives a server this long to answer the end of a mail. By then it
# has probably taken the mail, so to give up sooner is to send it twice.
END_TIMEOUT = 600


class Smtp:
    eight_bit = False  # whether text may be left as it is, which keeps a file readable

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
        """Gets ready for one more mail. Raises ServerError."""
        if self.client and self.client.sock:
            return
        server = self.server
        context, self.secret = tls_context(server, self.folder), secret(server, self.folder)
        tls = server.security == "tls" if server.security else server.port == 465
        port = server.port or (465 if tls else 25 if server.security == "none" else 587)
        name = self.address.partition("@")[2]  # or smtplib asks DNS for this machine's own
        try:
            if tls:
                self.client = smtplib.SMTP_SSL(
                    server.host, port, name, timeout=TIMEOUT, context=context
                )
            else:
                self.client = smtplib.SMTP(server.host, port, name, timeout=TIMEOUT)
                if server.security != "none":  # which only this machine may have
                    self.client.starttls(context=context)  # raises if it is not offered
            self.client.ehlo()
            self._log_in(self.client)
        except (OSError, UnicodeError) as error:
            raise self._lost(error) from None

    def _log_in(self, client: smtplib.SMTP) -> None:
        user = self.server.user
        if user is None:
            return
        if self.server.uses_token:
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
        """Raises RefusedError; or ServerError, when the mail may or may not have gone."""
        client, data = self.client, mail.as_bytes()
        assert client
        try:  # step by step, since `sendmail` has one timeout and may leave out the RSET
            size = [f"SIZE={len(data)}"] if client.has_extn("size") else []
            _expect("sender", client.mail(self.address, size))
            _expect("recipient", client.rcpt(str(mail["To"])))
            _expect("text", _hand_over(client, data))
        except RefusedError:
            self._start_afresh(client)
            raise
        except OSError as error:
            raise self._lost(error) from None

    def _start_afresh(self, client: smtplib.SMTP) -> None:
        with suppress(OSError):
            if client.rset()[0] == 250:
                return
        client.close()  # the next mail opens a new connection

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


def _hand_over(client: smtplib.SMTP, data: bytes) -> tuple[int, bytes | str]:
    assert client.sock
    client.sock.settimeout(END_TIMEOUT)
    try:
        return client.data(data)
    except smtplib.SMTPDataError as error:  # the DATA command itself was refused
        return error.smtp_code, error.smtp_error
    finally:
        if client.sock:
            client.sock.settimeout(TIMEOUT)


def _expect(step: Step, answer: tuple[int, bytes | str]) -> None:
    if not 200 <= answer[0] < 300:
        raise RefusedError(step, *answer)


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
