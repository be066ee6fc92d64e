"""What the GM must act on, which opens their report."""

from collections.abc import Iterator

from legends.common.prose import listing, several
from legends.engine.record import TurnRecord
from legends.present.blocks import News, NewsItem, Section

_NAMED = 12
_GONE = 2  # turns missed in a row
_STRUGGLING = 3  # refused lines, if they are also half of a player's


def attention_section(record: TurnRecord) -> Section:
    items = [*_books(record), *([] if record.world.winners else _players(record))]
    return Section("attention", "Needs your attention", [News(items, "Nothing.", urgent=True)])


def _books(record: TurnRecord) -> Iterator[NewsItem]:
    ledger = record.events.ledger
    signed = ((ledger.before, 1), (ledger.made, 1), (ledger.used, -1), (ledger.lost, -1))
    kinds = sorted({*ledger.after, *(kind for book, _ in signed for kind in book)})
    if off := [
        kind
        for kind in kinds
        if sum(sign * book.get(kind, 0) for book, sign in signed) != ledger.after.get(kind, 0)
    ]:
        words = f"The totals of {_some(off)} do not balance. Run legends verify before you send."
        yield NewsItem("Totals", words, elsewhere=True)


def _players(record: TurnRecord) -> Iterator[NewsItem]:
    world, outcomes = record.world, record.events.outcomes
    players = world.players.values()
    absent = [
        player for player in players if world.turn and player.missed and player.id not in outcomes
    ]
    if gone := [f"{p.label} for {several(p.missed, 'turn')}" for p in absent if p.missed >= _GONE]:
        words = f"Nothing has come from {_some(gone)}. Ask if they still play, or find a stand-in."
        yield NewsItem("Gone quiet", words, elsewhere=True)
    if late := [player.label for player in absent if player.missed < _GONE]:
        yield NewsItem("No orders", f"No orders came from {_some(late)}.", elsewhere=True)
    struggling = []
    for player in players:
        lines = outcomes.get(player.id, [])
        refused = sum(outcome.status == "refused" for outcome in lines)
        if refused >= max(_STRUGGLING, len(lines) / 2):
            struggling.append(f"{player.label}, {refused:,} of {len(lines):,}")
    if struggling:
        words = f"Half or more of the lines were refused for {_some(struggling)}. Offer help."
        yield NewsItem("Struggling", words, elsewhere=True)
    owners = {force.owner for force in world.forces.values()}
    if ruined := [player.label for player in players if player.id not in owners]:
        words = f"No force or town is left to {_some(ruined)}. Give a new start, or say farewell."
        yield NewsItem("No forces", words, elsewhere=True)


def _some(names: list[str]) -> str:
    more = [f"{len(names) - _NAMED:,} more"] if names[_NAMED:] else []
    return listing([*names[:_NAMED], *more])
