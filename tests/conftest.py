import pytest

from legends.service.accounts import passwords

QUICK = (16, 1, 1)  # a hash carries its own cost, so other processes check these quickly too


@pytest.fixture(scope="session", autouse=True)
def quick_hashes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passwords, "_COST", QUICK)
        yield
