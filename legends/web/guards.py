"""What every request must pass, and what every answer carries."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

from legends.web.replies import is_from_tool

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def guard(app: Flask, hosts: Collection[str], origin: str | None = None) -> None:
    """The server goes by `hosts`, its public `origin`, localhost and bare addresses."""
    names = {"localhost", *(host.lower() for host in hosts)}
    if origin:
        names.add(urlsplit(origin).hostname or "localhost")

    @app.before_request
    def _check() -> None:
        if not _is_ours(request.host, names):
            abort(400, "This server does not go by that name. Use the address that the GM gave.")
        if request.method not in ("GET", "HEAD", "OPTIONS") and _is_forged(origin):
            abort(403, "That request came from another site, and was not carried out.")

    @app.after_request
    def _mark(response: Response) -> Response:
        response.headers.update(_HEADERS)
        if request.is_secure:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _is_ours(host: str, names: Collection[str]) -> bool:
    """Another site can point its own name at this server, but cannot own a bare address."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ip_address(name))
    except ValueError:
        return False


def _is_forged(public: str | None) -> bool:
    """A browser names the origin of whatever changes anything. A player's own tool names none."""
    origin = request.headers.get("Origin")
    if origin is None:
        return request.url_rule is not None and not is_from_tool()
    return origin != public and origin.partition("://")[2] != request.host
