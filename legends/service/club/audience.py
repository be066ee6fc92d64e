"""Whom a message goes to, and whether its writer may write to them."""

from collections.abc import Sequence
from typing import NamedTuple

from legends.common import limits
from legends.common.faults import RequestError, worded
from legends.common.prose import listing, shorten
from legends.language.tokens import whole
from legends.records import GM, Written
from legends.service.club.automation import present_members
from legends.service.game import Game
from legends.store import snapshots
from legends.store.club import texts


class Audience(NamedTuple):
    words: str  # as every reader sees them: "players 2 and 3"
    readers: tuple[int, ...]  # with GM for the GM
    deaf: tuple[int, ...]  # who has muted the writer


def audience(game: Game, writer: int, named: Sequence[str]) -> Audience:
    """`named` are numbers, "allies" or "gm". One that will not do refuses them all."""
    if not named:
        raise RequestError(f"it does not say whom it is for. {_whom()}")
    players = game.players()
    numbers = sorted({_number(word, writer) for word in named if word not in ("allies", "gm")})
    if unknown := [str(number) for number in numbers if number not in players]:
        raise RequestError(f"there is no player {listing(unknown, 'or')}. Check the number.")
    _refuse_if_forbidden(game, writer, numbers, "allies" in named)
    wanted = {*numbers, *(_allies(game, writer) if "allies" in named else ())}
    deaf = wanted & {n for n, each in present_members(game).items() if writer in each.muted}
    parts = [f"player{'s' * (len(numbers) > 1)} {listing(map(str, numbers))}"] * bool(numbers)
    parts += ["allies"] * ("allies" in named) + ["the GM"] * ("gm" in named)
    readers = [GM] * ("gm" in named) + sorted(wanted - deaf)
    return Audience(listing(parts), tuple(readers), tuple(sorted(deaf)))


def refuse_if_too_much(earlier: Sequence[Written], readers: Sequence[int], text: str) -> None:
    """`earlier` are the writer's messages of this turn."""
    later = "Write again after the next turn."
    if sum(len(each.recipients) for each in earlier) + len(readers) > limits.COPIES:
        raise RequestError(
            f"your messages may reach {limits.COPIES} readers a turn in all, and this one would "
            f"pass that. Write to fewer, or use {_press()}. {later}"
        )
    for reader in readers:
        had = [each.text for each in earlier if reader in each.recipients]
        if len(had) >= limits.MESSAGES or sum(map(len, [*had, text])) > limits.MESSAGE_TOTAL:
            who = "the GM" if reader == GM else f"player {reader}"
            raise RequestError(
                f"you may send {who} {limits.MESSAGES} messages a turn, of "
                f"{limits.MESSAGE_TOTAL:,} characters in all, and this one would pass that. {later}"
            )


def _whom() -> str:
    return worded(
        "Write MESSAGE and then player numbers, allies or gm, as in MESSAGE 2 5.",
        page="Tick its readers, or give player numbers, as in 2 5.",
    )


def _press() -> str:
    return worded("PRESS", page="the Newspaper screen")


def _number(word: str, writer: int) -> int:
    number = whole(word)
    if not number:
        raise RequestError(f'"{shorten(word)}" is no one that a message can go to. {_whom()}')
    if number == writer:
        raise RequestError(f"player {number} is yourself. Give another player's number.")
    return number


def _refuse_if_forbidden(game: Game, writer: int, numbers: list[int], allies: bool) -> None:
    rule = game.settings.club.messages
    if rule in ("press", "none") and (numbers or allies):
        cure = f"Use {_press()}, or write" if rule == "press" else "You may write"
        raise RequestError(f"in this game players may not write to each other. {cure} to the gm.")
    if rule == "met" and (strangers := _strangers(game, writer, set(numbers))):
        raise RequestError(
            "in this game you may write only to players who have been in your reports, and "
            f"player {listing(map(str, sorted(strangers)), 'or')} has not. "
            f"Use {_press()} to reach them."
        )


def _allies(game: Game, writer: int) -> set[int]:
    """As the writer's last report shows them, and those of the writer's faction today."""
    view, players = game.result(writer).world, game.players()
    friends = {other for other in view.players if view.shares_sight(writer, other)}
    friends -= {other for other in view.players if view.allied(writer, other)}
    friends |= {other.id for other in players.values() if other.side == players[writer].side}
    if allies := (friends & players.keys()) - {writer}:
        return allies
    raise RequestError("you have no allies. Give player numbers instead.")


def _strangers(game: Game, writer: int, wanted: set[int]) -> set[int]:
    """Those who have neither written to the writer nor been in any of the writer's reports."""
    with game.reading() as db:
        if wanted:
            wanted = wanted - {each.writer for each in texts.messages_of(db, writer)}
            wanted -= game.result(writer).world.players.keys()
        for turn in reversed(game.turns()[:-1]):
            if not wanted or writer not in snapshots.load_players(db, turn.snapshot):
                break
            wanted -= game.result(writer, turn.turn).world.players.keys()
    return wanted
