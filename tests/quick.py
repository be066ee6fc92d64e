"""Spares every test the costs that no test is about."""

import gc
import os
import shutil
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from legends.store import database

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
def statements_compiled_once():
    """Tests open games thousands of times, and each opening would compile its SQL afresh."""
    first, compiled = create_engine("sqlite://"), {}
    first.connect().close()  # which sets its dialect up

    def sharing(*args, **options):
        engine = create_engine(*args, **options, execution_options={"compiled_cache": compiled})
        engine.dialect = first.dialect  # a part of each key in the cache
        return engine

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "create_engine", sharing)
        yield
