"""What the GM's forms do."""

import re
import time
from datetime import UTC, datetime

import pytest

from legends.records import GM
from legends.service.accounts.passwords import set_password
from legends.service.admin import joining
from legends.service.club import gm_inbox, presence, press
from legends.service.club.automation import automated
from legends.service.deadlines.coming import stopped_clock
from legends.service.drafts.sending import send_text
from legends.service.notices.queue import Outbox
from tests.mail.office import PASSWORDS, Office, orders_mail, server
from tests.mail.servers import Authority, smtp_server
from tests.web.small import client, looks_at, small_game

COMMANDS = r".{0,40}(?:legends [a-z]| --[a-z]|`tick`|Mail is queued).{0,20}"


@pytest.fixture
def game(tmp_path):
    with small_game(tmp_path / "game") as game:
        yield game


@pytest.fixture
def gm(app):
    return client(app, GM)


def do(gm, path, **fields):
    answer = gm.post(f"/gm/{path}", data=fields)
    assert answer.status_code == 200, answer.text
    return answer.json


def work(gm, path, **fields):
    """Gives the page once the work has ended."""
    do(gm, path, **fields)
    while gm.get("/gm/progress").text:
        time.sleep(0.05)
    return gm.get("/gm/").text


def test_a_turn_is_tried_then_run_once_and_undone_once(gm, game):
    assert "Run even if" in work(gm, "run", turn=1).partition("No one has sent orders")[2][:200]
    send_text(game, 1, "WAIT", datetime.now(UTC))
    assert "nothing was stored" in work(gm, "run", turn=1, do="try")
    assert gm.get("/gm/tried/gm.pdf").data.startswith(b"%PDF") and game.present().turn == 0
    assert "Ran turn 1" in work(gm, "run", turn=1, note="Good luck")
    assert "has been run already" in work(gm, "run", turn=1, force="on")
    assert game.record().header.note == "Good luck"
    assert gm.get("/gm/report.pdf").data.startswith(b"%PDF")
    assert "These were run" in gm.get("/gm/player/1?turn=1").text
    first = game.turn().snapshot
    work(gm, "run", turn=2, force="on")
    assert gm.post("/gm/undo", data={"snapshot": first}).status_code == 409
    do(gm, "undo", snapshot=game.turn().snapshot)
    assert game.present().turn == 1


def test_a_run_takes_the_waiting_mail_first_and_shows_what_could_not_go(gm, game, tmp_path):
    office, authority = Office(game.folder), Authority(tmp_path)
    set_password(game, 1, PASSWORDS[1])
    with smtp_server(authority) as postman:
        postman.refusals["thorne@example.org"] = "550 5.1.1 No such user"
        office.configure(smtp=server(postman.port, authority), maildir=str(office.maildir))
        (office.maildir / "new" / "1").write_bytes(orders_mail(1, "NAME 1001 Posted"))
        page = work(gm, "run", turn=1)
    assert game.world().forces[1001].name == "Posted"
    assert "No such user" in page.partition('id="mail"')[2]
    assert any("turn 1" in mail["Subject"] for mail in postman.to("fenwick@example.org"))


def test_players_are_managed(gm, app, game):
    do(gm, "players", name="Latecomer")
    do(gm, "player/4", do="set", name="Later", email="late@example.org", faction="none")
    assert (game.player(4).name, game.player(4).email) == ("Later", "late@example.org")
    password = do(gm, "player/4", do="password")[1]["copy"]
    assert client(app).get("/api/orders", auth=("4", password)).status_code == 200
    link = do(gm, "player/4", do="link")[1]["copy"]
    assert "Later" in looks_at(client(app), link)["who"]
    do(gm, "player/1", do="away", turns=2)
    do(gm, "player/2", do="autoplay", style="trader")
    do(gm, "player/3", do="replace", name="Heir")
    do(gm, "player/4", do="drop", heir=3)
    assert (presence.away(game), str(automated(game)[2])) == ({1: "turn 2 ends"}, "trader")
    assert [each.name for each in game.players().values()] == ["Saltmarch", "Fenwick", "Heir"]
    assert all(words in gm.get("/gm/").text for words in ("Away until turn 2", "Autoplayed"))


def test_the_inbox_and_the_clock(gm, game):
    outbox = Outbox(game, datetime.now(UTC))
    joining.ask_to_join(outbox, "Latecomer", "late@example.org")
    press.contribute(outbox, 1, "rumour", "", "Slander")
    asking, rumour = gm_inbox.of_turn(game)
    do(gm, "inbox", do="accept", id=asking.id, position=2)
    do(gm, "inbox", do="withhold", id=rumour.id)
    assert game.player(2).name == "Latecomer" and gm_inbox.find(game, rumour.id).withheld
    do(gm, "deadline", when="+1 day")
    do(gm, "deadline", do="pause")
    assert stopped_clock(game) and "Start the clock" in gm.get("/gm/").text


@pytest.mark.parametrize("value", ["", "x", "-1", "9" * 30, "99", "\0"])
def test_a_form_filled_in_badly_gets_words_and_changes_nothing(gm, game, value):
    fields = dict.fromkeys(("id", "turns", "snapshot", "when", "style"), value)
    asked = [("undo", ""), ("deadline", ""), ("player/1", "away"), ("player/1", "autoplay")]
    asked += [("inbox", each) for each in ("answer", "done", "accept", "decline", "print", "")]
    before = game.present()
    for path, what in [*asked, ("player/9", "link"), (f"player/{'9' * 30}", "drop")]:
        answer = gm.post(f"/gm/{path}", data=fields | {"do": what})
        assert answer.status_code in (400, 409), (path, what)
    assert game.present() == before


def test_an_undo_names_what_it_keeps_without_its_raw_data(gm, game):
    work(gm, "run", turn=1, force="on")
    do(gm, "players", name="Latecomer", email="late@example.org")
    assert do(gm, "undo", snapshot=game.turn().snapshot)[2:] == [
        "  Player 4 (Latecomer) was added."
    ]


def test_with_no_mail_server_no_one_is_said_to_be_mailed(gm, game):
    joining.ask_to_join(Outbox(game, datetime.now(UTC)), "Latecomer", "late@example.org")
    (asking,) = gm_inbox.waiting(game)
    answers = [do(gm, "inbox", do=what, id=asking.id, text="No") for what in ("answer", "decline")]
    answers.append(do(gm, "deadline", when="in 2 days"))
    assert all("Tell them yourself" in each[-1] for each in answers)
    assert "waiting to be sent" not in gm.get("/gm/").text


def test_a_mailbox_that_cannot_be_read_stops_the_turn_until_the_gm_says_otherwise(gm, game):
    Office(game.folder).configure(maildir=str(game.folder / "nowhere"))
    assert 'name="unfetched"' in work(gm, "run", turn=1, force="on")
    assert game.present().turn == 0
    assert "Ran turn 1" in work(gm, "run", turn=1, force="on", unfetched="on")


def test_no_answer_names_a_command_that_the_page_has_a_button_for(gm, game):
    def said(path, **fields):
        return gm.post(f"/gm/{path}", data=fields).text

    joining.ask_to_join(Outbox(game, datetime.now(UTC)), "Latecomer", "late@example.org")
    do(gm, "player/2", do="autoplay", style="trader")
    answers = [said("deadline", when=when) for when in ("2001-01-01 9am", "2999-01-01 9am", "+1d")]
    answers += [said("deadline", do=what) for what in ("pause", "pause")]
    answers += [said("say"), said("say", do="mail", to=2, text="Ho"), said("player/9", do="link")]
    answers += [
        said("say", do="mail", text="Ho"),
        said("player/2", do="set", email="a@example.org"),
    ]
    answers += [said("inbox", do="done", id=id) for id in (gm_inbox.waiting(game)[0].id, 99)]
    answers += [said("player/1", do="set", faction="7"), work(gm, "run", turn=1)]
    work(gm, "run", turn=1, force="on")
    answers += [said("undo", snapshot=game.turn().snapshot), said("deadline", when="+1d")]
    assert [found for each in answers for found in re.findall(COMMANDS, each)] == []
