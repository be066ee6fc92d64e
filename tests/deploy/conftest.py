from tests.cli.conftest import opened_once, table  # noqa: F401
