"""A new password for an account ends its sessions in each game too."""

from datetime import timedelta

import pytest

from legends.records import GM
from legends.service.accounts.links import new_link
from tests.web.club import PASSWORD, Club
from tests.web.small import client

NEW = "another long password"


def changed(club):
    return club.gm.post("/club/me", data={"name": "Gem", "present": PASSWORD, "password": NEW})


def recovered(club):
    token = club.people.issue_to(club.people.read().named("Gem"), "password", timedelta(1))
    return club.gm.post("/club/link/password", data={"token": token, "password": NEW})


@pytest.mark.parametrize("renew", [changed, recovered])
def test_a_browser_that_a_games_link_signed_in_is_signed_out(tmp_path, renew):
    club = Club(tmp_path)
    with club.game() as game:
        token = new_link(game, GM, "").partition("#")[2]
    (phone := client(club.app)).post("/north/link/use", data={"token": token})
    assert phone.get("/north/gm/").status_code == 200
    assert renew(club).status_code == 200
    assert phone.get("/north/gm/").status_code != 200
    assert club.gm.get("/north/gm/").status_code == 200
