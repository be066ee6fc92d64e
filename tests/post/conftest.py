from tests.mail.conftest import *  # noqa: F403 (the same games and servers)
