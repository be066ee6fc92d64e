"""One account for the games of a folder."""

import re
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from legends.records import GM
from legends.service.accounts.links import new_token
from legends.service.accounts.passwords import set_password
from legends.service.admin import home, invitations
from legends.service.admin.players import PlayerDetails, replace_player
from legends.service.club import messages
from legends.service.notices.queue import Outbox
from tests.mail.servers import Authority, smtp_server
from tests.web.club import PASSWORD, Club, join, plays, token_in
from tests.web.small import client

FRIDAYS = {"deadline.weekday": "Friday", "deadline.time": "18:00", "deadline.zone": "Asia/Tokyo"}


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def test_one_link_fills_the_empty_seats_and_no_more(club):
    token, visitors = club.invitation(), [client(club.app) for _ in range(3)]
    with club.game() as game:
        new_token(game, 2)  # the GM has given this one to someone
    assert join(visitors[0], token, "Ann", realm="Annland", email="a@example.org").json["go"] == "/"
    assert "already an account" in join(visitors[1], token, " ANN").text
    join(visitors[1], token, "Bob")
    join(visitors[1], token)  # a second visit takes no second seat
    assert "no empty seat" in join(visitors[2], token, "Cy").text
    assert [plays(each) for each in visitors] == [1, 3, None]
    assert club.people.read().named("Cy") is None
    with club.game() as game:
        assert (game.player(1).name, game.player(1).email) == ("Annland", "a@example.org")


def test_no_one_signs_up_uninvited(club, monkeypatch):
    withdrawn = club.invitation()
    club.gm.post("/north/gm/setup/invitation", data={"do": "withdraw"})
    monkeypatch.setattr(invitations, "LIFE", timedelta())
    with club.game("south") as game:
        invitations.invite(club.people, game, datetime.now(UTC))
    old = club.people.read().invitations["south"].token
    session = club.people.issue_to(club.people.read().named("Gem"), "session", timedelta(1))
    for token in "", "é", withdrawn, old, session:
        for route in "join", "gm", "password":
            form = {"token": token, "as": "new", "name": "Eve", "password": PASSWORD}
            assert "too old" in client(club.app).post(f"/club/link/{route}", data=form).text
    assert len(club.people.read().accounts) == 1


def test_an_account_gives_only_its_own_positions_and_only_while_they_are_its_own(club):
    ann = club.newcomer("Ann")
    assert (plays(ann), plays(ann, "south")) == (1, None)
    join(ann, club.invitation("south"))
    with club.game() as game:
        replace_player(game, PlayerDetails(1))
    assert (plays(ann), plays(ann, "south")) == (None, 1)
    assert "no longer yours" in ann.get("/").text
    with club.game("south") as game:
        set_password(game, 1, "the GM's new one")
    assert plays(ann, "south") is None and "has a new password" in ann.get("/").text


def test_a_later_game_of_the_same_name_is_another_game(club):
    ann, token = club.newcomer("Ann"), club.invitation()
    shutil.rmtree(club.path / "north")
    form = {"title": "North", "from": "generated", "players": "2"}
    assert club.gm.post("/club/gm/new", data=form).status_code == 200
    assert plays(ann) is None and "too old" in join(ann, token).text


def test_a_player_adds_a_position_to_their_account(club):
    ann, thief = club.newcomer("Ann"), club.newcomer("Thief")
    for visitor in thief, ann:
        with club.game("south") as game:
            visitor.post("/south/link/use", data={"token": new_token(game, 3)})
        assert "Add to my account" in visitor.get("/south/play/").text
        token = token_in(visitor.post("/south/play/account").location)
        assert join(visitor, token).status_code == 200
    assert "too old" in join(thief, token).text
    assert [plays(club.sign_in(name), "south") for name in ("Ann", "Thief")] == [3, None]
    assert "My games" in ann.get("/south/play/").text
    ann.post("/south/sign-out")
    assert (plays(ann), plays(ann, "south")) == (None, None)


def test_a_password_is_changed_and_recovered(club):
    ann, other = club.newcomer("Ann"), club.sign_in("ann")
    form = {"name": "Ann", "present": "not the one", "password": "a second password"}
    assert ann.post("/club/me", data=form).status_code == 403 and plays(other) == 1
    ann.post("/club/me", data=form | {"present": PASSWORD})
    assert (plays(ann), plays(other), plays(club.sign_in("Ann"))) == (1, None, None)
    asked = {"account": club.people.read().named("Ann").id, "do": "link"}
    token = token_in(club.gm.post("/club/gm/people", data=asked).text)
    for password, status in ("short", 400), ("a third password", 200), ("a fourth one!", 400):
        answer = other.post("/club/link/password", data={"token": token, "password": password})
        assert answer.status_code == status
    assert (plays(ann), plays(other)) == (None, 1)


def test_a_link_is_mailed_only_to_an_accounts_address(club):
    club.newcomer("Ann", "south", email="ann@example.org")
    stranger, answers = client(club.app), set()
    with smtp_server(Authority(club.path), "none") as postman:
        (club.path / "club.toml").write_text(
            '[web]\naddress = "https://example.org"\n[mail]\naddress = "c@example.org"\n'
            f'[mail.smtp]\nhost = "127.0.0.1"\nport = {postman.port}\nsecurity = "none"\n'
        )
        for address in "eve@example.org", "ANN@example.org":
            answers.add(stranger.post("/club/forgot", data={"email": address}).text)
        with club.app.extensions["sites"].opened("north") as site:
            site.mail.wait()
    (mail,) = postman.mails
    body = mail.get_body(("plain",)).get_content()
    assert len(answers) == 1 and mail["To"] == "ann@example.org"
    assert "https://example.org/club/link#" in body
    form = {"token": token_in(body), "password": "a second password"}
    stranger.post("/club/link/password", data=form)
    assert plays(stranger, "south") == 1


def test_the_gms_link_recovers_a_gm_and_takes_no_players_account(club):
    club.newcomer("Ann")
    form = {"token": token_in(club.people.gm_link("")), "password": "a second password"}
    again = client(club.app)
    answers = [again.post("/club/link/gm", data=form | {"name": n}) for n in ("Ann", "gem", "Eve")]
    assert [each.status_code for each in answers] == [400, 200, 400]
    assert [each.get("/north/gm/setup").status_code for each in (again, club.gm)] == [200, 401]


def test_guesses_are_slowed(club):
    form = {"name": "Gem", "password": "wrong"}
    answers = [client(club.app).post("/club/sign-in", data=form).status_code for _ in range(6)]
    assert answers == [403] * 5 + [429]


def test_the_home_page_follows_the_game_and_opens_none_that_is_unchanged(club, monkeypatch):
    monkeypatch.setattr(home, "_SETTLED", 0)
    ann = club.newcomer("Ann")
    assert "Orders are not in" in ann.get("/").text and "Report of turn 0" in ann.get("/").text
    ann.get("/north/play/report")
    assert "Unread" not in ann.get("/").text
    club.gm.post("/north/gm/player/1/orders", data={"text": "NAME 1001 Reds\r\nMOOVE 1001"})
    with club.game() as game:
        messages.write(Outbox(game, datetime.now(UTC)), 2, "1", "Peace?")
    page = ann.get("/").text
    assert "Orders are in, with 1 fault" in page and "Unread: 1 message" in page
    monkeypatch.setattr(home, "open_game", None)
    assert ann.get("/").text == page


def test_a_faulty_game_or_file_of_accounts_stops_nothing_else(club):
    ann = club.newcomer("Ann")
    join(ann, club.invitation("south"))
    (club.path / "south" / "game.toml").write_text("nonsense")
    page = ann.get("/").text
    assert "Tell the GM" in page and "Orders are not in" in page and str(club.path) not in page
    (club.path / "club" / "accounts.json").write_text("{")
    assert "from a backup" in ann.get("/").text and ann.get("/north/").status_code == 200
    with club.game() as game:
        ann.post("/north/link/use", data={"token": new_token(game, 1)})
    assert ann.get("/north/play/").status_code == 200


def test_the_calendar_moves_with_the_deadline_and_its_address_can_be_ended(club):
    ann = club.newcomer("Ann")
    club.gm.post("/north/gm/setup/settings", data=FRIDAYS)
    address = re.search(r"/club/calendar/\w+\.ics", ann.get("/club/me").text)[0]

    def first():
        return Calendar.from_ical(client(club.app).get(address).data).events[0]

    before = first()
    assert (before.start.weekday(), before.start.hour) == (4, 9)
    assert before.start.isoformat() in ann.get("/").text
    club.gm.post("/north/gm/deadline", data={"when": "+2 days"})
    assert (first()["uid"], first().start) == (before["uid"], before.start + timedelta(2))
    ann.post("/club/me/calendar")
    assert client(club.app).get(address).status_code == 404


def test_an_invitation_gives_no_position_that_has_changed_hands_since(club):
    ann, token = club.newcomer("Ann"), token_in(club.gm.get("/north/gm/setup").text)
    club.gm.post("/north/gm/setup/fill", data={"seats": "2 3"})
    club.gm.post("/north/gm/player/1", data={"do": "replace"})
    assert "no empty seat" in join(ann, token).text and plays(ann) is None
    assert "changed hands" in club.gm.get("/north/gm/setup").text
    assert plays(club.newcomer("Bob")) == 1


def test_a_seat_that_leaves_an_account_is_not_given_away_with_its_messages(club):
    club.newcomer("Ann")
    club.newcomer("Bob").post("/club/me/leave", data={"game": "north"})
    asked = {"account": club.people.read().named("Ann").id, "do": "remove"}
    club.gm.post("/club/gm/people", data=asked)
    assert plays(club.newcomer("Cy")) == 3


def test_a_game_that_cannot_be_opened_is_not_offered_for_leaving(club):
    ann = club.newcomer("Ann")
    (club.path / "north" / "game.toml").write_text("nonsense")
    assert "off my list" not in ann.get("/").text


def by_game_link(club, visitor, who):
    with club.game() as game:
        visitor.post("/north/link/use", data={"token": new_token(game, who)})
    return visitor


def test_signing_out_of_an_account_leaves_no_session_in_its_games(club):
    ann = by_game_link(club, club.newcomer("Ann"), 1)
    phone = by_game_link(club, client(club.app), 1)
    ann.post("/club/sign-out")
    assert (plays(ann), plays(phone)) == (None, 1)
    club.sign_in("Ann").post("/club/sign-out", data={"everywhere": ""})
    assert plays(phone) is None


def test_signing_in_to_an_account_ends_another_persons_session_in_its_game(club):
    club.newcomer("Ann")
    shared = by_game_link(club, client(club.app), 2)
    shared.post("/club/sign-in", data={"name": "Ann", "password": PASSWORD})
    assert plays(shared) == 1


def test_a_gm_who_is_removed_keeps_no_session_in_a_game(club):
    form = {"token": token_in(club.people.gm_link("")), "name": "Max", "password": PASSWORD}
    client(club.app).post("/club/link/gm", data=form)
    phone = by_game_link(club, client(club.app), GM)
    asked = {"account": club.people.read().named("Max").id, "do": "remove"}
    club.gm.post("/club/gm/people", data=asked)
    assert phone.get("/north/gm/setup").status_code == 401
