"""A player's result, sorted once for every section: forces, map, what is urgent, and news."""

import re
from collections import Counter
from functools import cached_property

from legends.common.prose import listing, several, shorten
from legends.engine.events import March, Notice, Outcome, Status, marches_in
from legends.engine.facts.battles import BattleReported
from legends.engine.record import Result
from legends.present import crowds, news
from legends.present.blocks import NewsItem
from legends.present.forces import ForceSummary
from legends.present.map.scene import Scene
from legends.world.force import Force
from legends.world.places import at
from legends.world.rules.rule_set import in_own_words

_BATTLES = 2  # told first; any more wait until shorter news has had its turn
_DEEDS = 6  # the most lines for lesser orders
_OF_TOWNS = ("revolt", "siege", "unrest")  # nothing costs more than a town
_OF_ARMIES = ("battle", "desertion", "shortage", "monsters", "plunder", "food")
_ENDS: dict[Status, str] = {"done": "done", "partial": "cut short", "refused": "refused"}

# Titles by kind of notice, the weightiest first. Any other kind is titled by its name.
_NOTICES: dict[str, str] = {
    "umpire": "From the GM",
    "story": "Story",
    "missed": "Missed turn",
    "battle": "Battle",
    "plunder": "Plunder",
    "spying": "Spying",
    "ceded": "Handed over",
    "gift": "Received",
    "guest": "Guest",
    "spell": "Magic",
    "disbanded": "Disbanded",
    "route": "Trade route",
    "journey": "Journey",
    "yield": "Towns",
    "supply": "Supply",  # told in its own section
}


class Briefing:
    def __init__(self, result: Result, *, can_fold: bool = False) -> None:
        """A medium that `can_fold` what is long is given every battle and every explanation."""
        self.can_fold = can_fold
        self.result, self.rules = result, result.rules
        self.world = world = result.world
        self.player = world.players[result.player]
        self.own = [force for force in world.forces.values() if force.owner == result.player]
        self.others = [force for force in world.forces.values() if force.owner != result.player]

    @cached_property
    @in_own_words
    def forces(self) -> list[ForceSummary]:
        return [ForceSummary(force, self.rules) for force in self.own]

    @cached_property
    def ceded(self) -> set[int | None]:
        """The forces that were ceded to the player in this turn."""
        return {notice.force for notice in self.result.notices if notice.kind == "ceded"}

    @cached_property
    def uncarded(self) -> set[int]:
        """Own forces that are summed, where the rest have a card each."""
        return crowds.uncarded(self.own, self.ceded, lambda: self.in_use)

    @cached_property
    def described(self) -> set[int]:
        """Own characters that have a row each."""
        forces = [force for force in (*self.own, *self.hosts) if force.id not in self.uncarded]
        return crowds.described(forces, self.player.id, lambda: self.in_use)

    @cached_property
    def in_use(self) -> set[int]:
        """The ids that the player's lines name or made, and those of forces on the march."""
        outcomes = self.result.outcomes
        named = re.findall(r"\b[0-9]{1,12}\b", " ".join([each.text for each in outcomes]))
        return {*map(int, named), *(each.made for each in outcomes if each.made), *self.march_of}

    @cached_property
    def carded(self) -> list[ForceSummary]:
        return [summary for summary in self.forces if summary.force.id not in self.uncarded]

    @property
    def title(self) -> str:
        faction = self.world.factions.get(self.player.faction or 0)
        return self.player.label + (f" of {faction.name}" if faction else "")

    @property
    def marches(self) -> list[March]:
        return marches_in([*self.result.outcomes, *self.result.notices])

    @cached_property
    def march_of(self) -> dict[int, March]:
        return {march.force: march for march in self.marches}

    @cached_property
    def notices_of(self) -> dict[int | None, list[Notice]]:
        """By the force that each is about."""
        notices: dict[int | None, list[Notice]] = {}
        for notice in self.result.notices:
            notices.setdefault(notice.force, []).append(notice)
        return notices

    @cached_property
    def scene(self) -> Scene:
        battles = (battle.place for battle in self.result.battles)
        return Scene(self.world, self.result.rules, self.marches, battles, self.result.notices)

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
        header = self.result.header
        if self.world.winners or not (header.deadline or header.orders_to):
            return None
        due = f" are due by {header.deadline}" if header.deadline else ""
        where = f"{' and' if due else ''} go to {header.orders_to}" if header.orders_to else ""
        return f"Orders for turn {self.world.turn + 1}{due}{where}"

    @property
    def tally(self) -> str:
        if not self.result.outcomes:
            return "no orders"
        return f"{several(len(self.result.outcomes), 'order')}: {tally(self.result.outcomes)}"

    @cached_property
    def attention(self) -> list[NewsItem]:
        outcomes = self.result.outcomes
        urgent = [notice for notice in self._notices if notice.urgent]
        defeats = [notice for notice in urgent if notice.kind == "battle"][_BATTLES:]
        items = list(news.captures(self.result, "Lost", won=False))
        urgent = [notice for notice in urgent if notice not in defeats]
        items += [self._told(each) for kind in _OF_TOWNS for each in urgent if each.kind == kind]
        items += self._threats[0]
        items += [self._told(each) for kind in _OF_ARMIES for each in urgent if each.kind == kind]
        items += [self._told(each) for each in urgent if each.kind not in _OF_TOWNS + _OF_ARMIES]
        for status, label in (("refused", "Refused"), ("partial", "Cut short")):
            items += [
                _answer(label, each.message, each) for each in outcomes if each.status == status
            ]
        items += [
            _answer("Warning", words, each) for each in outcomes for words in each.open_warnings
        ]
        for summary in [] if self.world.winners else self.carded:
            if (why := summary.hindrance) and not _is_only_the_dead(summary.force):
                words = f"{summary.force.label} at {at(summary.force.place)}: {why}."
                items.append(NewsItem("Cannot move", words, elsewhere=True))
        return items + list(map(self._told, defeats))

    @cached_property
    def news(self) -> list[NewsItem]:
        calm = [notice for notice in self._notices if not notice.urgent]

        def told(*kinds: str) -> list[NewsItem]:
            return [self._told(notice) for notice in calm if notice.kind in kinds]

        battles = told("battle")
        items = [*told("umpire"), *news.tales(self.result)]
        items += [*news.captures(self.result, "Taken", won=True), *battles[:_BATTLES]]
        items += told("plunder", "spying", "missed", "ceded", "gift", "guest", "spell")
        items += [self._told(notice) for notice in calm if notice.kind not in _NOTICES]
        items += news.yields([notice for notice in calm if notice.kind == "yield"])
        items += news.peace(self.result)
        items += news.absent_allies(self.result)
        items += [*self._threats[1], *battles[_BATTLES:]]
        ran = [outcome for outcome in self.result.outcomes if outcome.status == "done"]
        items += [NewsItem("New", each.message, elsewhere=True) for each in ran if each.made]
        items += told("route", "journey")
        items += [NewsItem("March", each.message, elsewhere=True) for each in ran if each.march]
        items += news.disbanded([notice for notice in calm if notice.kind == "disbanded"])
        deeds = [each.message for each in ran if not (each.made or each.march) and each.message]
        if len(deeds) > _DEEDS:
            deeds[_DEEDS - 1 :] = [f"{len(deeds) - _DEEDS + 1:,} more orders: see Your orders."]
        return items + [NewsItem("Done", deed, elsewhere=True) for deed in deeds]

    @cached_property
    def _threats(self) -> tuple[list[NewsItem], list[NewsItem]]:
        return news.threats(self.result)

    @cached_property
    def _notices(self) -> list[Notice]:
        ranks = {kind: rank for rank, kind in enumerate(_NOTICES)}
        unsaid = ("end", "missed", "food") if self.world.winners else ("end",)
        told = (notice for notice in self.result.notices if notice.kind not in unsaid)
        notices = crowds.summed(told, self.uncarded)
        return sorted(notices, key=lambda each: (ranks.get(each.kind, len(ranks)), -_lost(each)))

    def _told(self, notice: Notice) -> NewsItem:
        title = _NOTICES.get(notice.kind) or notice.kind.replace("-", " ").capitalize()
        return NewsItem(title, notice.message, elsewhere=notice.march is not None)


def _is_only_the_dead(force: Force) -> bool:
    """Its card says so, and the battle told of it."""
    ships = (slot.ships for slot in force.slots.values())
    return bool(force.characters) and not (force.heads or force.items or any(ships))


def _lost(notice: Notice) -> int:
    """The heads that a battle cost the player."""
    fact = notice.fact
    return sum(fact.soldiers.values()) + len(fact.fallen) if isinstance(fact, BattleReported) else 0


def tally(outcomes: list[Outcome]) -> str:
    counts = Counter(outcome.status for outcome in outcomes)
    return ", ".join(f"{counts[end]:,} {words}" for end, words in _ENDS.items() if counts[end])


def _answer(label: str, words: str, outcome: Outcome) -> NewsItem:
    return NewsItem(
        label, words, f"line {outcome.line}: {shorten(outcome.text, 90)}", elsewhere=True
    )
