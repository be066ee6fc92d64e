"""What `legends deploy` writes, as systemd and Caddy take it."""

import os
import plistlib
import re
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest
import requests
from lxml import etree

from legends.service.game import open_game
from tests.cli.table import legends
from tests.mail.servers import free_port

ADDRESS = "https://games.example.org"
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    ocsp_stapling off
}
"""


def program(name, variable):
    if not (found := shutil.which(name)):
        why = f"{name} is not installed, so what `deploy` writes for it cannot be tried"
        (pytest.fail if os.environ.get(f"LEGENDS_REQUIRE_{variable}") else pytest.skip)(why)
    return found


def deploy(folder, to, *options, address=ADDRESS, status=0):
    return legends("deploy", folder, "--address", address, "--to", to, *options, status=status)


def test_systemd_takes_the_unit_and_finds_it_hardened(table):
    analyze = program("systemd-analyze", "SYSTEMD")
    folder = table.game.rename(table.root / 'Ann\'s 100% "$club"')
    (folder / "game.toml").write_text('[backup]\nfolder = "/mnt/spare disk"\n')
    said = deploy(folder, table.root / "out", "--system", "linux")
    (unit,) = (table.root / "out").glob("*.service")
    assert str(unit) in said
    debugging = {**os.environ, "SYSTEMD_LOG_LEVEL": "debug"}
    done = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    read = subprocess.run([analyze, "verify", unit], capture_output=True, text=True, env=debugging)
    assert f"ReadWritePaths: {folder} -/mnt/spare disk\n" in read.stdout
    rating = [analyze, "security", "--offline=true", "--threshold=25", unit]  # out of 100
    assert subprocess.run(rating, capture_output=True).returncode == 0


def test_the_launchd_job_and_the_scheduled_task_run_the_same_command(table):
    folder, out = table.game.rename(table.root / "Ann & Οδυσσέας"), table.root / "out"
    deploy(folder, out, "--system", "macos")
    job = plistlib.loads((out / "legends-ann.plist").read_bytes())
    command = job["ProgramArguments"]
    assert job["KeepAlive"] and {str(folder), "--tick", "--no-links"} < set(command)
    assert "schtasks /Create" in deploy(folder, out, "--system", "windows")
    arguments = etree.parse(out / "legends-ann.xml").findtext(".//{*}Arguments")
    assert shlex.split(arguments.removeprefix('/d /s /c "')[:-1])[: len(command)] == command


@pytest.mark.parametrize("settings", ["", "[web]\n# to do\n[club]\nready = true\n", None])
def test_the_address_is_set_once_and_never_changed(table, settings):
    file = table.game / "game.toml"
    if settings is not None:
        file.write_text(settings)
    lines = set(file.read_text().splitlines())
    for _ in range(2):
        deploy(table.game, table.root / "out", address=f"{ADDRESS}/north/")
    said = deploy(table.game, table.root / "out", address="https://other.example.org", status=2)
    assert "the address differs" in said
    assert lines < set(file.read_text().splitlines())
    with open_game(table.game) as game:
        assert game.settings.web.address == f"{ADDRESS}/north"


@pytest.mark.parametrize("address", ["http://games.example.org", "https://a.org {\n}", ""])
def test_only_a_plain_https_address_is_taken(table, address):
    assert "will not do" in deploy(table.game, table.root / "out", address=address, status=2)
    assert not (table.root / "out").exists()


def test_an_empty_folder_becomes_a_folder_of_games(tmp_path):
    assert "holds no game" in deploy(tmp_path / "club", tmp_path / "out", status=2)
    (tmp_path / "club").mkdir()
    deploy(tmp_path / "club", tmp_path / "out")
    assert ADDRESS in (tmp_path / "club/club.toml").read_text()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give files away")
def test_under_sudo_the_service_and_the_settings_stay_the_owners(table):
    shutil.chown(table.game, "nobody")
    deploy(table.game, table.root / "out", "--system", "linux")
    assert "\nUser=nobody\n" in (table.root / "out/legends-game.service").read_text()
    assert (table.game / "game.toml").owner() == "nobody"


@contextmanager
def listening(command, port, log, **options):
    with (
        log.open("wb") as file,
        subprocess.Popen(command, stdout=file, stderr=file, **options) as process,
    ):
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            assert process.poll() is None, log.read_text()
            yield process
        finally:
            process.terminate()


def test_a_turn_is_played_through_caddy_and_no_log_holds_a_secret(table):
    caddy, out, club = program("caddy", "CADDY"), table.root / "out", table.root / "club"
    club.mkdir()
    game = table.game = table.game.rename(club / "avalon")
    password = re.search(r"^\S+$", table("player password", 1), re.MULTILINE)[0]
    behind, port = free_port(), free_port()
    public = f"https://localhost:{port}"
    deploy(club, out, "--port", behind, "--system", "linux", address=public)
    unit = (out / "legends-club.service").read_text()
    serving = shlex.split(re.search("ExecStart=(.*)", unit)[1])
    (out / "main").write_text(f"{ON_LOOPBACK}import Caddyfile\n")
    proxying = [caddy, "run", "--adapter", "caddyfile", "--config", out / "main"]
    home = {each: str(out) for each in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    logs = out / "legends.log", out / "caddy.log"
    with (
        listening(serving, behind, logs[0]) as server,
        listening(proxying, port, logs[1], env=home),
        requests.Session() as web,
    ):
        web.trust_env, web.verify = False, str(out / "caddy/pki/authorities/local/root.crt")
        web.headers["Origin"] = public
        for _ in range(2400):
            with suppress(OSError):  # until Caddy has made its certificate, and has loaded it
                web.get(f"{public}/health")
                break
            time.sleep(0.05)
        sent = web.put(f"{public}/avalon/api/orders", "NAME 1001 Proxied", auth=("1", password))
        assert sent.status_code == 200, sent.text
        link = re.search(r"https:\S+", legends("link", game, "gm"))[0]
        page, token = link.split("#")
        assert page == f"{public}/avalon/link" and web.get(link).status_code == 200
        assert web.post(f"{page}/use", {"token": token}).status_code == 200
        assert [cookie.secure for cookie in web.cookies] == [True]
        assert web.post(f"{public}/avalon/gm/run", {"turn": 1}).status_code == 200
        for _ in range(2400):
            if table.report(1, "gm.pdf").exists():
                break
            time.sleep(0.05)
        assert "Proxied" in web.get(f"{public}/avalon/api/result", auth=("1", password)).text
        assert web.get(f"{public}/health").status_code == 200
        server.terminate()
        server.wait()
        for address in link, f"{public}/club/calendar/{token}.ics":
            assert web.get(address, auth=("1", password)).status_code == 502
    said = "".join(log.read_text() for log in logs)
    assert "certificate obtained" in said and "is served" in said
    secrets = [password, token, sent.request.headers["Authorization"], *web.cookies.values()]
    assert [each for each in [*secrets, "link#"] if each in said] == []
