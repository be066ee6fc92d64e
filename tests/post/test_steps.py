"""The GM's ordinary steps, from `new` to the first reports, and the commands between turns."""

import re

import pytest

from legends.common.bundled import bundled
from legends.common.faults import LegendsError
from legends.mail.trial import try_mail
from legends.service.orders.submitting import forecast_for, stored_orders
from tests.cli.table import legends, pdf_text
from tests.mail.mails import mail
from tests.mail.office import ADDRESSES, Office, body, files, orders_mail, server
from tests.mail.servers import free_port

SAMPLE = bundled("templates/sample-world.xml")


def text_of(pdf, tmp_path):
    (tmp_path / "read.pdf").write_bytes(pdf)
    return pdf_text(tmp_path / "read.pdf")


@pytest.mark.parametrize("world", [("--world", SAMPLE), ("--players", 3, "--seed", 5)])
def test_a_new_club_gets_its_own_names_and_a_first_turn_that_can_be_sent(tmp_path, world):
    office, names = Office(tmp_path / "game"), ["Annis", "Borin", "Cyril"]
    legends("new", office.folder, *world)
    rows = [f"{n},{name},{ADDRESSES[n]}" for n, name in enumerate(names, 1)]
    (tmp_path / "club.csv").write_text("\n".join(["player,name,email", *rows]))
    legends("player", "roster", office.folder, tmp_path / "club.csv")
    legends("report", office.folder, "--print", tmp_path / "all.pdf")
    for file in office.folder / "reports/turn-0000/gm.pdf", tmp_path / "all.pdf":
        assert all(name in pdf_text(file) for name in names)
    sent = office.sent()
    for n, name in enumerate(names, 1):
        welcome, report = (each for each in sent if each["To"] == ADDRESSES[n])
        assert name in body(report)
        assert name in text_of(files(report)[f"player-{n}.pdf"], tmp_path)
        assert name.encode() in files(report)[f"player-{n}.xml"]
        assert "Rulebook" in text_of(files(welcome)["rulebook.pdf"], tmp_path)
        page = files(welcome)["your-first-turn.pdf"]
        assert len(re.findall(rb"/Type /Page\b", page)) == 1
        words = welcome.get_body().get_content()
        example = re.search(r"^ +PLAYER.*?\n\r?\n", words, re.M | re.S)[0]
        assert " ".join(example.split()) in " ".join(text_of(page, tmp_path).split())
        office.take(mail(example, ADDRESSES[n]))
        assert [line.split()[0] for line in office.orders(n)] == ["NAME", "MOVE"]
    ran = office.run()
    assert (ran.lines, ran.faults) == (6, 0)
    assert "Replayed 1 turn" in legends("verify", office.folder)


def test_an_heir_is_sent_a_report_and_submit_and_check_agree(office, tmp_path):
    office.take(orders_mail(1, "NAME 1001 Remembered"))
    office.run()
    office.sent()
    legends("player", "drop", office.folder, 2, "--heir", 1)
    (report,) = office.sent()
    assert (report["To"], "you are the heir" in body(report)) == (ADDRESSES[1], True)
    assert "NAME 1001 Remembered" in text_of(files(report)["player-1.pdf"], tmp_path)
    assert office.sent() == []
    result, orders = office.folder / "reports/turn-0001/player-1.xml", tmp_path / "orders.txt"
    assert result.read_bytes() == files(report)["player-1.xml"]
    orders.write_text("PLAYER 1\nMOVE 1002 normal E\n")
    assert legends("check", orders, "--result", result) in legends("submit", office.folder, orders)
    assert office.do(forecast_for, 1, office.do(stored_orders, 1).lines).faults == 0


@pytest.mark.parametrize("name", ["player-1.pdf", "player-1.xml", "player-1-orders.txt"])
@pytest.mark.parametrize("harm", ["cut short", "zeros within"])
def test_a_damaged_report_is_written_again(office, name, harm):
    office.run()
    file = office.folder / "reports/turn-0001" / name
    whole = file.read_bytes()
    damaged = whole[:-9] if harm == "cut short" else whole[:99] + bytes(9) + whole[108:]
    file.write_bytes(damaged)
    assert "unfinished" in legends("status", office.folder)
    assert (office.run().did, file.read_bytes()) == ("finished", whole)
    file.write_bytes(damaged)
    assert files(office.sent()[0])[name] == whole


def test_orders_lists_every_version_and_prints_a_file_that_can_be_submitted(office, tmp_path):
    assert "turn 1: no orders" in legends("orders", office.folder, 1)
    office.take(orders_mail(1, "NAME 1001 Early"))
    office.take(orders_mail(1, "NAME 1001 Late", "WAIT"))
    printed = legends("orders", office.folder, 1, "--all")
    assert re.search(
        r"# 1\. 2025-03-21 19:00:01 UTC \(mail.*\n# +NAME 1001 Early\n.*stands", printed
    )
    (tmp_path / "again.txt").write_text(printed)
    legends("submit", office.folder, tmp_path / "again.txt")
    assert office.orders(1) == ["NAME 1001 Late", "WAIT"]
    office.run()
    legends("player", "drop", office.folder, 1)
    assert re.search(
        r"3\. .*gm: .*again.txt.*was run", legends("orders", office.folder, 1, "--turn", 1)
    )
    assert "no player 9" in legends("orders", office.folder, 9, status=2)
    assert "from 1 on" in legends("orders", office.folder, 2, "--turn", 0, status=2)


def test_mail_test_goes_all_the_way_round_or_names_the_step(office, postman, dovecot, authority):
    def attempt(**changes):
        servers = {"smtp": server(postman.port, authority), "imap": server(dovecot.port, authority)}
        office.configure(**servers | changes)
        office.said.clear()
        office.do(try_mail, office.said.append, patience=0)

    for failure, changes in {
        "Step 1 .*\n.*mail.smtp": {"smtp": None},
        "Step 2 .*\n.*mailbox": {"imap": server(dovecot.port, authority, folder="Nowhere")},
        "Step 3 .*\n.*port": {"smtp": server(free_port(), authority)},
        "Step 5 .*\n.*delivers to the mailbox": {},
        "Step 5 .*\n.*--for-server": {"imap": None},
    }.items():
        with pytest.raises(LegendsError, match=failure):
            attempt(**changes)
    postman.on_mail = lambda mail: "550 5.7.60 Not allowed to send as this sender"
    with pytest.raises(LegendsError, match=r"Step 4 .*\n.*may send as"):
        attempt()
    postman.on_mail = lambda mail: dovecot.deliver(mail.as_bytes(), office.now)
    attempt()
    assert "5 of 5 works" in office.said[-1]
    postman.mails.clear()
    office.tick()
    assert postman.mails == []


def test_a_renamed_opening_shows_nothing_that_is_changed_afterwards(office):
    legends("player", "set", office.folder, 1, "--name", "Annis")
    for player in 1, 2:
        legends("player", "set", office.folder, player, "--faction", "League")
    result = (office.folder / "reports/turn-0000/player-1.xml").read_text("utf-8")
    assert ("Annis" in result, "1002" in result) == (True, False)
    assert 1002 not in office.do(lambda game: game.result(1)).world.forces
