"""The pages of a folder of games that belong to no one game."""

from flask import Flask


def add_pages(app: Flask) -> None:
    """They are at / and under /club/, since any other name may be a game's."""
