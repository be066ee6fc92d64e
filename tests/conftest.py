"""Spares every test the costs that no test is about."""

import gc
import os
import shutil
from pathlib import Path

import pytest

from legends.service.accounts import passwords

QUICK = (16, 1, 1)  # a hash carries its own cost, so other processes check these quickly too
MEMORY = Path("/dev/shm")
ROOM = 2 * 2**30


def pytest_configure():
    """A game waits for the disk at each commit, so games are kept in memory if there is room."""
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > ROOM:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


def pytest_collection_finish():
    """The collected tests and their modules are no garbage, and need not be searched for any."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def quick_hashes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passwords, "_COST", QUICK)
        yield
