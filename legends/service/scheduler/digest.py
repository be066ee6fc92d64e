"""The GM's one notice after each turn: what happened, and the command for all that wants doing."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from legends.common.prose import listing, several
from legends.records import Submission
from legends.service.delivery.status import mail_status
from legends.service.game import Game
from legends.service.notices.channels import Audience
from legends.service.notices.notice import Notice, paragraphs
from legends.service.notices.of_turns import turn_name
from legends.service.notices.queue import Outbox
from legends.store import snapshots, submissions
from legends.world.world import Player

_STOOD_IN = {"standing": "standing orders ran", "stand-in": "away, with a stand-in"}
_STOOD_IN |= {"autoplay": "the autoplayer stood in"}


class Digest(Notice):
    kind, heading = "digest", "{game}, {turn}: the GM's digest"
    turn: str
    now: datetime

    def body(self, game: Game) -> str:
        return _digest(game, self.now)


def queue_digest(outbox: Outbox) -> bool:
    """Whether one was due. Call it once the reports have been tried, so that it tells of them."""
    with outbox.game.writing("mail send"):
        *past, last = outbox.game.turns()
        if not past or outbox.game.is_paused():
            return False
        notice, once = (
            Digest(turn_name(last.turn, last.revision), outbox.now),
            f"digest/{last.snapshot}",
        )
        return outbox.tell(Audience.GM, notice, snapshot=last.snapshot, once=once)


def _digest(game: Game, now: datetime) -> str:
    """Of the last turn. Its commands name the game's folder, so that they can be pasted."""
    with game.reading() as db:
        last, present = game.turn(), game.present()
        players = snapshots.load_players(db, last.snapshot)
        used, misses = submissions.used_in(db, last.snapshot), _misses(game)
        out, winners = game.players_out(), game.winners()
        sent = {n: each for n, each in used.items() if each.source not in _STOOD_IN}
    senders = [
        f"  {players[n].label}: {several(len(each.lines), 'line')} ({each.source})"
        for n, each in sent.items()
    ]
    missing = [
        line
        for n, player in players.items()
        if n not in sent and n not in out
        for line in _missed(player, misses[n], used.get(n))
    ]
    read = f"To read a player's orders: `legends orders GAME N --turn {last.turn}`"
    words = paragraphs(
        f"Turn {last.turn} of {present.name} has been run. {len(sent)} of "
        f"{several(len(players.keys() - (out - sent.keys())), 'player')} sent orders.",
        f"The game is won by {listing(winners)}." if winners else "",
        "\n".join(["Missed:", *missing]) if missing else "No one missed it.",
        "\n".join(mail_status(game, now)),
        "\n".join(["Sent orders:", *senders, read]) if senders else "",
        f"Your own report is {game.reports_folder(last.turn).resolve() / 'gm.pdf'}",
    )
    folder = shlex.quote(str(game.folder.resolve()))
    return re.sub(r"(legends(?: [a-z]+){1,2}) GAME\b", lambda found: f"{found[1]} {folder}", words)


def _misses(game: Game) -> dict[int, list[bool]]:
    """By player, whether they missed each turn that they have been in."""
    misses: dict[int, list[bool]] = defaultdict(list)
    with game.reading() as db:
        for turn in game.turns()[1:]:
            sources = submissions.sources(db, turn.snapshot)
            for n in snapshots.load_players(db, turn.snapshot):
                misses[n].append(n not in sources or sources[n] in _STOOD_IN)
    return misses


def _missed(player: Player, misses: list[bool], instead: Submission | None) -> Iterator[str]:
    running = [*reversed(misses), False].index(False)
    often = f"{several(running, 'turn')} running, and {sum(misses)} of {len(misses)} in all"
    yield f"  {player.label}: {often}" + (f"; {_STOOD_IN[instead.source]}." if instead else ".")
    if instead and instead.source == "stand-in":
        return
    yield f'    To ask: `legends say GAME "Are you still playing?" --player {player.id}`'
    if running > 1:
        yield f"    For a stand-in: `legends player away GAME {player.id} 3`"
        replacing = f"legends player replace GAME {player.id} --name NAME --email ADDRESS"
        yield f"    To hand over: `{replacing}`"
