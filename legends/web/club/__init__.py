"""The pages of a folder of games that belong to no one game."""

from flask import Blueprint, Flask

from legends.service.admin.home import HomePages
from legends.web.club import designing, home, hosting, signing_in
from legends.web.rate_limits import Guesses, RateLimits


def add_pages(app: Flask) -> None:
    """They are at / and under /club/, since any other name may be a game's."""
    app.extensions["home_pages"] = HomePages(app.extensions["sites"].folder)
    app.extensions["guesses"] = Guesses()
    RateLimits(app)
    club = Blueprint("club", __name__)
    for part in signing_in.pages, home.pages, hosting.pages, designing.pages:
        club.register_blueprint(part)
    app.register_blueprint(club)
