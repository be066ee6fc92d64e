import pytest

from tests.web.browsers import firefox
from tests.web.gm.paths import play_a_week


@pytest.fixture(scope="module")
def browser():
    with firefox() as browser:
        yield browser


def test_a_week_is_played_in_firefox(visit, game):
    play_a_week(visit, game)
