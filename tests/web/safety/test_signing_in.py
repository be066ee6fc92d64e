import re
from datetime import UTC, datetime, timedelta

import pytest

from legends.common.faults import LegendsError
from legends.records import GM
from legends.service.accounts import sessions
from legends.service.accounts.passwords import set_password
from legends.service.admin.players import PlayerDetails, drop_player, replace_player, set_address
from legends.service.folder.settings import load_settings
from legends.web import rate_limits
from legends.web.app import game_app
from tests.mail.office import ADDRESSES, Office, body, files, server
from tests.mail.servers import Authority, smtp_server
from tests.web.browsers import PASSWORD, link_for
from tests.web.small import client, is_signed_in, looks_at, uses


def guess(visitor, password, player="1"):
    return visitor.post("/", data={"player": player, "password": password})


def test_a_password_signs_in_with_a_cookie_that_no_script_reads(app):
    visitor = client(app)
    for number in "2", "0", "", "x", "9" * 30:
        assert guess(visitor, PASSWORD, number).status_code == 403
    cookie = guess(visitor, PASSWORD).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie
    assert visitor.get("/play/game").json["player"] == 1


def test_a_link_works_once_and_looking_at_it_does_not_use_it(app):
    link, scanner, player = link_for(app, 2), client(app), client(app)
    assert scanner.get(link).status_code == 200 and "Fenwick" in looks_at(scanner, link)["who"]
    assert not is_signed_in(scanner)
    assert uses(player, link) and not uses(scanner, link)
    assert player.get("/play/game").json["player"] == 2


def test_a_link_says_whom_it_would_sign_out(app):
    link = link_for(app, 1)
    leaving = [looks_at(client(app, who), link)["leaving"] for who in (GM, None, 1)]
    assert leaving == ["the GM", None, None]


def test_a_link_expires_and_is_for_its_own_player_at_the_address_it_was_mailed_to(app, game):
    now, hour = datetime.now(UTC), timedelta(hours=1)
    old = sessions.issue(game, "link", 1, now - hour, hour)
    moved = sessions.issue(game, "link", 2, now, hour, mailed=True)
    altered = link_for(app, 1).replace("#1-", "#0-")
    session = sessions.issue(game, "session", 1, now, hour)
    assert "who" in looks_at(client(app), moved)
    set_address(game, 2, "elsewhere@example.org")
    assert not any(uses(client(app), link) for link in (old, moved, altered, session))


def test_a_link_comes_in_a_mail_of_its_own_and_is_kept_nowhere(app, game, tmp_path):
    authority = Authority(tmp_path)
    with smtp_server(authority) as postman:
        for player in 2, 3:  # so that no welcome brings a password
            set_password(game, player, PASSWORD)
        Office(game.folder).configure(smtp=server(postman.port, authority))
        with (game.folder / "game.toml").open("a") as file:
            file.write('[web]\naddress = "https://game.example.org"\n')
        asked = [ADDRESSES[1].upper()] * 7 + ["nobody@example.org", "gm@example.org"]
        pages = {client(app).post("/link", data={"address": each}).text for each in asked}
        app.extensions["site"].mail.wait()
    assert len(pages) == 1
    linked = [mail for mail in postman.mails if "/link#" in body(mail)]
    assert [mail["To"] for mail in linked] == [ADDRESSES[1]] * 5 + ["gm@example.org"]
    assert not any(map(files, linked)) and any(map(files, postman.to(ADDRESSES[1])))
    for mail, home in (linked[0], "/play/"), (linked[-1], "/gm/"):
        token = re.search(r"https://game\.example\.org/link#(\S+)", body(mail))[1]
        kept = (file.read_bytes() for file in game.folder.rglob("*") if file.is_file())
        assert not any(token.encode() in data for data in kept)
        assert uses(visitor := client(app), token) and visitor.get("/").location == home


def test_wrong_guesses_are_slowed_and_lock_no_one_out(app, monkeypatch):
    now = [1_000.0]
    monkeypatch.setattr(rate_limits, "monotonic", lambda: now[0])
    guesser = client(app, address="192.0.2.7")
    assert [guess(guesser, f"try{n}").status_code for n in range(6)] == [403] * 5 + [429]
    slowed = guesser.get("/api/orders", auth=("1", PASSWORD))
    assert (slowed.status_code, slowed.headers["Retry-After"]) == (429, "30")
    assert guess(client(app), PASSWORD).status_code == 303
    assert guess(guesser, PASSWORD).status_code == 429  # though the server knows it by now
    now[0] += 31
    assert guess(guesser, PASSWORD).status_code == 303


@pytest.mark.parametrize(
    "change",
    [
        lambda game: set_password(game, 1, "another-one"),
        lambda game: replace_player(game, PlayerDetails(1)),
        lambda game: drop_player(game, 1, None),
    ],
    ids=["password", "replacement", "drop"],
)
def test_a_change_signs_that_player_out_everywhere(app, game, change):
    phone, laptop, other, link = client(app, 1), client(app, 1), client(app, 2), link_for(app, 1)
    assert other.get("/api/orders", auth=("1", PASSWORD)).status_code == 200
    change(game)
    assert [each.get("/play/state").status_code for each in (phone, laptop, other)] == [
        401,
        401,
        200,
    ]
    assert other.get("/api/orders", auth=("1", PASSWORD)).status_code == 401
    assert not uses(client(app), link)


def test_a_session_outlives_the_server_but_not_signing_out(app, game):
    visitor, copy = client(app), client(game_app(game))
    name, token = uses(visitor, link_for(app, 1)).split(";")[0].split("=")
    copy.set_cookie(name, token)
    assert is_signed_in(copy)
    visitor.post("/sign-out")
    assert not is_signed_in(copy)


def test_the_gm_can_sign_out_everywhere(app):
    here, there, player = client(app, GM), client(app, GM), client(app, 1)
    here.post("/sign-out", data={"everywhere": ""})
    assert list(map(is_signed_in, (here, there, player))) == [False, False, True]


@pytest.mark.parametrize(
    "address", ["game.example.org", "https://example.org/a/../b", "http://a.org/?b", ""]
)
def test_an_address_that_cannot_be_served_names_its_line(tmp_path, address):
    (file := tmp_path / "game.toml").write_text(f'[web]\naddress = "{address}"\n')
    with pytest.raises(LegendsError, match=r"2.*no address"):
        load_settings(file)
