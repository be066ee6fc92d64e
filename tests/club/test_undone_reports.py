"""The reports of a turn that was taken back keep nothing of a position's former holder."""

from tests.club.reading import gm
from tests.club.test_changing_hands import hand_over, words_of, write


def test_a_hand_over_deletes_that_positions_undone_reports_and_no_others(office):
    write(office, 2, "GM", "My secret is heather.")
    office.run()
    gm(office, "undo")
    (folder,) = (office.folder / "reports/undone").iterdir()
    assert "heather" in words_of("a.pdf", (folder / "player-2.pdf").read_bytes())
    hand_over(office)
    assert not any(folder.glob("player-2*"))
    assert (folder / "player-1.pdf").exists()
