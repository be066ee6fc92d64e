"""Spares every test the costs and the chances that no test is about."""

import gc
import os
import secrets
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from legends.service.accounts import passwords

QUICK = (16, 1, 1)  # a hash carries its own cost, so other processes check these quickly too
MEMORY = Path("/dev/shm")
ROOM = 2 * 2**30
DICE = Random()  # for new games' seeds and new passwords

# No property test may fail by chance, or because the machine is busy.
settings.register_profile(
    "steady", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("steady")


def pytest_configure(config):
    # Sets have the same order in every run, but another in the processes that a test starts.
    os.environ["PYTHONHASHSEED"] = "2" if hasattr(config, "workerinput") else "1"
    # A game waits for the disk at each commit, so games are kept in memory if there is room.
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ROOM:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


def pytest_collection_finish():
    """The collected tests and their modules are no garbage, and need not be searched for any."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef):
    DICE.seed(fixturedef.argname)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    DICE.seed(item.name)


@pytest.fixture(scope="session", autouse=True)
def quick_hashes_and_seeded_dice():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passwords, "_COST", QUICK)
        patch.setattr(secrets, "randbits", DICE.getrandbits)
        patch.setattr(secrets, "choice", DICE.choice)
        yield
