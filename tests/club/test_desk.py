"""What reaches the GM and the players though no one mailed it."""

from legends.autoplay import writing
from tests.club.reading import gm, printed, said
from tests.mail.mails import mail
from tests.mail.office import ADDRESSES, orders_mail


def test_a_fault_in_the_autoplayer_stops_no_turn(office, monkeypatch):
    monkeypatch.setattr(writing, "write_orders", lambda *given: 1 / 0)
    office.take(orders_mail(1, "AWAY 1"))
    office.take(orders_mail(2, "MOVE 1002 1 E"))
    gm(office, "run")
    assert "autoplayer failed" in printed(office, "player-1.pdf")
    assert "(player 1) gave no orders in turn 1" in office.status()
    assert "ZeroDivisionError" in gm(office, "club read", "--waiting")
    gm(office, "verify")


def test_talk_in_a_file_waits_for_the_gm_once(office, tmp_path):
    (file := tmp_path / "orders.txt").write_text(
        "Hi Bob,\nhere are my orders.\nPLAYER 1\nWAIT\nEND\nThanks,\nAnn\n"
        "PLAYER 2 heron-ash-17\nWAIT\nEND\nIs heron-ash-17 still good?\n"
    )
    gm(office, "submit", file)
    gm(office, "submit", file)
    (waiting,) = [line for line in office.status().splitlines() if line.startswith("Waiting")]
    assert 'Fenwick (player 2) writes "Is ******** still good?"' in waiting


def test_players_are_told_once_of_each_undo_that_lasts(office):
    def told():
        return [each["To"] for each in office.sent() if "is taken back" in each["Subject"]]

    for _ in range(2):
        office.run()
        gm(office, "undo")
        assert (told(), told()) == ([*ADDRESSES.values()], [])
    office.run()
    gm(office, "undo")
    office.run()
    assert told() == []


def test_every_command_in_the_digest_names_the_games_folder(office):
    office.configure()
    office.take(mail("When is the deadline?"))
    office.take(mail("ENROL Wren", "wren@example.org"))
    office.run()
    (digest,) = [said(each) for each in office.sent() if "digest" in each["Subject"]]
    assert "club done" in digest and "player decline" in digest and "GAME" not in digest
