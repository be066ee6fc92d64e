"""Odd answers from a provider's token server, and odd words from the GM."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from legends.common.faults import LegendsError
from legends.mail.oauth import access_token, sign_in
from legends.service.folder.mail_settings import OAuthSettings


@pytest.fixture
def provider():
    class Answers(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            status, body = server.answer
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Answers) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        server.settings = OAuthSettings("id", authorize_url=url, token_url=url)
        yield server
        server.shutdown()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "token.json").write_text('{"refresh_token": "lasting"}')
    return tmp_path / "token.json"


def test_an_answer_with_no_token_is_a_fault_and_no_empty_password(provider, file):
    provider.answer = 429, {"message": "Slow down"}
    with pytest.raises(LegendsError, match="Try again later"):
        access_token(provider.settings, file)


def test_a_null_for_the_lasting_token_does_not_replace_it(provider, file):
    provider.answer = 200, {"access_token": "brief", "refresh_token": None}
    assert access_token(provider.settings, file) == "brief"
    assert json.loads(file.read_text())["refresh_token"] == "lasting"


def test_whatever_is_pasted_gets_words(provider, file):
    with pytest.raises(LegendsError, match="The sign-in failed"):
        sign_in(provider.settings, "gm@example.org", file, lambda url: "http://[broken/?code=1")
