"""Signs in to a mailbox by OAuth, keeps the token in a private file, and renews it."""

import json
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from wsgiref.simple_server import WSGIRequestHandler, make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.requests_client import OAuth2Session

from legends.common.faults import LegendsError
from legends.common.prose import clean, shorten
from legends.mail.files import write_private
from legends.service.folder.lock import Lock
from legends.service.folder.mail_settings import OAuthSettings

_TIMEOUT, _PATIENCE = 60, 600  # seconds, for the provider and for the GM
_MARGIN = 300  # seconds before its end at which a token is renewed
_AGAIN = "Sign in with `legends mail login GAME`."

# Shows the provider's page to the GM. Gives the address that it led to, if the GM pastes that.
Visit = Callable[[str], str | None]


def sign_in(settings: OAuthSettings, user: str, file: Path, visit: Visit) -> None:
    """The flow for installed programs (RFC 8252): the browser brings a code back to loopback."""
    answers: list[str] = []

    def page(request: WSGIEnvironment, respond: StartResponse) -> list[bytes]:
        answers.append(request["QUERY_STRING"])
        respond("200 OK", [("Content-Type", "text/plain")])
        return [b"You may close this page. Legends says in its terminal how the sign-in went."]

    with make_server("127.0.0.1", 0, page, handler_class=_Silent) as server:
        back = f"http://{settings.redirect_host}:{server.server_port}/"
        session, verifier = _session(settings, redirect_uri=back), secrets.token_urlsafe(48)
        url, state = session.create_authorization_url(
            settings.authorize_url, code_verifier=verifier, login_hint=user, **settings.parameters
        )
        pasted, until, server.timeout = visit(url), time.monotonic() + _PATIENCE, 1
        while pasted is None and state not in "".join(answers) and time.monotonic() < until:
            server.handle_request()
    queries = answers if pasted is None else [re.sub(r"^[^?]*\?|#.*", "", pasted.strip())]
    answer = next((each for q in queries if (each := dict(parse_qsl(q))).get("state") == state), {})
    if "code" not in answer:
        why = answer.get("error_description") or answer.get("error") or "no answer to it came"
        raise LegendsError(f"The sign-in failed: {_told(why)}. {_AGAIN}")
    with _asking(settings), session:
        token = session.fetch_token(settings.token_url, code=answer["code"], code_verifier=verifier)
    if not token.get("refresh_token"):
        cure = "See that the application is allowed offline_access."
        raise LegendsError(f"The provider gave no token that can be renewed. {cure}")
    with _locked(file):
        _keep(file, token)


def access_token(settings: OAuthSettings, file: Path) -> str:
    if not file.exists():
        raise LegendsError(f"The game has not signed in to its mailbox. {_AGAIN}")
    with _locked(file):  # a renewal may use up the token that it is made with
        try:
            token = json.loads(file.read_bytes())
            renewer, ends = token["refresh_token"], float(token.get("expires_at") or 0)
        except (ValueError, KeyError, TypeError):
            raise LegendsError(f"{file} is damaged. {_AGAIN}") from None
        if ends < time.time() + _MARGIN or "access_token" not in token:
            with _asking(settings), _session(settings) as session:
                token = dict(session.refresh_token(settings.token_url, refresh_token=renewer))
                token["refresh_token"] = token.get("refresh_token") or renewer
                if not token.get("access_token"):
                    raise ValueError
            _keep(file, token)
        return str(token["access_token"])


def _session(settings: OAuthSettings, redirect_uri: str | None = None) -> OAuth2Session:
    return OAuth2Session(
        settings.client_id,
        settings.client_secret,
        token_endpoint_auth_method="client_secret_post" if settings.client_secret else "none",
        scope=" ".join(settings.scopes),
        code_challenge_method="S256",
        default_timeout=_TIMEOUT,
        redirect_uri=redirect_uri,
    )


@contextmanager
def _asking(settings: OAuthSettings) -> Iterator[None]:
    host = urlsplit(settings.token_url).hostname
    try:
        yield
    except AuthlibBaseError as error:
        cure = f"Check [mail.oauth] in the settings. {_AGAIN}"
        raise LegendsError(f"{host} gives no token: {_told(str(error))}. {cure}") from None
    except (OSError, ValueError, TypeError) as error:
        words = f"{host} could not be asked for a token ({type(error).__name__})."
        raise LegendsError(f"{words} Try again later.") from None


@contextmanager
def _locked(file: Path) -> Iterator[None]:
    try:
        file.parent.mkdir(0o700, exist_ok=True)
        with Lock(file.with_suffix(".lock"), lambda: 2 * _TIMEOUT)("mail login"):
            yield
    except OSError as error:
        raise LegendsError(f"The token cannot be kept in {file}: {error.strerror}.") from None


def _keep(file: Path, token: dict[str, Any]) -> None:
    write_private(file, json.dumps(token).encode())


def _told(why: str) -> str:
    return shorten(clean(why), 200).rstrip(". :")


class _Silent(WSGIRequestHandler):
    timeout = 5  # a browser may open a connection and never use it

    def handle(self) -> None:
        with suppress(OSError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """A request's line holds the code."""
