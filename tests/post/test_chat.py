"""The club's channels and players' own, through Apprise to a server on loopback."""

import json
import logging
import random
import re
import threading
from concurrent.futures import wait
from contextlib import suppress

import pytest
import tomli_w
from apprise import Apprise
from click.testing import CliRunner

from legends.cli import legends as cli
from legends.common.faults import LegendsError, UnfinishedError
from legends.language.scanner import read_order_file
from legends.service.admin.clock import move_deadline
from legends.service.admin.players import automate, drop_player
from legends.service.delivery import chat as chats
from legends.service.delivery import sending
from legends.service.folder.notice_settings import NoticeSettings
from legends.service.notices.queue import Outbox
from legends.web.app import game_app
from tests.mail.office import FIRST_DEADLINE, FRIDAYS, body, orders_mail, server
from tests.post.web_servers import web_server
from tests.web.small import client

HOOK = "https://discord.com/api/webhooks/1234567890/" + "hush_Q7-" * 8
EVERY = NoticeSettings(
    private=(
        *("discord", "telegram", "slack", "ntfy", "pushover"),
        *("ntfys://ntfy.example.org", "matrixs://matrix.example.org"),
    )
)
SOUND = {
    HOOK: None,
    "tgram://123456789:hush-token/-100200": None,
    "https://hooks.slack.com/services/T01/B02/hush": None,
    "ntfy://localhost": None,  # a topic
    "https://ntfy.sh/hush": None,
    f"pover://{'u' * 30}@{'t' * 30}": None,
    "ntfys://ann:hush@ntfy.example.org/hush": "ntfy.example.org",
    "matrixs://syt_hush@matrix.example.org/!room:example.org": "matrix.example.org",
}


class Service:
    def __init__(self, office):
        self.office, self.heard, self.status, self.hung = office, [], {}, {}

    def answer(self, path, text):
        name = json.loads(text).get("topic", path)
        if name in self.hung:
            self.hung[name].wait(120)
        if name not in self.status:
            self.heard.append((name, json.loads(text)))
        return self.status.get(name, 200), "ok"

    def titles(self, name):
        return [said["title"].removeprefix("Avalon") for to, said in self.heard if to == name]

    def configure(self, *paths, private=True, **mail):
        self.office.configure(FRIDAYS, **mail)
        notices = {
            "channels": [f"json://{self.host}{path}" for path in paths],
            "private": ["discord", f"ntfy://{self.host}"] * private,
        }
        with (self.office.folder / "game.toml").open("a") as file:
            file.write(tomli_w.dumps({"notices": notices}))

    def choose(self, player, topic):
        url = f"ntfy://{self.host}/{topic}"
        self.office.do(lambda game: chats.set_channel(Outbox(game, self.office.now), player, url))


@pytest.fixture
def service(office, monkeypatch):
    monkeypatch.setattr(sending, "GRACE", 120)
    monkeypatch.setattr(chats, "TIMEOUT", 120)
    made = Service(office)
    with web_server(made.answer, monkeypatch) as made.host:
        yield made


def test_the_club_hears_what_is_public_and_a_player_what_is_theirs(office, service):
    service.configure("/hush-a", "/hush-b")
    service.choose(1, "hush-1")
    office.tick()
    office.now = FIRST_DEADLINE
    office.wait(hours=-2)
    office.tick()
    office.do(move_deadline, "2025-03-28 19:00", office.now)
    office.tick()
    office.wait(hours=4)
    for _ in range(2):
        with suppress(UnfinishedError):
            office.tick()
    office.run()
    office.tick()
    club = service.titles("/hush-a")
    assert club == service.titles("/hush-b")
    assert [title for title in club if "near" not in title] == [
        *(": turn 0 is out", ": a new deadline for turn 1", ": turn 1 is held", ": turn 1 is out")
    ]
    assert ": the deadline for turn 1 is near" in club
    own = service.titles("hush-1")
    assert own[0] == ": your channel works"
    assert ": no orders from you yet for turn 1" in own
    assert own[-1] == ", turn 1: report for Saltmarch"
    assert "Yours" not in str([said for to, said in service.heard if to == "/hush-a"])


@pytest.mark.parametrize("status", [500, 307])
def test_one_that_is_down_gets_each_once_later_and_is_never_named(office, service, caplog, status):
    caplog.set_level(logging.DEBUG)
    service.configure("/hush-a", "/hush-b")
    service.choose(1, "hush-1")
    service.status = {"/hush-a": status, "hush-1": status}
    for _ in range(2):
        with pytest.raises(UnfinishedError, match=r"channel 1 \(json\)") as refusal:
            office.tick()
        office.run()
    assert "player 1" not in str(refusal.value)  # no player can make the GM's tick fail
    assert "player 1" in office.status()
    rows = office.rows("SELECT * FROM outbox") + office.rows("SELECT * FROM outages")
    assert "hush" not in f"{refusal.value} {office.status()} {rows} {office.said} {caplog.text}"
    service.status = {}
    service.configure("/hush-b", "/hush-a")
    office.tick()
    office.tick()
    for path in "/hush-a", "/hush-b":
        assert service.titles(path) == [f": turn {n} is out" for n in range(3)]
    assert {to for to, _ in service.heard} == {"/hush-a", "/hush-b", "hush-1"}
    assert "is down" not in office.status()


def test_one_that_hangs_holds_up_nothing(office, service, postman, authority, monkeypatch):
    monkeypatch.setattr(sending, "GRACE", 0)
    service.configure("/slow", smtp=server(postman.port, authority))
    service.hung["/slow"] = threading.Event()
    office.run()
    office.tick()
    office.tick()
    assert postman.mails
    assert not service.heard
    service.hung["/slow"].set()
    wait(list(sending._slow))
    assert service.titles("/slow") == [": turn 1 is out"]


def test_a_url_that_is_mended_leaves_no_trouble_behind(office, service):
    service.configure()
    settings = office.folder / "game.toml"
    settings.write_text(settings.read_text().replace("channels = []", 'channels = ["nil://hush"]'))
    with pytest.raises(UnfinishedError, match="cannot read its URL"):
        office.tick()
    service.configure("/a")
    assert "its URL" not in office.status()


@pytest.mark.parametrize(
    "table", ['channels = "json://hush"', 'channels = ["hush"]', 'private = ["ntfy://a/hush"]']
)
def test_a_fault_in_the_settings_repeats_no_url(office, table):
    (office.folder / "game.toml").write_text(f"[notices]\n{table}")
    with pytest.raises(LegendsError, match="notices") as fault:
        office.status()
    assert "hush" not in str(fault.value)


@pytest.mark.parametrize(
    ("url", "home"),
    [
        (HOOK, "notify_url"),
        (f"{HOOK}?format=markdown", "notify_url"),
        ("tgram://123456789:token/100", "notify_url"),
        ("slack://T01/B02/token", "webhook_url"),
        ("ntfy://topic", "cloud_notify_url"),
    ],
)
def test_a_players_text_stays_text(service, monkeypatch, url, home):
    monkeypatch.setattr(type(Apprise.instantiate(url)), home, f"http://{service.host}/")
    name = "@everyone <!here> <@&12> [a](https://b.example) c.example **d** `e` ||f|| /start &lt;"
    chats.post(url, name, name)
    [(_, said)] = service.heard
    words = json.dumps([said.get(key) for key in ("content", "text", "message", "title")])
    for part in said.get("embeds", []) + said.get("attachments", []):
        words += json.dumps([part.get(key) for key in ("title", "text", "description")])
    assert words.count("everyone") == 2
    assert not re.search(r"@|<!|\]\(|://|\.example|\*\*|`|\|\||/start|&lt;", words)


def test_a_players_room_at_an_allowed_matrix_server(monkeypatch):
    said = []

    def answer(path, text):
        said.extend([json.loads(text)] if "/send/" in path else [])
        return 200, {"user_id": "@a:b", "room_id": "!room:b", "event_id": "$1"}

    with web_server(answer, monkeypatch) as host:
        url = NoticeSettings(private=(f"matrix://{host}",)).allowed(f"matrix://t@{host}/!room:b")
        chats.post(url, "News", "@room <b>")
    assert [each["body"].split()[-2:] for each in said] == [["＠room", "‹b›"]]


def test_plain_words_are_left_alone():
    words = "Orders are due by Friday 28 March, 18:00 (Europe/London). Ærø pays 1.5 crowns.\n"
    assert chats.inert(words) == words


def test_no_part_of_a_players_url_names_an_address():
    dice = random.Random(1)
    bits = [*"/?#@:.&\\%\n ", "?mode=private", ":81", "@b.example/", "%2F", "?template=/x", "../"]
    for sound, host in SOUND.items():
        assert Apprise.instantiate(EVERY.allowed(sound)) is not None, sound
        assert NoticeSettings().allowed(sound) is None
        assert EVERY.allowed(f"{sound}?attach=x") is None
        for _ in range(150):
            at = dice.randrange(len(sound) + 1)
            url = EVERY.allowed(sound[:at] + dice.choice(bits) + sound[at:])
            if (plugin := url and Apprise.instantiate(url)) is not None:
                assert plugin.port is None, url
                assert plugin.host == host if host else getattr(plugin, "mode", "") != "private"
    for other in "json://b.example/", "ntfy://b.example/x", "ntfys://ntfy.example.org:81/x":
        assert EVERY.allowed(other) is None


@pytest.mark.parametrize("line", ["NOTIFY {}", "notify: <{}>", "NOTIFY\n{}"])
def test_by_mail_it_is_set_and_stored_nowhere_else(office, service, line):
    service.configure()
    office.sent()
    [receipt] = office.answers(orders_mail(1, "WAIT", line.format(HOOK), subject=HOOK))
    assert "has a private channel (discord)" in body(receipt)
    assert "hush" not in receipt.as_string()
    assert office.orders() == ["WAIT"]
    dump = office.do(lambda game: list(game.database.driver.iterdump()))
    assert [row.split('"')[1] for row in dump if "hush" in row] == ["private_channels"]
    assert "hush" not in str(read_order_file(f"PLAYER 1\nWAIT\n{line.format(HOOK)}", "f").text)
    [receipt] = office.answers(orders_mail(1, "NOTIFY json://b.example/hush"))
    assert "not changed" in body(receipt)
    assert "hush" not in body(receipt)
    [receipt] = office.answers(orders_mail(1, "Notify off"))
    assert "has no channel" in body(receipt)
    assert office.orders() == ["WAIT"]


def test_by_the_gms_command(office, service):
    service.configure()
    given = ["player", "notify", str(office.folder), "2"]
    said = [CliRunner().invoke(cli, given + more).output for more in ([HOOK], [], ["off"])]
    assert ["(discord)" in each for each in said] == [True, True, False]
    assert "hush" not in str(said)


def test_in_the_browser(office, service):
    def use(game):
        app = game_app(game)
        visitor, url = client(app, 1), f"ntfy://{service.host}/hush"
        assert "/play/notices" in visitor.get("/play/").text
        refused = visitor.post("/play/notices", data={"url": f"{url}?click=x"})
        taken = visitor.post("/play/notices", data={"url": url})
        app.extensions["site"].mail.wait()
        assert (refused.status_code, taken.status_code) == (400, 200)
        assert "hush" not in refused.text + taken.text + visitor.get("/play/notices").text
        assert "has no channel" in visitor.post("/play/notices", data={"off": ""}).text
        app.extensions["site"].mail.wait()

    service.configure()
    office.do(use)
    assert service.titles("hush")[0] == ": your channel works"


def test_it_ends_with_the_tenure_or_the_gms_leave(office, service):
    service.configure()
    for player in 1, 2, 3:
        service.choose(player, "hush")
    office.do(automate, ["1"])
    office.do(drop_player, 2, None)
    assert office.rows("SELECT player FROM private_channels") == [(3,)]
    service.configure("/club", private=False)
    office.tick()
    assert not service.titles("hush")
