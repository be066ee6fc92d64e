import pytest

from tests.cli.table import Table


@pytest.fixture(scope="session")
def opened_once(tmp_path_factory):
    return Table.new(tmp_path_factory.mktemp("opened"))


@pytest.fixture(scope="session")
def played_once(tmp_path_factory, opened_once):
    table = opened_once.copy(tmp_path_factory.mktemp("played"))
    table.play()
    return table


@pytest.fixture
def table(opened_once, tmp_path):
    """The small game at turn 0."""
    return opened_once.copy(tmp_path)


@pytest.fixture
def played(played_once, tmp_path):
    """The small game after turn 1."""
    return played_once.copy(tmp_path)
