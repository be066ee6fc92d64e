"""A folder of two small games, and people who visit it."""

import re

from legends.service.accounts.people import People
from legends.service.folder.games_folder import GamesFolder
from legends.service.game import open_game
from legends.web.folder_app import folder_app
from tests.mail.office import WORLD
from tests.web.small import client, small_game

PASSWORD = "a long password"
UNHELD = re.sub(r' email="[^"]*"', "", WORLD)


class Club:
    """North and south each have three empty seats. `gm` is signed in."""

    def __init__(self, path):
        for name in "north", "south":
            with small_game(path / name, UNHELD):
                pass
        self.path, self.people = path, People(GamesFolder(path))
        self.app = folder_app(self.people.folder)
        self.gm = client(self.app)
        form = {"token": token_in(self.people.gm_link("")), "name": "Gem", "password": PASSWORD}
        assert self.gm.post("/club/link/gm", data=form).status_code == 200

    def game(self, name="north"):
        return open_game(self.path / name)

    def invitation(self, name="north"):
        self.gm.post(f"/{name}/gm/setup/invitation")
        return token_in(self.gm.get(f"/{name}/gm/setup").text)

    def newcomer(self, name, game="north", **more):
        visitor = client(self.app)
        answer = join(visitor, self.invitation(game), name, **more)
        assert answer.status_code == 200, answer.text
        return visitor

    def sign_in(self, name, password=PASSWORD):
        visitor = client(self.app)
        visitor.post("/club/sign-in", data={"name": name, "password": password})
        return visitor


def token_in(text):
    return re.search(r"/club/link#([\w-]+)", text)[1]


def join(visitor, token, name=None, **more):
    """With a name, as someone new."""
    who = {"as": "new", "name": name, "password": PASSWORD} if name else {"as": "me"}
    return visitor.post("/club/link/join", data={"token": token} | who | more)


def plays(visitor, game="north"):
    return (visitor.get(f"/{game}/play/game").json or {}).get("player")
