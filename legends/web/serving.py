"""Listens on a port, and keeps the clock for `--tick`."""

import gc
import logging
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from waitress.server import create_server

from legends.common.faults import LegendsError
from legends.service.folder.settings import WebSettings
from legends.web.app import BODY_BYTES

THREADS = 256  # every player may be waiting for the game's lock while a turn is run
TICK_SECONDS = 60
CONNECTIONS = 500 if os.name == "nt" else 900  # Windows can watch only 512 sockets


class Server:
    def __init__(
        self, app: Flask, host: str, port: int, has_proxy: bool = False, path: str = ""
    ) -> None:
        """It listens from now on. Port 0 is any that is free.

        With `has_proxy`, a request from this machine is believed about whom it is passed on for.
        """
        proxy: dict[str, Any] = {
            "trusted_proxy": "::1" if ":" in host else "127.0.0.1",
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server: Any
        self._sockets: dict[int, Any] = {}
        try:
            self._server = create_server(
                app,
                map=self._sockets,
                host=host,
                port=port,
                threads=THREADS,
                ident="Legends",
                url_prefix=path,
                connection_limit=CONNECTIONS,
                asyncore_use_poll=True,
                # Past this the body is not even read. Short of it, the refusal is in our words.
                max_request_body_size=8 * BODY_BYTES,
                **(proxy if has_proxy else {}),
            )
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error).rstrip(".")
            raise LegendsError(
                f"Cannot listen on {host}, port {port} ({cause}). Choose another with --port."
            ) from None
        many = getattr(self._server, "effective_listen", None)
        self.port = int(many[0][1] if many else self._server.effective_port)
        name = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
        self.address = f"http://{f'[{name}]' if ':' in name else name}:{self.port}{path}"

    def run(self) -> None:
        """Until Ctrl-C, or `close`."""
        gc.set_threshold(50_000)  # a command may leave its garbage to the end; a server has no end
        with suppress(KeyboardInterrupt):
            self._server.run()

    def close(self) -> None:
        """For a server that runs on another thread."""
        server = self._server
        server.task_dispatcher.shutdown()
        with server.trigger.lock:  # or the loop might close the trigger before it is pulled
            server.trigger.thunks.append(lambda: server.asyncore.close_all(self._sockets))
            server.trigger.pull_trigger()


def refuse_plain_http(host: str, web: WebSettings) -> None:
    """Passwords and sessions would cross the network for anyone to read."""
    if not _is_this_machine(host):
        cause, cure = f"--host {host}", "Leave it out, and put a proxy with HTTPS in front"
    elif web.origin and not web.has_proxy and not _is_this_machine(urlsplit(web.origin).hostname):
        cause, cure = f"The address {web.address}", "Make it https, with a proxy in front"
    else:
        return
    raise LegendsError(
        f"{cause} would serve other machines by plain HTTP, so that passwords could be read on "
        f"the way. {cure}: `legends deploy` sets one up. On a network that you trust, add "
        "--plain-http."
    )


def _is_this_machine(host: str | None) -> bool:
    try:
        return ip_address((host or "").strip("[]")).is_loopback
    except ValueError:
        return (host or "").lower() == "localhost"


def keep_ticking(
    tick: Callable[[], None], warn: Callable[[str], None], tick_now: threading.Event
) -> None:
    """Ticks on a thread of its own, and at once when stirred. A lasting trouble is told once."""

    def loop() -> None:
        told = ""
        while True:
            tick_now.clear()
            trouble = ""
            try:
                tick()
            except (LegendsError, OSError) as error:
                trouble = str(error)
            except Exception:  # the next deadline must still be kept
                logging.getLogger(__name__).exception("The tick failed.")
            if trouble and trouble != told:
                warn(trouble)
            told = trouble
            tick_now.wait(TICK_SECONDS)

    threading.Thread(target=loop, name="tick", daemon=True).start()
