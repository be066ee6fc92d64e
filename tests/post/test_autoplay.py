"""`legends autoplay` in a game by mail."""

from click.testing import CliRunner

from legends.cli import legends
from tests.mail.office import orders_mail


def test_it_stands_in_for_no_one_whose_orders_wait_in_the_mailbox(office):
    office.configure(maildir=str(office.maildir))
    office.drop(orders_mail(1, "NAME 1001 Herons"))
    done = CliRunner().invoke(legends, ["autoplay", str(office.folder), "--turns", "1"])
    assert "orders for 2 players" in done.output
    assert office.orders(turn=1) == ["NAME 1001 Herons"]
