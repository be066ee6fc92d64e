import re
from datetime import timedelta

import pytest

from legends.mail.inbox import intake
from legends.service.admin.backups import backup
from legends.service.admin.players import PlayerDetails, drop_player, enrol
from legends.service.edits.editing import edit
from legends.service.edits.exporting import export
from legends.service.orders import submitting
from legends.service.orders.handing_in import hand_in
from legends.service.turns.undoing import undo
from tests.mail.mails import (
    HEADING,
    ORDERS,
    PASSWORD,
    SALTMARCH,
    SAMPLES,
    mail,
    multipart,
    part,
)
from tests.mail.office import FIRST_DEADLINE, FRIDAYS, PASSWORDS, body, orders_mail

EAST = "MOVE 1001 1 E"
GOOD = sorted({p.stem for p in SAMPLES.glob("*.eml")} - {"auto-reply", "wrong-password"})


@pytest.mark.parametrize("name", GOOD)
def test_each_sample_mail_is_stored_as_the_same_three_orders(mail_games, tmp_path, name):
    office = mail_games["samples"].copy(tmp_path / "game")
    (receipt,) = office.answers((SAMPLES / f"{name}.eml").read_bytes())
    as_read = [
        " ".join(line.replace("“", '"').replace("”", '"').split()) for line in office.orders()
    ]
    assert [line.replace("Move", "MOVE") for line in as_read] == ORDERS
    assert "3 lines stored for turn 1" in body(receipt)
    assert "no faults" in body(receipt)
    assert 'will be called "Rød Garde"' in body(receipt)
    assert receipt["In-Reply-To"] == f"<{name}@example.org>"
    assert office.files_holding(PASSWORD) == []


@pytest.mark.parametrize(("name", "answers"), [("wrong-password", 1), ("auto-reply", 0)])
def test_two_samples_store_nothing(office, name, answers):
    assert len(office.answers((SAMPLES / f"{name}.eml").read_bytes())) == answers
    assert office.orders() is None
    assert office.files_holding(PASSWORD) == []


def test_the_receipt_says_what_is_replaced_and_how_to_mend_a_mistake(office):
    office.answers(orders_mail(1, *["WAIT"] * 42))
    (receipt,) = office.answers(orders_mail(1, "MVOE 1001 1 E", "MOVE 1001 1 E"))
    assert "replaces your 42 lines with 2" in body(receipt)
    assert "Did you mean MOVE?" in body(receipt)
    assert office.rows("SELECT faults FROM submissions") == [(0,), (1,)]


def test_the_receipt_threads_under_a_mail_with_a_long_id(office):
    long = "A" * 120
    raw = orders_mail(
        1, EAST, id=long, subject="=?utf-8?q?R=C3=B8d?=", headers="References: <a@b>\n"
    )
    (receipt,) = office.answers(raw)
    assert dict(receipt.raw_items())["In-Reply-To"] == f"<{long}@example.org>"
    assert receipt["References"].split() == ["<a@b>", f"<{long}@example.org>"]
    assert (receipt["Subject"], receipt["Auto-Submitted"]) == ("Re: Rød", "auto-replied")


@pytest.mark.parametrize(
    "subject",
    ["=?utf-8?q?x=0D=0ABcc:_a@example.org?=", "=?utf-8?q?=3D=3Futf-8=3Fq=3F=3D0A=3F=3D?="],
)
def test_a_subject_cannot_add_a_header_to_the_answer(office, subject):
    (receipt,) = office.answers(orders_mail(1, EAST, subject=subject))
    assert receipt["Bcc"] is None
    assert "\n" not in receipt["Subject"]


def test_the_password_decides_who_writes_and_only_the_address_on_record_gets_a_forecast(office):
    raw = orders_mail(1, EAST, sender="fenwick@example.org", headers="Reply-To: x@example.org\n")
    answers = {answer["To"]: body(answer) for answer in office.answers(raw)}
    assert (office.orders(1), office.orders(2)) == ([EAST], None)
    assert answers.keys() == {SALTMARCH, "fenwick@example.org"}
    assert "2,1" in answers[SALTMARCH]
    assert "1 line stored" in answers["fenwick@example.org"]
    assert "1001" not in answers["fenwick@example.org"]


def test_one_mail_may_hold_several_players_and_each_stands_on_its_own_password(office):
    office.take(
        orders_mail(1, EAST, "PLAYER 2 mistaken", "WAIT", f"PLAYER 3 {PASSWORDS[3]}", "WAIT")
    )
    assert [office.orders(n) for n in (1, 2, 3)] == [[EAST], None, ["WAIT"]]


def test_a_guesser_is_shut_out_for_a_day_and_the_player_is_told_once(office):
    for n in range(5):
        office.take(orders_mail(1, "WAIT", password=f"guess-{n}", sender=f"eve+{n}@example.org"))
    assert "not tried" in office.take(orders_mail(1, "WAIT", sender="Eve@example.org"))
    assert office.orders() is None
    (told,) = (answer for answer in office.sent() if answer["To"] == SALTMARCH)
    assert "eve+0@example.org gave a wrong password" in body(told)
    office.take(orders_mail(1, EAST, sender="work@example.org"))
    assert office.orders() == [EAST]
    office.wait(days=1)
    office.take(orders_mail(1, "WAIT", sender="eve@example.org"))
    assert office.orders() == ["WAIT"]


def test_guesses_forged_in_the_players_name_cost_neither_the_orders_nor_the_receipt(office):
    for n in range(12):
        office.take(orders_mail(1, "WAIT", password=f"guess-{n}"))
    assert len(office.sent()) == 8
    (receipt,) = office.answers(orders_mail(1, EAST))
    assert "1 line stored" in body(receipt)


def test_a_refusal_does_not_tell_whether_there_is_such_a_player(office):
    office.do(drop_player, 3, None)
    said = [office.take(mail(f"PLAYER {n} {PASSWORDS[3]}\nWAIT")) for n in (2, 3, 4)]
    assert len({words.replace(f"player {n}", "") for n, words in enumerate(said, 2)}) == 1
    assert office.orders(3) is None


def test_receipts_to_one_address_are_capped_but_the_orders_are_still_stored(office):
    for n in range(22):
        office.take(orders_mail(1, f"NAME 1001 Take {n}"))
    sent = office.sent()
    assert len(sent) == 20
    assert "will still be stored" in body(sent[-1])
    assert office.orders() == ["NAME 1001 Take 21"]


@pytest.mark.parametrize(
    "marks",
    [
        {"headers": "Auto-Submitted: auto-replied\n"},
        {"headers": "List-Id: <players.example.org>\n"},
        {"headers": "Return-Path: <>\n"},
        {"headers": "X-Autoreply: yes\n"},
        {"subject": "Out of Office: Avalon"},
        {"sender": "no-reply@example.org"},
    ],
)
def test_automatic_mail_is_not_obeyed_but_the_player_and_the_gm_hear_of_its_orders(office, marks):
    assert office.answers(mail("I am away.", **marks)) == []
    assert "Set aside" not in office.status()
    assert office.answers(orders_mail(1, EAST, password="not-the-one", **marks)) == []
    [told] = office.answers(orders_mail(1, EAST, **marks))
    assert (told["To"], told["Subject"]) == (SALTMARCH, "Avalon: your mail is NOT stored")
    assert office.orders() is None
    assert "marked as automatic" in office.status()


def test_a_player_may_be_a_postmaster_or_say_that_a_mail_is_not_automatic(office):
    office.take(
        orders_mail(1, EAST, sender="postmaster@example.org", headers="Auto-Submitted: no\n")
    )
    assert office.orders() == [EAST]


def test_a_mail_delivered_twice_does_not_displace_what_came_between(office):
    first = orders_mail(1, "WAIT")
    for raw in first, orders_mail(1, EAST), b"Received: again\n" + first:
        office.take(raw)
    assert office.orders() == [EAST]
    assert len(office.sent()) == 2


def test_arrival_decides_which_version_stands_and_never_the_date_header(office):
    office.wait(hours=2)
    office.answers(orders_mail(1, EAST))
    older = orders_mail(1, "WAIT", headers="Date: Thu, 1 Jan 2099 00:00:00 +0000\n")
    (receipt,) = office.answers(older, arrived=office.now - timedelta(hours=1))
    assert office.orders() == [EAST]
    assert "do NOT stand" in body(receipt)
    assert office.rows("SELECT count(*) FROM submissions") == [(2,)]


@pytest.mark.parametrize(
    ("line", "said"),
    [("TURN 1", "already been run"), ("TURN 8", "not open yet"), ("GAME Lyonesse", "GAME line")],
)
def test_mail_for_another_turn_or_game_is_answered_and_not_stored(office, line, said):
    office.run()
    office.sent()
    (receipt,) = office.answers(orders_mail(1, line, EAST))
    assert said in body(receipt)
    assert office.rows("SELECT * FROM submissions") == []


def test_mail_with_no_turn_line_is_warned_only_just_after_a_turn(office):
    assert "only just" not in body(office.answers(orders_mail(1, EAST))[0])
    office.run()
    office.sent()
    assert "turn 1 has only just been run" in body(office.answers(orders_mail(1, EAST))[0])
    assert office.orders(turn=2) == [EAST]
    assert "only just" not in body(office.answers(orders_mail(1, "TURN 2", EAST))[0])
    office.wait(days=2)
    assert "only just" not in body(office.answers(orders_mail(1, EAST))[0])


def test_mail_that_lay_unread_while_its_turn_was_run_is_not_played_in_the_next(office):
    arrived = office.now
    office.wait(hours=1)
    office.run()
    assert "it was run before they were read" in office.take(orders_mail(1, EAST), arrived)
    assert office.orders() is None


def test_lateness_goes_by_arrival_and_not_by_when_the_mail_is_read(office):
    office.configure(FRIDAYS)
    office.sent()
    office.now = FIRST_DEADLINE + timedelta(hours=3)
    office.take(orders_mail(1, EAST), FIRST_DEADLINE)
    assert "late" in office.take(orders_mail(1, "WAIT"), FIRST_DEADLINE + timedelta(seconds=1))
    assert office.orders() == [EAST]


def test_an_undone_turn_is_closed_to_mail_and_the_next_is_not(office):
    office.take(orders_mail(1, EAST))
    office.run()
    office.do(undo)
    assert "closed to mail" in office.take(orders_mail(1, "TURN 1", "WAIT"))
    office.take(orders_mail(1, "NAME 1001 Later"))
    assert (office.orders(turn=1), office.orders(turn=2)) == ([EAST], ["NAME 1001 Later"])


def test_the_forecast_shows_nothing_that_the_gm_changed_since_the_last_report(office):
    office.do(enrol, [PlayerDetails(1, faction="League"), PlayerDetails(2, faction="League")])
    (receipt,) = office.answers(orders_mail(1, "T11 1001 1002 1"))
    assert "5,1" not in body(receipt)
    assert "Fenwick" not in body(receipt)


def test_requests_leave_the_stored_orders_alone(office):
    office.answers(orders_mail(1, EAST))
    asks = "resend", "PASSWORD Gull-and-Gale", "ADDRESS new@example.org", "Give my regards to all"
    answers = office.answers(orders_mail(1, *asks))
    assert office.orders() == [EAST]
    to = {(answer["To"], answer["Subject"]) for answer in answers}
    assert ("new@example.org", "Avalon, turn 0: report for Saltmarch") in to
    assert (SALTMARCH, "Avalon: your address has been changed") in to
    assert "password is wrong" in office.take(orders_mail(1, "WAIT"))
    office.take(orders_mail(1, "WAIT", password="gull-and-gale"))
    assert office.orders() == ["WAIT"]
    assert office.files_holding("Gull-and-Gale") == []


@pytest.mark.parametrize("ask", ["PASSWORD short", "PASSWORD two words here", "ADDRESS nowhere"])
def test_a_faulty_request_changes_nothing_and_says_so(office, ask):
    (receipt,) = office.answers(orders_mail(1, ask))
    assert (receipt["To"], "is not changed" in body(receipt)) == (SALTMARCH, True)
    assert "1 line stored" in office.take(orders_mail(1, EAST))


@pytest.mark.parametrize("lines", [[], ["RESNED"], ["Please send my report"], ["PASWORD abcdefgh"]])
def test_a_mail_with_no_order_in_it_never_wipes_out_stored_ones(office, lines):
    office.take(orders_mail(1, EAST))
    assert "still stand" in office.take(orders_mail(1, *lines))
    assert office.orders() == [EAST]


def test_the_password_may_be_in_the_body_and_the_orders_in_the_attached_form(office):
    form = (office.folder / "reports/turn-0000/player-1-orders.txt").read_text()
    filled = part(form.replace("\nEND", f"\n{EAST}\nEND"), name="player-1-orders.txt")
    office.take(mail(multipart("mixed", part(f"{HEADING}\nSee attached."), filled)))
    assert office.orders() == [EAST]


def test_two_different_sets_of_orders_are_not_guessed_between(office):
    attached = part(f"{HEADING}\n{EAST}", name="orders.txt")
    assert "two different" in office.take(
        mail(multipart("mixed", part(f"{HEADING}\nWAIT"), attached))
    )
    assert office.orders() is None
    office.take(mail(multipart("mixed", part(f"{HEADING}\n{EAST}"), attached)))
    assert office.orders() == [EAST]


def test_old_orders_quoted_with_no_mark_at_all_are_left_out_of_a_reply(office):
    office.answers(orders_mail(1, "WAIT"))
    (receipt,) = office.answers(orders_mail(1, EAST, "", HEADING, "WAIT", subject="Re: Orders"))
    assert office.orders() == [EAST]
    assert "taken for a quotation" in body(receipt)


def test_what_cannot_be_understood_is_answered_and_set_aside_outside_backups(office, tmp_path):
    office.answers(orders_mail(1, EAST))
    word = part(b"PK\x03\x04", "application/msword", name="orders.docx")
    raw = mail(multipart("mixed", part(f"{HEADING}\nAttached."), word))
    (receipt,) = office.answers(raw)
    assert "NOT stored" in body(receipt)
    assert "save them as plain text (.txt)" in body(receipt)
    assert office.orders() == [EAST]
    (kept,) = (office.folder / "set-aside").iterdir()
    assert (word in kept.read_bytes(), kept.stat().st_mode & 0o077) == (True, 0)
    assert kept.name in office.status()
    office.do(backup, tmp_path / "backup")
    assert b"set-aside" not in (tmp_path / "backup").read_bytes()
    kept.unlink()
    assert "Set aside" not in office.status()


@pytest.mark.parametrize(
    "raw",
    [
        mail(
            f"My password is {PASSWORD}\n{HEADING}\n{EAST} # {PASSWORD.upper()}", subject=PASSWORD
        ),
        mail(f"{HEADING}\nPLAYR 1 {PASSWORD}\nsigned {PASSWORD.title()}\n{EAST}"),
        mail(f"PLAYER 2 {PASSWORD}\nWAIT", subject=f"pw {PASSWORD}"),
        mail(multipart("mixed", part(f"{HEADING}\n{EAST}", name=f"{PASSWORD}.txt"))),
        mail(f"PLAYR 1 {PASSWORD}\n{EAST}", subject=HEADING),
        mail(f"PLAYER 1 wrong-one\n{EAST}", subject=PASSWORD),
    ],
    ids=range(6),
)
def test_a_password_rests_nowhere_but_in_a_mail_set_aside(office, raw):
    assert PASSWORD not in office.take(raw).lower()
    assert not any(PASSWORD in str(answer).lower() for answer in office.sent())
    assert [name for name in office.files_holding(PASSWORD) if not name.endswith(".eml")] == []


def test_a_bug_in_reading_one_mail_sets_it_aside_and_one_in_the_forecast_loses_no_orders(
    office, monkeypatch
):
    def broken(*args):
        raise KeyError(PASSWORD)

    monkeypatch.setattr(submitting, "forecast", broken)
    (receipt,) = office.answers(orders_mail(1, EAST))
    assert "No forecast" in body(receipt)
    monkeypatch.setattr(intake, "read_letter", broken)
    (refusal,) = office.answers(orders_mail(1, "WAIT"))
    assert "The GM has it" in body(refusal)
    assert "Reading it failed (KeyError)" in office.status()
    assert office.orders() == [EAST]


def test_a_password_in_talk_that_starts_with_an_order_word_is_blanked(office):
    (receipt,) = office.answers(orders_mail(1, f"Wait, is it still {PASSWORD}?", EAST))
    assert PASSWORD not in body(receipt)
    assert office.files_holding(PASSWORD) == []


def test_a_password_that_is_a_word_of_a_sound_order_leaves_it_alone(office):
    office.take(orders_mail(1, "PASSWORD Greygull", "NAME 1001 Greygull"))
    assert office.orders() == ["NAME 1001 Greygull"]


@pytest.mark.parametrize("remark", ["Player 2", "PLAYER 2 is my ally"])
def test_a_remark_about_another_player_is_no_guess_at_that_players_password(office, remark):
    (receipt,) = office.answers(mail(f"{remark}\n{HEADING}\n{EAST}"))
    assert (receipt["To"], office.orders()) == (SALTMARCH, [EAST])


def test_words_after_the_password_are_named_as_the_fault(office):
    (refusal,) = office.answers(mail(f"{HEADING} (Saltmarch)\n{EAST}"))
    assert "line 1 of the mail has more than a password" in body(refusal)
    assert office.files_holding(PASSWORD) == []


def test_last_turns_blank_form_carried_along_by_a_reply_does_not_date_the_orders(office):
    form = (office.folder / "reports/turn-0000/player-1-orders.txt").read_text()
    office.run()
    office.take(mail(multipart("mixed", part(f"{HEADING}\n{EAST}"), part(form, name="form.txt"))))
    assert office.orders(turn=2) == [EAST]


@pytest.mark.parametrize("lines", [["", f"PS: {EAST}"], [f"> {EAST}"], ["END", EAST]])
def test_a_player_whose_orders_all_went_unread_does_not_count_as_having_sent(office, lines):
    (receipt,) = office.answers(orders_mail(1, *lines))
    assert "NOT stored" in body(receipt)
    assert office.orders() is None
    assert "Set aside" in office.status()


def test_after_an_edit_every_door_forecasts_from_the_last_report(office, tmp_path):
    world, orders = tmp_path / "world.xml", tmp_path / "orders.txt"
    world.write_bytes(re.sub(rb'(id="1001".*? name=")', rb"\1Untold ", office.do(export)))
    assert office.do(edit, world, None).changes
    orders.write_text(f"PLAYER 1\n{EAST}")
    (by_mail,) = office.answers(orders_mail(1, EAST))
    (by_hand,) = office.do(hand_in, [orders])
    forecast = " ".join(by_hand.partition("\n")[2].split())
    assert EAST in forecast
    assert forecast in body(by_mail)
    assert "Untold" not in forecast
    office.run()
    assert "Untold" in office.do(hand_in, [orders])[0]
