"""The club's part in running a turn: orders for the absent, and what the reports print."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from legends.autoplay.memory import Memory
from legends.autoplay.styles import CAREFUL, Style
from legends.common.prose import one_line
from legends.engine.club import Club, Post, StandingOrder
from legends.engine.lines.renaming import for_later_turns
from legends.engine.record import TurnRecord
from legends.language.scanner import read_order_file
from legends.language.sections import Line
from legends.records import GM, Written
from legends.service.club import presence
from legends.service.club.automation import automated
from legends.service.club.gm_inbox import leave_word
from legends.service.club.messages import as_printed
from legends.service.club.press import make_up
from legends.service.club.standing_orders import as_lines, carried_on, standing_orders
from legends.service.game import Game
from legends.service.notices.queue import Outbox
from legends.service.orders.submitting import Origin, submit
from legends.service.turns.recalling import keep, recall
from legends.store import holders, submissions
from legends.store.club import texts

# As the source of orders that no one sent.
STAND_IN, STANDING, AUTOMATED = "stand-in", "standing", "automated"
FAILED = "the autoplayer failed"  # as the name of the empty orders that are stored instead


@dataclass
class TurnInputs:
    """All that a turn takes from the club, read before it is played."""

    orders: dict[int, list[Line]]
    sources: dict[int, str]
    unstored: dict[int, Origin]  # orders for the absent, which are stored with the turn
    standing: dict[int, list[StandingOrder]]
    still_away: dict[int, str]  # after this turn, and until when
    ready: set[int]
    written: list[Written]
    memories: dict[int, Memory]

    @property
    def present(self) -> set[int]:
        """Those who count as having sent orders."""
        return self.orders.keys() | self.ready

    @property
    def failed(self) -> list[int]:
        return [player for player, origin in self.unstored.items() if origin.name == FAILED]


def gather_inputs(game: Game, handed_in: dict[int, list[Line]], now: datetime) -> TurnInputs:
    """The stored orders, with those `handed_in` over them and the absent filled in."""
    with game.reading() as db:
        players, standing, away = game.players(), standing_orders(game), presence.away(game, now)
        still_away = presence.away_in(game, game.present().turn + 2, now)
        stored = submissions.standing(db, game.present().turn + 1)
        orders = {n: each.lines for n, each in stored.items() if n in players} | handed_in
        sources = {n: each.source for n, each in stored.items() if n not in handed_in}
        ready, written = presence.ready(game), texts.unprinted(db)
        styles = automated(game)
        memories = recall(game, styles)
    unstored: dict[int, Origin] = {}
    for player in sorted({*away, *standing, *styles} - orders.keys()):
        if player in styles:
            filled = _autoplayed(game, player, styles[player], memories.get(player), AUTOMATED)
        elif player in away:
            filled = _autoplayed(game, player, CAREFUL, None, STAND_IN)
        else:
            filled = _as_they_stand(standing[player])
        orders[player], unstored[player] = filled
        sources[player] = unstored[player].source
    orders = dict(sorted(orders.items()))
    return TurnInputs(orders, sources, unstored, standing, still_away, ready, written, memories)


def club_of(game: Game, inputs: TurnInputs, record: TurnRecord) -> Club:
    posts: dict[int, Post] = defaultdict(Post)
    with game.reading() as db:
        successors = holders.successors(db)
    for written in inputs.written:
        if written.kind == "message":
            message = as_printed(game, written)
            for player in {message.writer, *written.recipients} - {GM}:
                if player not in successors or written.snapshot >= successors[player].since:
                    posts[player].messages.append(message)
    for player, lines in inputs.orders.items():
        before, source = inputs.standing.get(player, []), inputs.sources.get(player)
        standing, remarks = before, list[str]()
        if source not in (STAND_IN, AUTOMATED, "autoplay"):
            outcomes = record.events.outcomes.get(player, [])
            renamed, lapsed = for_later_turns(lines, outcomes, record.rules)
            standing, remarks = carried_on(before, renamed, outcomes)
            remarks += lapsed
        if player in inputs.failed:
            remarks = ["The autoplayer failed to stand in, so you gave no orders. The GM is told."]
        elif source == STAND_IN:
            remarks = [_stood_in(inputs.still_away.get(player), bool(record.world.winners))]
        elif source == STANDING:
            remarks.insert(0, "No orders came from you, so your standing orders were run.")
        if standing or remarks:
            posts[player].standing, posts[player].remarks = standing, remarks
    kept = {player: posts[player] for player in record.world.players if player in posts}
    return Club(kept, make_up(record, inputs.written))


def store_unstored(game: Game, inputs: TurnInputs, now: datetime) -> None:
    """They are kept like any others, so that `verify` replays them and an undo runs them again."""
    for player, origin in inputs.unstored.items():
        submit(game, origin, {player: inputs.orders[player]}, arrived=now, foresee=False)
    keep(game, inputs.memories)
    for player in inputs.failed:
        words = (
            f"I failed, so {game.player(player).label} gave no orders in turn "
            f"{game.present().turn + 1}. To give some, use `legends undo`, `submit` and `run`. "
            f"Please report this fault: {inputs.unstored[player].text.lstrip('# ')}"
        )
        leave_word(Outbox(game, now), "The autoplayer", words)


def _autoplayed(
    game: Game, player: int, style: Style, memory: Memory | None, source: str
) -> tuple[list[Line], Origin]:
    from legends.autoplay.writing import write_orders  # slow to import

    name, result = f"player-{player}.txt", game.result(player)
    try:
        text = write_orders(result, style, memory)
        return read_order_file(text, name).sections[0].lines, Origin(name, source, text)
    except Exception as error:  # a bug over one position must not hold everyone's turn
        return [], Origin(FAILED, source, f"# {one_line(repr(error))}\n")


def _as_they_stand(orders: list[StandingOrder]) -> tuple[list[Line], Origin]:
    text = "".join(f"{order.text}\n" for order in orders)
    return as_lines(orders), Origin("standing orders", STANDING, text)


def _stood_in(until: str | None, is_over: bool) -> str:
    words = "You were away, so the autoplayer gave your orders."
    if is_over:
        return words
    after = f"It does so whenever you send none, until {until}. AWAY 0 ends that sooner."
    ended = "Your absence has ended, so send orders for the next turn."
    return f"{words} {after if until else ended}"
