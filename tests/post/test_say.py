"""`legends say`, and `legends deadline` as it is typed."""

import pytest

from legends.service.turns.undoing import undo
from tests.cli.table import legends, pdf_text
from tests.mail.office import ADDRESSES, FRIDAYS, body, server

WORDS = "Café’s closed.\n\nBcc: <b>all</b> $game"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_mailed_at_once_as_it_was_written(office, postman, authority, tmp_path, encoding):
    office.configure(smtp=server(postman.port, authority))
    (tmp_path / "words.txt").write_text(WORDS, encoding, newline="\r\n")
    assert "Sent 3 mails" in legends("say", office.folder, "--file", tmp_path / "words.txt")
    assert [each["To"] for each in postman.mails] == list(ADDRESSES.values())
    assert {each.get_content() for each in postman.mails} == {WORDS + "\n"}


def test_a_word_that_could_not_be_sent_goes_once_though_it_is_said_again(office):
    for _ in range(2):
        legends("say", office.folder, "Are you there?", "--player", 2, "--player", 2)
    assert [(each["To"], body(each)) for each in office.sent()] == [
        (ADDRESSES[2], "Are you there?")
    ]


def test_a_word_in_the_report_is_printed_in_one_turn_for_those_it_is_for(office):
    legends("say", office.folder, "The winter is hard.", "--in-report")
    legends("say", office.folder, "Your ford is mended.", "--in-report", "--player", 2)
    assert office.sent() == []
    office.run()
    office.do(undo)
    for turn in 1, 2:
        folder = office.run().folder
        for name in "player-1.pdf", "player-2.pdf", "newspaper.pdf":
            text = pdf_text(folder / name)
            assert ("winter is hard" in text) == (turn == 1)
            assert ("ford is mended" in text) == (turn == 1 and name == "player-2.pdf")


def test_what_is_malformed_is_refused_with_its_cure_and_changes_nothing(office):
    office.configure(FRIDAYS)
    legends("player", "set", office.folder, 3, "--email", "none")
    before = (office.folder / "game.sqlite").read_bytes()
    for cure, command, *words in (
        ("Give either", "say"),
        ("Give either", "say", "Hello", "--file", "words.txt"),
        ("nothing to say", "say", " \n\u200b"),
        ("Shorten", "say", "x" * 20_001),
        ("no player 9", "say", "Hello", "--player", 1, "--player", 9),
        ("no player 9", "say", "Hello", "--player", 9, "--in-report"),
        ("player set", "say", "Hello", "--player", 3),
        ("nowhere.txt", "say", "--file", office.folder / "nowhere.txt"),
        ("Give a time", "deadline"),
        ("Give a time", "deadline", "--pause", "--resume"),
        ("Give a time", "deadline", "Sunday", "--pause"),
        ("in the past", "deadline", "2020-01-01", "18:00"),
        ("two ways", "deadline", "next", "week"),
        ("Write it as", "deadline", "soon"),
    ):
        assert cure in legends(command, office.folder, *words, status=2)
    assert (office.folder / "game.sqlite").read_bytes() == before
