"""Gives positions to the autoplayer."""

from collections.abc import Iterable

from legends.service.club.absence.automation import automated, read_seats
from legends.service.game import Game
from legends.service.keeping.editing import greet_newcomers
from legends.service.players.enrolling import PlayerDetails, change_hands
from legends.store.club.members import Member, save_member


def automate(game: Game, seats: Iterable[str]) -> list[str]:
    """All or none. As in any change of hands, the old address and password lapse."""
    with game.writing("player autoplay") as db:
        already, told = automated(game), []
        for number, style in read_seats(seats, game.players()).items():
            if number not in already:
                change_hands(game, PlayerDetails(number))
            save_member(db, number, Member(style=style))
            told.append(f"The autoplayer plays {game.player(number).label}, in the {style} style.")
    greet_newcomers(game)
    return told
