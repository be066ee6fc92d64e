"""`legends open` serves only whoever was given its address."""

import re
import stat
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from legends.formats.result.reader import load_result
from legends.web.app import offline_app
from legends.web.player.backend import FileBackend
from tests.web.browsers import new_page
from tests.web.gm.paths import shows
from tests.web.player.test_commands import address_in, fetch, running


def test_every_route_but_the_scripts_is_behind_the_key(game):
    file = game.reports_folder(0) / "player-1.xml"
    app = offline_app(FileBackend(load_result(file), file), "key")
    firsts = {rule.rule.split("/")[1] for rule in app.url_map.iter_rules()}
    assert firsts == {"", "key", "static", "leaflet"}


def test_the_key_is_in_no_command_line_and_nothing_is_served_without_it(
    browser, game, tmp_path, monkeypatch
):
    given, program = tmp_path / "given", tmp_path / "browser"
    program.write_text(
        f"#!{sys.executable}\nimport sys\nopen({str(given)!r}, 'w').write(sys.argv[1])"
    )
    program.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(program))
    with running("open", game.reports_folder(0) / "player-1.xml") as said:
        root, key = re.fullmatch(r"(.*)/(\w{32})/", address_in(said.readline())).groups()
        while not (given.exists() and given.read_text()):
            time.sleep(0.05)
        pointer = Path(url2pathname(urlsplit(given.read_text()).path))
        assert key not in given.read_text() and stat.S_IMODE(pointer.stat().st_mode) == 0o600
        for path in "/", "/report.xml", "/state", f"/{'0' * 32}/report.xml":
            with pytest.raises(HTTPError) as refusal:
                fetch(root + path)
            with refusal.value as answer:
                assert answer.status in (403, 404) and key not in answer.read().decode()
        with browser.new_context() as context:
            page = new_page(context)
            page.goto(given.read_text())
            shows(page, "#side", "1001")
        assert not pointer.exists()
