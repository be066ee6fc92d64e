"""Signing in through nginx with TLS, set up as docs/server.md says."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
from playwright.sync_api import expect

from legends.service.orders.submitting import stored_orders
from legends.web.app import game_app
from tests.cli.table import legends
from tests.cli.test_guides import blocks
from tests.mail.servers import Authority, free_port
from tests.web.browsers import PASSWORD, Visits, served
from tests.web.gm.paths import press, shows

_SCRATCH = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"


@contextmanager
def nginx(folder, port, behind):
    if not (program := shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")):
        why = "nginx is not installed, so signing in through a proxy cannot be tried"
        (pytest.fail if os.environ.get("LEGENDS_REQUIRE_NGINX") else pytest.skip)(why)
    both = folder / "both.pem"
    Authority(folder, "localhost").certificate.private_key_and_cert_chain_pem.write_to_path(both)
    (site,) = blocks("server.md", "nginx")
    site = re.sub(r"/etc/ssl/[^;]*", str(both), site).replace("443", f"127.0.0.1:{port}", 1)
    site = site.replace("game.example.org", "localhost").replace("http://127.0.0.1:8000", behind)
    scratch = "".join(f"{each}_temp_path {folder / each};\n" for each in _SCRATCH)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log info;\n"
        f"events {{}}\nhttp {{\naccess_log {folder}/access.log;\n{scratch}{site}}}\n"
    )
    command = [program, "-c", folder / "nginx.conf", "-e", folder / "error.log"]
    with subprocess.Popen(command) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            assert process.poll() is None, (folder / "error.log").read_text()
            yield
        finally:
            process.terminate()


def test_people_sign_in_through_a_proxy_whose_logs_hold_no_secret(browser, game, tmp_path):
    port = free_port()
    public = f"https://localhost:{port}"
    (game.folder / "game.toml").write_text(f'[web]\naddress = "{public}"\n')
    vars(game).pop("settings", None)
    app = game_app(game)
    gms, unused = (re.search(r"https:\S+", legends("link", game.folder, n))[0] for n in ("gm", 2))
    with ExitStack() as server:
        behind = server.enter_context(served(app, has_proxy=True))
        with nginx(tmp_path, port, behind), Visits(browser, app, public) as visit:
            player, gm, late = (visit(ignore_https_errors=True) for _ in range(3))
            player.get_by_label("Player number").fill("1")
            player.get_by_label("Password").fill(PASSWORD)
            press(player, "Sign in")
            shows(player, "#side", "1001")
            player.locator("#text").fill("NAME 1001 Proxied\n")
            press(player, "Send orders")
            shows(player, "#status", "1 order counts")
            gm.goto(gms)
            press(gm, "Sign in as the GM")
            shows(gm, "#players", "1 line")
            assert stored_orders(game, 1).lines[0].text == "NAME 1001 Proxied"
            cookies = [*gm.context.cookies(), *player.context.cookies()]
            assert [(each["secure"], each["httpOnly"]) for each in cookies] == [(True, True)] * 2
            late.goto(unused)
            late.get_by_role("button", name="Sign in as Fenwick").wait_for()

            server.close()  # nginx then logs each request as an error, with its Referer
            assert late.reload().status == 502
            press(gm, "Make a link for me")
            shows(gm, "#told", "cannot be reached")
            expect(gm.locator("body")).not_to_contain_text("nginx")
    secrets = [PASSWORD, *(link[-48:] for link in (gms, unused)), *(c["value"] for c in cookies)]
    for log in "access.log", "error.log":
        text = (tmp_path / log).read_text()
        assert [each for each in secrets if each in text] == []
        assert "GET /link " in text
