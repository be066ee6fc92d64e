"""A game in which release 1.1.0 replaced two players is cut where it recorded them.

Player 2 was replaced before turn 1, with messages and a standing order that then ran twice.
Player 3 was replaced after turn 2, with orders and an article waiting.
Player 4 was then dropped, with a legion on guard.
"""

from pathlib import Path

from legends.service.club.messages import correspondence
from legends.service.game import open_game
from legends.service.reports.publishing import report_files
from tests.cli.table import Table, legends, pdf_text


def test_an_old_game_is_cut_at_its_replacements(tmp_path):
    table = Table(tmp_path)
    legends("restore", Path(__file__).with_name("replaced-1.1.0.zip"), table.game)
    with open_game(table.game) as game:
        assert [each.text for each in correspondence(game, 2)] == ["Welcome, Fay"]
        first, second = (pdf_text(report_files(game, 2, turn)[0]) for turn in (1, 2))
        assert "Welcome, Fay" in first
        assert "PRIVATE" not in first + second
        assert "Hand-over" in pdf_text(report_files(game, 3)[0])
    assert table.sql("SELECT player, tenure, since, until FROM tenures ORDER BY 1, 2") == [
        (1, 1, 1, None),
        (2, 1, 1, 2),
        (2, 2, 2, None),
        (3, 1, 1, 5),
        (3, 2, 5, None),
        (4, 1, 1, 6),
    ]
    assert "fenwick@example.org" in table("club answer", 1, "Get well.")
    assert table.find("//force[@id=1004]/@owner") in ([], ["0"])
    assert "guarding" not in table("export")
    places = table.place(1002), table.place(1003)
    table("run", "--force")
    assert (table.place(1002), table.place(1003)) == places
    assert "Farewell" not in pdf_text(table.report(3, "newspaper.pdf"))
    table("verify")
