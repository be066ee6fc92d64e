"""A small game, and clients that talk to its server without a browser."""

from contextlib import contextmanager

from legends.formats.rules_file import standard_rules
from legends.formats.world.reader import read_world
from legends.service.game import open_game
from legends.service.keeping.founding import new_game
from legends.web.safety.signin import link_for
from tests.mail.office import START, WORLD


@contextmanager
def small_game(folder, world=WORLD, **options):
    rules = standard_rules()
    new_game(folder, read_world(world.encode(), "world", rules), rules, now=START, **options)
    with open_game(folder) as game:
        yield game


def client(app, who=None, address="127.0.0.1"):
    """It names its origin, as a browser does."""
    made = app.test_client()
    made.environ_base |= {"HTTP_ORIGIN": "http://localhost", "REMOTE_ADDR": address}
    if who is not None:
        assert made.post(link_for(app, who)).status_code == 303
    return made


def is_signed_in(visitor):
    return visitor.get("/").status_code == 302
