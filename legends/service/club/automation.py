"""Positions that the autoplayer holds for good, and playing alone against them."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from legends.autoplay.levels import LEVELS, NORMAL, Level
from legends.autoplay.styles import STYLES, Style, as_stored, dealt
from legends.common.faults import LegendsError
from legends.common.prose import listing, nearest, shorten
from legends.records import Member
from legends.service.game import Game
from legends.store.club.members import members

_POSITIONS = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?(?:[=:](.*))?")
_FORM = (
    "Give a number or a range, with a style or level if you wish: 2-6, 3=trader or 4=raider:hard."
)


def present_members(game: Game) -> dict[int, Member]:
    """What the players of today have asked for."""
    with game.reading() as db:
        asked = members(db)
        return {n: asked[n] for n in game.players() if n in asked} if asked else {}


def automated(game: Game) -> dict[int, Style]:
    return {n: as_stored(each.style) for n, each in present_members(game).items() if each.style}


def plays_alone(game: Game, player: int) -> bool:
    """Whether the autoplayer holds every other position, but for those who are out."""
    with game.reading():
        others = automated(game).keys()
        if not others or player in others:
            return game.is_practice()
        return game.players().keys() - others - game.players_out() <= {player}


def style_named(word: str) -> str:
    return _named(word, "style", STYLES)


def level_named(word: str) -> Level:
    return LEVELS[_named(word, "level", LEVELS)]


def _named(word: str, what: str, names: Collection[str]) -> str:
    if (name := word.strip().casefold()) in names:
        return name
    near = nearest(name, names)
    cure = f"Did you mean {near}?" if near else f"Give {listing(names, 'or')}."
    raise LegendsError(f'There is no {what} "{shorten(word)}". {cure}')


def read_positions(
    texts: Iterable[str],
    players: Collection[int],
    level: str | None = None,
    held: Mapping[int, Style] = {},
) -> dict[int, Style]:
    """From such as "2-4,5=trader,6=hard,7=raider:easy". `level` is for those that name none.

    One that is already `held` keeps its level unless given another, and its style if it is given
    only a level. The rest with no style are dealt one of each in turn.
    """
    asked: dict[int, list[str]] = {}
    usual = [level_named(level).name] if level is not None else []
    typed = re.sub(r" ?([-=:]) ?", r"\1", " ".join(" ".join(texts).replace(",", " ").split()))
    for part in typed.split():
        found = _POSITIONS.fullmatch(part)
        if not found or (first := int(found[1])) > (last := int(found[2] or found[1])):
            raise LegendsError(f'"{shorten(part)}" names no position. {_FORM}')
        if absent := [number for number in (first, last) if number not in players]:
            raise LegendsError(f"There is no player {absent[0]} to autoplay. Check the number.")
        words = [] if found[3] is None else re.split("[-=:]", found[3])
        words = [_named(word, "style or level", [*STYLES, *LEVELS]) for word in words]
        for number in (number for number in players if first <= number <= last):
            asked[number] = asked.get(number, usual) + words
    styles, deal = {}, map(dealt, count(1))
    for number, words in sorted(asked.items()):
        named = [STYLES[word] for word in words if word in STYLES]
        levels, was = [LEVELS[word] for word in words if word in LEVELS], held.get(number)
        style = named[-1] if named else STYLES[was.name] if was and levels else next(deal)
        styles[number] = style.at(levels[-1] if levels else was.level if was else NORMAL)
    return styles
