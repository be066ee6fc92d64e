"""Mail that may be for a game that has left the folder does not go to another."""

import shutil
from datetime import timedelta

import pytest

from tests.mail.office import body, orders_mail
from tests.post.test_shared_mailbox import ORDER, camelot, club  # noqa: F401

KEPT = "NAME 1002 Kept"


@pytest.fixture
def left(club, tmp_path):  # noqa: F811
    """Player 2 had one password for both games."""
    club.tick(orders_mail(2, "GAME Avalon", KEPT))
    shutil.move(club.path / "camelot", tmp_path / "camelot")
    return club


def test_unmarked_orders_that_fit_both_games_replace_nothing(left):
    for subject in "Orders", "Re: Camelot, turn 1":
        (answer,) = left.tick(orders_mail(2, ORDER, subject=subject))
        assert "does not show which" in body(answer)
        assert left.avalon.orders(2) == [KEPT]


def test_orders_that_name_the_game_or_have_its_own_password_are_stored(left):
    left.tick(orders_mail(1, ORDER), orders_mail(2, ORDER, subject="For Avalon"))
    assert left.avalon.orders(1) == left.avalon.orders(2) == [ORDER]


def test_a_game_that_left_long_ago_is_forgotten(left):
    left.now += timedelta(days=100)
    left.tick(orders_mail(2, ORDER))
    assert left.avalon.orders(2) == [ORDER]


def test_a_game_that_was_only_renamed_has_not_left(left):
    left.avalon.folder = shutil.move(left.path / "avalon", left.path / "isle")
    left.tick(orders_mail(1, ORDER))
    assert left.avalon.orders(1) == [ORDER]
