"""The GM's word to the players: at once, or in their next reports."""

from collections.abc import Sequence
from datetime import datetime

from legends.common.faults import LegendsError, worded
from legends.common.prose import clean, listing
from legends.records import GM, Written
from legends.service.club.messages import from_gm
from legends.service.game import Game
from legends.service.notices.channels import channels
from legends.service.notices.of_players import Announcement
from legends.service.notices.queue import Outbox, queued_for
from legends.service.orders.readiness import refuse_if_over
from legends.store import outbox as stored
from legends.store.club import texts

_LENGTH = 20_000  # characters


def say_at_once(game: Game, words: str, to: Sequence[int], now: datetime) -> str:
    """With no one in `to`, it is for everyone. What still waits to be sent is not queued twice."""
    body = _tidied(words) + "\n"
    with game.writing("say") as db:
        players = [game.player(number) for number in dict.fromkeys(to or game.players())]
        waiting = (each for by in channels(game) for each in stored.in_state(db, by.name, "queued"))
        queued = {each.player for each in waiting if each.body == body}
        outbox, notice = Outbox(game, now), Announcement(body)
        told = [player for player in players if player.id in queued or outbox.tell(player, notice)]
        lacking = listing(player.label for player in players if player not in told)
        if not told:
            cure = worded(
                "Give one with `legends player set GAME N --email ADDRESS`, or use --in-report.",
                page='Give one on the player\'s page, or press "Put it in their messages".',
            )
            raise LegendsError(f"No address is on record for {lacking}. {cure}")
        if not queued:
            readers = tuple(player.id for player in players)
            whom = f"player {readers[0]}" if len(readers) == 1 else "the players"
            turn = game.present().turn + 1
            texts.add(db, Written("word", turn, now, GM, "the GM", body.rstrip(), whom, readers))
    missed = f" No address is on record for {lacking}." if told != players else ""
    return f"{queued_for(game, len(told))}{missed}"


def say_in_report(game: Game, words: str, to: Sequence[int], now: datetime) -> str:
    words = _tidied(words)
    with game.writing("say"):
        refuse_if_over(game)
        players = [game.player(number) for number in dict.fromkeys(to)]
        from_gm(game, [player.id for player in players] or None, words, now)
        whom = listing(player.label for player in players) if players else "every player"
        return f"It will be printed for {whom} with turn {game.present().turn + 1}."


def _tidied(words: str) -> str:
    """Lines and paragraphs are kept."""
    words = "\n".join(clean(line).rstrip() for line in words.splitlines()).strip("\n")
    if not words:
        cure = worded("Give the text in quotes, or name a file of it.", page="Write your words.")
        raise LegendsError(f"There is nothing to say. {cure}")
    if len(words) > _LENGTH:
        raise LegendsError(f"The text has {len(words):,} characters. Shorten it to {_LENGTH:,}.")
    return words
