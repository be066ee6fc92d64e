"""Positions that the autoplayer holds for good, and playing alone against them."""

import re
from collections.abc import Collection, Iterable

from legends.autoplay.styles import STYLES, dealt
from legends.common.faults import LegendsError
from legends.common.prose import listing, nearest, shorten
from legends.records import Member
from legends.service.game import Game
from legends.store.club.members import members

_POSITIONS = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?(?:[=:](.*))?")
_FORM = "Give a number or a range, with a style if you wish: 2, 2-6 or 3=trader."


def present_members(game: Game) -> dict[int, Member]:
    """What the players of today have asked for."""
    with game.reading() as db:
        asked = members(db)
        return {n: asked[n] for n in game.players() if n in asked} if asked else {}


def automated(game: Game) -> dict[int, str]:
    """Each with the name of its style."""
    return {n: each.style for n, each in present_members(game).items() if each.style}


def plays_alone(game: Game, player: int) -> bool:
    """Whether the autoplayer holds every other position, but for those who are out."""
    with game.reading():
        others = automated(game).keys()
        if not others or player in others:
            return False
        return game.players().keys() - others - game.players_out() <= {player}


def style_named(word: str) -> str:
    if (name := word.strip().casefold()) in STYLES:
        return name
    near = nearest(name, STYLES)
    cure = f"Did you mean {near}?" if near else f"Give {listing(STYLES, 'or')}."
    raise LegendsError(f'There is no style "{shorten(word)}". {cure}')


def read_positions(texts: Iterable[str], players: Collection[int]) -> dict[int, str]:
    """From such as "2-4,5=trader". Those with no style are dealt one of each in turn."""
    asked: dict[int, str | None] = {}
    typed = re.sub(r" ?([-=:]) ?", r"\1", " ".join(" ".join(texts).replace(",", " ").split()))
    for part in typed.split():
        found = _POSITIONS.fullmatch(part)
        if not found or (first := int(found[1])) > (last := int(found[2] or found[1])):
            raise LegendsError(f'"{shorten(part)}" names no position. {_FORM}')
        if absent := [number for number in (first, last) if number not in players]:
            raise LegendsError(f"There is no player {absent[0]} to autoplay. Check the number.")
        style = None if found[3] is None else style_named(found[3])
        for number in (number for number in players if first <= number <= last):
            asked[number] = style or asked.get(number)
    plain = [number for number, style in sorted(asked.items()) if not style]
    styles = {number: dealt(turn).name for turn, number in enumerate(plain, 1)}
    return {number: style or styles[number] for number, style in sorted(asked.items())}
