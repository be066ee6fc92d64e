"""Sorts a player's result into what needs attention and what happened: the matter of page one."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from heapq import nsmallest
from typing import NamedTuple, get_args

from legends.common.prose import listing, several, shorten
from legends.engine.events import March, Notice, NoticeKind, Outcome, Status
from legends.engine.record import Result
from legends.reports.muster import Muster, kind_words
from legends.world.force import Force
from legends.world.places import at
from legends.world.stacks import Stacks, add_all
from legends.world.world import NOBODY

_THREATS, _DEEDS = 4, 6  # the most lines on page one for rivals' forces and for lesser orders

# The weightiest first.
_NOTICES: dict[NoticeKind, str] = {
    "missed": "Missed turn",
    "battle": "Battle",
    "ceded": "Handed over",
    "gift": "Received",
    "guest": "Guest",
    "spell": "Magic",
    "disbanded": "Disbanded",
    "journey": "Journey",
    "yield": "Towns",
}


class Item(NamedTuple):
    label: str
    words: str
    order: str = ""  # the line that it answers
    elsewhere: bool = False  # a later section tells it too


class Briefing:
    def __init__(self, result: Result) -> None:
        self.result = result
        self.world = world = result.world
        self.player = world.players[result.player]
        own = (force for force in world.forces.values() if force.owner == result.player)
        self.musters = [Muster(force, result.rules) for force in own]
        self.others = [force for force in world.forces.values() if force.owner != result.player]

    @property
    def title(self) -> str:
        faction = self.world.factions.get(self.player.faction or 0)
        return self.player.label + (f" of {faction.name}" if faction else "")

    @property
    def marches(self) -> list[March]:
        events: list[Outcome | Notice] = [*self.result.outcomes, *self.result.notices]
        return [event.march for event in events if event.march]

    @property
    def hosts(self) -> list[Force]:
        """Others' forces that hold characters of this player's."""
        return [force for force in self.others if force.characters]

    @property
    def ending(self) -> str | None:
        world = self.world
        if not world.winners:
            return None
        winners = listing(map(world.side_name, world.winners))
        told = (notice.message for notice in self.result.notices if notice.kind == "end")
        words = next(told, f"The game is over. It is won by {winners}.")
        yours = " The victory is yours!" if self.player.side in world.winners else ""
        return f"{words}{yours} This last report opens the whole map."

    @property
    def next_orders(self) -> str | None:
        imprint = self.result.imprint
        if self.world.winners or not (imprint.deadline or imprint.orders_to):
            return None
        due = f" are due by {imprint.deadline}" if imprint.deadline else ""
        where = f"{' and' if due else ''} go to {imprint.orders_to}" if imprint.orders_to else ""
        return f"Orders for turn {self.world.turn + 1}{due}{where}"

    @property
    def tally(self) -> str:
        if not self.result.outcomes:
            return "no orders"
        return f"{several(len(self.result.outcomes), 'order')}: {tally(self.result.outcomes)}"

    @cached_property
    def attention(self) -> list[Item]:
        outcomes = self.result.outcomes
        items = [self._told(notice) for notice in self._notices if notice.urgent]
        for status, label in (("refused", "Refused"), ("partial", "Cut short")):
            items += [
                _answer(label, each.message, each) for each in outcomes if each.status == status
            ]
        items += [
            _answer("Warning", words, each) for each in outcomes for words in each.open_warnings
        ]
        for muster in [] if self.world.winners else self.musters:
            if why := muster.hindrance:
                words = f"{muster.force.label} at {at(muster.force.place)}: {why}."
                items.append(Item("Cannot move", words, elsewhere=True))
        return items

    @cached_property
    def news(self) -> list[Item]:
        calm = [notice for notice in self._notices if not notice.urgent]
        items = [self._told(notice) for notice in calm if notice.kind not in ("journey", "yield")]
        items += self._yields([notice for notice in calm if notice.kind == "yield"])
        items += self._peace()
        items += self._absent_allies()
        items += self._rivals()
        ran = [outcome for outcome in self.result.outcomes if outcome.status == "done"]
        items += [Item("New", each.message, elsewhere=True) for each in ran if each.made]
        items += [self._told(notice) for notice in calm if notice.kind == "journey"]
        items += [Item("March", each.message, elsewhere=True) for each in ran if each.march]
        deeds = [each.message for each in ran if not (each.made or each.march) and each.message]
        if len(deeds) > _DEEDS:
            deeds[_DEEDS - 1 :] = [f"{len(deeds) - _DEEDS + 1:,} more orders: see Your orders."]
        return items + [Item("Done", deed, elsewhere=True) for deed in deeds]

    @cached_property
    def _notices(self) -> list[Notice]:
        kinds = list(_NOTICES)
        notices = (notice for notice in self.result.notices if notice.kind != "end")
        return sorted(notices, key=lambda notice: kinds.index(notice.kind))

    def _told(self, notice: Notice) -> Item:
        return Item(_NOTICES[notice.kind], notice.message, elsewhere=notice.march is not None)

    def _yields(self, notices: list[Notice]) -> Iterator[Item]:
        """Each town's own yield stands with the town."""
        if len(notices) == 1:
            yield self._told(notices[0])
        elif notices:
            goods: Stacks = {}
            for notice in notices:
                add_all(goods, notice.items)
            words = listing(f"{count:,} {kind}" for kind, count in sorted(goods.items()))
            born = sum(sum(notice.population.values()) for notice in notices)
            grew = f", and grew by {several(born, 'person', 'people')}" if born else ""
            yield Item("Towns", f"Your towns yielded {words}{grew}.")

    def _peace(self) -> Iterator[Item]:
        turn, last = self.world.turn, self.result.rules.campaign.peace_turns
        if turn < last:
            yield Item("Peace", f"No one may attack until turn {last + 1}.")
        elif turn and turn == last:
            yield Item("Peace", f"The peace is over: in turn {last + 1} anyone may attack.")

    def _absent_allies(self) -> Iterator[Item]:
        me = self.player
        absent = [
            f"{ally.label} has missed {several(ally.missed, 'turn')}"
            for ally in self.world.players.values()
            if ally.missed and ally.side == me.side and ally.id != me.id
        ]
        if absent:
            more = [f"{len(absent) - 3:,} more sent no orders"] if absent[3:] else []
            yield Item("Allies", f"{listing([*absent[:3], *more])}.", elsewhere=True)

    def _rivals(self) -> Iterator[Item]:
        """The greatest threats: those nearest to the player's own, then the largest."""
        world, sizes = self.world, self.result.rules.sight.sizes
        forces = sorted((m.force for m in self.musters), key=lambda each: each.kind == "location")
        own = {force.place: force for force in forces}  # a town before any force in it
        threats = []
        for force in self.others:
            idle = force.kind == "location" or force.owner == NOBODY
            if not (idle or world.friends(force.owner, self.player.id)):
                near = (own[place] for place in world.map.around(force.place) if place in own)
                prey = own.get(force.place) or next(near, None)
                nearness = 0 if prey is None else 1 + (prey.place == force.place)
                threats.append((-nearness, -sizes.get(force.size or "", 0), force.id, force, prey))
        for nearness, _, _, force, prey in nsmallest(_THREATS, threats):
            what = f"a {force.size} {kind_words(force)} of {world.owner_label(force.owner)}"
            by = (
                f", {'in the same province as' if nearness == -2 else 'next to'} {prey.label}"
                if prey
                else ""
            )
            yield Item(
                "Sighted", f"{force.label}, {what}, at {at(force.place)}{by}.", elsewhere=True
            )
        if more := len(threats[_THREATS:]):
            words = f"{several(more, 'more force')} of your rivals: see Forces in sight."
            yield Item("Sighted", words, elsewhere=True)


def tally(outcomes: list[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    statuses = get_args(Status)
    return ", ".join(f"{counts[status]:,} {status}" for status in statuses if counts[status])


def labels(items: list[Item]) -> str:
    """What a list holds, where there is no room for the list: "refused 2, warning 1"."""
    counts = Counter(item.label.lower() for item in items)
    return ", ".join(f"{label} {count:,}" for label, count in counts.items())


def _answer(label: str, words: str, outcome: Outcome) -> Item:
    return Item(label, words, f"line {outcome.line}: {shorten(outcome.text, 90)}", elsewhere=True)
