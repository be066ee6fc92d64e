"""The GM hears when copies fail."""

import pytest

from legends.common.faults import UnfinishedError
from legends.service.admin.copies import copy_away
from tests.mail.office import GM, body, server


def test_the_gm_of_two_games_is_mailed_once_a_day(office, postman, authority, tmp_path):
    office.configure(smtp=server(postman.port, authority))
    (club := tmp_path / "club").mkdir()
    (club / "club.toml").write_text('[backup]\nfolder = "../unplugged"\n')
    for name in "avalon", "camelot":
        office.copy(club / name)
    counts = []
    for hours in 0, 1, 24:
        office.wait(hours=hours)
        with pytest.raises(UnfinishedError):
            copy_away(club, office.now)
        counts.append(len(postman.to(GM)))
    assert counts == [1, 1, 2]
    mail = postman.to(GM)[0]
    assert "backups are failing" in mail["Subject"]
    assert "camelot could not be copied" in body(mail) and "unplugged" in body(mail)
