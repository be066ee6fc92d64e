"""What IMAP and SMTP share: verified TLS, and a secret fetched only when it is needed."""

import os
import ssl
import subprocess
from pathlib import Path

from legends.common.faults import LegendsError
from legends.common.files import read_text
from legends.common.limits import MEGABYTE
from legends.common.prose import clean, shorten
from legends.service.folder.mail_settings import ServerSettings, SmtpSettings, is_this_machine

TIMEOUT = 60  # seconds, for a server or a token command


class ServerError(LegendsError):
    """A mailbox or a mail server could not be used. The words hold no secret."""


def located(name: str, folder: Path) -> Path:
    """A file named in game.toml. Cron starts in another folder, so the game's is the base."""
    return folder / os.path.expanduser(name)  # noqa: PTH111 (Path.expanduser raises on ~nobody)


def tls_context(server: ServerSettings, folder: Path) -> ssl.SSLContext:
    file = located(server.ca_file, folder) if server.ca_file else None
    try:
        context = ssl.create_default_context(cafile=file)
    except OSError:
        raise ServerError(f"ca_file in game.toml: {file} is no file of PEM certificates.") from None
    if file:
        # From 3.13, Python also insists on fields that many private authorities leave out.
        # The chain, the dates and the name are checked all the same.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


def secret(server: ServerSettings, folder: Path) -> str:
    """The password or token, or nothing where the server needs no login."""
    if server.password_env:
        # The name is not repeated, in case the password itself was put there by mistake.
        source = "the environment variable that password_env names"
        found = os.environ.get(server.password_env, "")
    elif server.password_file:
        source = "the file that password_file names"
        try:
            found = read_text(located(server.password_file, folder), MEGABYTE, "a password file")
        except LegendsError:
            found = ""
    elif server.token_command:
        source, found = "what token_command prints", _token(server.token_command, folder)
    elif server.oauth:
        from legends.mail.oauth import access_token  # slow to import

        try:
            return access_token(server.oauth, located(server.oauth.token_file, folder))
        except LegendsError as error:
            raise ServerError(str(error)) from None
    else:
        return ""
    found = found.replace("\xa0", " ").strip()  # as copied from Google's page of app passwords
    if not found or not found.isprintable():
        raise ServerError(
            f"The secret for {server.host} must be one line in {source} in game.toml, "
            "but that is missing, empty or longer, or holds an invisible character."
        )
    return found


def trouble(job: str, server: ServerSettings, error: Exception, hidden: str) -> ServerError:
    if isinstance(error, ssl.SSLCertVerificationError):
        cause = f"its certificate is not trusted ({error.verify_message})"
        cure = _certificate_cure(error.verify_code, server)
    else:
        cause = str(error) or type(error).__name__
        cause = shorten(clean(cause.replace(hidden, "***") if hidden else cause), 200).rstrip(".")
        cure = "If it goes on, check the host, port and login in game.toml."
        if server.oauth:
            cure += " If the login is refused, give `legends mail login GAME` again."
    if is_this_machine(server.host) and isinstance(server, SmtpSettings) and not server.security:
        cure += ' For a relay with no certificate, set security = "none".'
    return ServerError(f"Could not {job} {server.host}: {cause}. {cure}")


def _certificate_cure(code: int, server: ServerSettings) -> str:
    """`code` is one of OpenSSL's X509_V_ERR numbers."""
    if code in (9, 10):
        return "It is out of date: have it renewed, or set this machine's clock."
    if code in (62, 64):
        return "It is for another name: set host in game.toml to the name that it gives."
    if 78 <= code <= 94:
        return (
            "It lacks a field that Python 3.13 and later insist on. Have it issued again with "
            "that field, or name its authority as ca_file in game.toml, which waives the demand."
        )
    if server.ca_file:
        return "See that ca_file in game.toml holds the authority that signed it, up to the root."
    return "Check host in game.toml; for a private certificate, set ca_file."


def _token(command: list[str], folder: Path) -> str:
    try:
        done = subprocess.run(
            [os.path.expanduser(command[0]), *command[1:]],  # noqa: PTH111
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=TIMEOUT,
            check=True,
        )
    except subprocess.CalledProcessError as error:
        cause = f"ended with status {error.returncode}"
    except subprocess.TimeoutExpired:
        cause = f"gave no token in {TIMEOUT} seconds"
    except (OSError, ValueError):
        cause = "could not be started"
    else:
        return done.stdout.decode("ascii", "replace")
    # What it printed may hold a token, so it is left for the GM to see at first hand.
    raise ServerError(f"token_command ({command[0]}) {cause}. Run it by hand to see why.")
