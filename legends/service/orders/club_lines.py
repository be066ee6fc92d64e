"""Does what a signed-in player asks of the club under the PLAYER line, whichever the door."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from legends.common.faults import RequestError
from legends.common.prose import capitalised
from legends.language.sections import Block, OrderSection, Request, same_game
from legends.language.tokens import whole
from legends.service.club import messages, presence, press
from legends.service.club.redaction import screen_section
from legends.service.deadlines.timing import open_turn
from legends.service.game import Game
from legends.service.notices.queue import Outbox
from legends.service.orders.receiving import Receipt, SentOrders, not_stored, receive, unchanged
from legends.service.orders.showing import show
from legends.service.orders.submitting import Origin

CLUB_WORDS = ("ADD", "SHOW", "AWAY", "READY", "MUTE", "UNMUTE")
_MUTING = ("MUTE", "UNMUTE")
_MOST_BLOCKS = 200  # looked at in one go; the limits on messages are far lower


class Answer(NamedTuple):
    line: int
    words: str
    refused: bool = False


def asks(requests: Iterable[Request], word: str) -> bool:
    return any(request.word == word for request in requests)


def take_section(game: Game, section: OrderSection, origin: Origin, now: datetime) -> Receipt:
    """For a door that has the player's section, and nothing round it."""
    if section.doubts:
        return not_stored(game.player(section.player), section.doubts[0].message)
    origin = origin._replace(text=screen_section(game, section, origin.text))
    sent = SentOrders(section.player, section.lines, origin, now, section.turn, section.game)
    sent = sent._replace(has_orders=section.is_orders)
    return take(Outbox(game, now), sent, section.requests, section.blocks)


def take(
    outbox: Outbox, sent: SentOrders, requests: Sequence[Request], blocks: Sequence[Block]
) -> Receipt:
    """The orders and all else, in one commit. The blocks have been screened."""
    game = outbox.game
    with game.writing("submit"):
        ours = sent.game is None or same_game(sent.game, game.present().name)
        if sent.has_orders or not (requests or blocks) or not ours:
            receipt = receive(game, sent._replace(adds=asks(requests, "ADD")), outbox.now)
        else:
            receipt = unchanged(game.player(sent.player))
        if not ours:
            unsent = ["Nothing else in it is done or passed on."] * bool(requests or blocks)
            return receipt._replace(notes=[*receipt.notes, *unsent])
        fit = (receipt.stands or not sent.has_orders) and sent.turn in (None, open_turn(game))
        answers = obey(outbox, sent.player, requests, blocks, may_be_ready=fit)
        receipt = receipt._replace(notes=[*receipt.notes, *(each.words for each in answers)])
        if asks(requests, "SHOW"):
            turn = sent.turn or open_turn(game)
            return receipt._replace(forecast=show(game, sent.player, turn, receipt.forecast))
        return receipt


def obey(
    outbox: Outbox,
    player: int,
    requests: Sequence[Request],
    blocks: Sequence[Block],
    may_be_ready: bool = True,
) -> list[Answer]:
    """Each request and block stands or falls by itself, and one that is refused changes nothing."""
    answers = _mute(outbox.game, player, [each for each in requests if each.word in _MUTING])
    others = (each for each in requests if each.word not in _MUTING)
    wanted: list[Request | Block] = [*others, *blocks[:_MOST_BLOCKS]]
    for asked in wanted:
        try:
            if isinstance(asked, Block):
                answers.append(Answer(asked.line, _pass_on(outbox, player, asked)))
            else:
                words = _grant(outbox, player, asked, may_be_ready)
                answers += [Answer(asked.line, each) for each in words]
        except RequestError as error:
            answers.append(Answer(asked.line, _refusal(asked, str(error)), refused=True))
    if len(blocks) > _MOST_BLOCKS:
        line = blocks[_MOST_BLOCKS].line
        answers.append(Answer(line, f"Nothing from line {line} on is sent. Send fewer.", True))
    return sorted(answers)


def _pass_on(outbox: Outbox, player: int, block: Block) -> str:
    if block.flaw:
        raise RequestError(block.flaw)
    return (messages.send if block.word == "MESSAGE" else press.accept)(outbox, player, block)


def _grant(outbox: Outbox, player: int, request: Request, may_be_ready: bool) -> Iterator[str]:
    game, word, value = outbox.game, request.word, request.value
    if word == "AWAY":
        yield presence.set_away(game, player, value, outbox.now)
    elif word == "READY" and may_be_ready:
        yield presence.set_ready(game, player)
    elif word == "READY":
        raise RequestError(f"Send it alone, or with orders stored for turn {open_turn(game)}.")


def _mute(game: Game, player: int, requests: Sequence[Request]) -> list[Answer]:
    """Only the last word on each player is done, however many lines name that player."""
    known = game.players().keys() - {player} if requests else set()
    answers, last = [], dict[int, Request]()
    for request in requests:
        others = {whole(each) or 0 for each in re.findall(r"[^\s,;]+", request.value)}
        if others and others <= known:
            last |= dict.fromkeys(others, request)
        else:
            why = f"Give the numbers of other players, as in {request.word} 2."
            answers.append(Answer(request.line, _refusal(request, why), refused=True))
    return answers + [
        Answer(request.line, presence.set_muted(game, player, other, request.word == "MUTE"))
        for other, request in last.items()
    ]


def _refusal(asked: Request | Block, why: str) -> str:
    if isinstance(asked, Request):
        return f"The {asked.word} on line {asked.line} does NOT count. {why}"
    if asked.flaw:
        return capitalised(why)
    return f"The {asked.word} on line {asked.line} is NOT sent: {why}"
