"""A small game, and clients that talk to its server without a browser."""

import atexit
import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

from legends.formats.rules_file import standard_rules
from legends.formats.world.reader import read_world
from legends.service.accounts.links import new_token
from legends.service.admin.new_game import new_game
from legends.service.game import open_game
from tests.mail.office import START, WORLD


@cache
def _made_once(world):
    root, rules = Path(mkdtemp()), standard_rules()
    atexit.register(shutil.rmtree, root)
    new_game(root / "game", read_world(world.encode(), "world", rules), rules, now=START)
    return root / "game"


@contextmanager
def small_game(folder, world=WORLD):
    with open_game(shutil.copytree(_made_once(world), folder)) as game:
        yield game


def client(app, who=None, address="127.0.0.1"):
    """It names its origin, as a browser does."""
    made = app.test_client()
    made.environ_base |= {"HTTP_ORIGIN": "http://localhost", "REMOTE_ADDR": address}
    if who is not None:
        assert uses(made, new_token(app.extensions["site"].game, who))
    return made


def uses(visitor, link):
    """Presses the button on a link's page, and gives the cookie that it sets, if any."""
    answer = visitor.post("/link/use", data={"token": link.rpartition("#")[2]})
    return answer.headers.get("Set-Cookie")


def looks_at(visitor, link):
    return visitor.post("/link/holder", json={"token": link.rpartition("#")[2]}).json


def is_signed_in(visitor):
    return visitor.get("/").status_code == 302
