"""Lines for page one that are gathered from a whole result, and answer no one order or notice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from legends.common.prose import goods, listing, several, shorten
from legends.engine.events import Notice
from legends.engine.facts.forces import ForceDisbanded
from legends.engine.facts.story import TaleTold
from legends.engine.record import Result
from legends.present.blocks import NewsItem, Passage, Phrase, Row
from legends.present.crowds import first_few, sorted_total
from legends.present.forces import kind_words
from legends.world.character import label
from legends.world.force import Force
from legends.world.places import at
from legends.world.world import NOBODY

_URGENT, _THREATS = 6, 4  # rivals' forces named: beside towns, and others
_ANSWERS, _LINES = 4, 20  # refusals or the like that are quoted, and then that are named
_MARCH = 3  # provinces; an army so near a town may be making for it


def news_row(item: NewsItem, *, urgent: bool = False) -> Row:
    order: list[Passage] = [Phrase(item.order, "quoted")] if item.order else []
    return Phrase(item.label, "alarm" if urgent else "title"), [*order, item.words]


def abridged(items: Iterable[NewsItem]) -> Iterator[NewsItem]:
    """Your orders has every answer again, so a long run of one kind only names its later lines."""
    for (title, are_answers), run in groupby(items, lambda item: (item.label, bool(item.order))):
        alike = list(run)
        if not are_answers or len(alike) <= _ANSWERS + 1:
            yield from alike
            continue
        yield from alike[:_ANSWERS]
        rest = [item.order.removeprefix("line ").partition(":")[0] for item in alike[_ANSWERS:]]
        words = f"And {len(rest):,} more, under Your orders: lines {first_few(rest, _LINES)}."
        yield NewsItem(title, words, elsewhere=True)


def labels(items: Iterable[NewsItem]) -> str:
    """What a list holds, where there is no room for the list: "refused 2, warning 1"."""
    counts = Counter(item.label.lower() for item in items)
    return ", ".join(f"{title} {count:,}" for title, count in counts.items())


def yields(notices: list[Notice]) -> Iterator[NewsItem]:
    """Each town's own yield stands with the town."""
    if len(notices) == 1:
        yield NewsItem("Towns", notices[0].message)
    elif notices:
        crop = sorted_total(notice.items for notice in notices)
        deeds = [f"yielded {goods(crop)}"] if crop else []
        born = sum(sum(notice.population.values()) for notice in notices)
        deeds += [f"grew by {several(born, 'person', 'people')}"] if born else []
        yield NewsItem("Towns", f"Your towns {', and '.join(deeds)}.")


def disbanded(notices: list[Notice]) -> Iterator[NewsItem]:
    facts = [each.fact for each in notices if isinstance(each.fact, ForceDisbanded)]
    if facts[1:]:
        forces = listing([f"{each.force} at {at(each.place)}" for each in facts])
        yield NewsItem("Disbanded", f"{forces} held nothing, and were disbanded.")
        notices = [each for each in notices if not isinstance(each.fact, ForceDisbanded)]
    yield from (NewsItem("Disbanded", each.message) for each in notices)


def captures(result: Result, title: str, *, won: bool) -> Iterator[NewsItem]:
    """The towns that the player's side took, or lost, in the battles that it fought."""
    towns = [
        f"{label(sequel.name, sequel.force)} at {at(battle.place)}"
        for battle in result.battles
        if (side := battle.side_of(result.player))
        for sequel in battle.sequels
        if sequel.kind == "captured"
        and (sequel.owner in side.players if won else sequel.side == side.number)
    ]
    if towns:
        words = f"Your side {'took' if won else 'lost'} {listing(towns)}."
        yield NewsItem(title, words, elsewhere=True)


def tales(result: Result) -> Iterator[NewsItem]:
    told = [notice.fact for notice in result.notices if isinstance(notice.fact, TaleTold)]
    if told:
        titles = "; ".join(tale.title or shorten(tale.words(), 60) for tale in told)
        yield NewsItem("Story", f"See The story: {shorten(titles, 300)}", elsewhere=True)


def peace(result: Result) -> Iterator[NewsItem]:
    turn, last = result.world.turn, result.rules.campaign.peace_turns
    but = " anything but monsters" if result.world.players[result.player].rumours else ""
    if turn < last:
        yield NewsItem("Peace", f"No one may attack{but} until turn {last + 1}.")
    elif turn and turn == last:
        yield NewsItem("Peace", f"The peace is over: in turn {last + 1} anyone may attack.")


def absent_allies(result: Result) -> Iterator[NewsItem]:
    me = result.world.players[result.player]
    absent = [
        f"{ally.label} has missed {several(ally.missed, 'turn')}"
        for ally in result.world.players.values()
        if ally.missed and result.world.allied(ally.id, me.id) and ally.id != me.id
    ]
    if absent:
        more = [f"{len(absent) - 3:,} more sent no orders"] if absent[3:] else []
        yield NewsItem("Allies", f"{listing([*absent[:3], *more])}.", elsewhere=True)


class _Threat(NamedTuple):
    weight: int  # 3 for more than scouts beside a town, down to 0 for those near nothing
    force: Force
    prey: Force | None


def _ranked_threats(result: Result) -> list[_Threat]:
    """By what each could cost: a town before an army, and either before scouts."""
    world, sizes = result.world, result.rules.sight.sizes
    mine = (force for force in world.forces.values() if force.owner == result.player)
    own = {force.place: force for force in sorted(mine, key=_worth)}  # the dearest in each
    towns = (place for place, force in own.items() if force.is_town)
    approaches = {near for place in towns for near in world.map.around(place, _MARCH)}
    owners = {force.owner for force in world.forces.values()} - {NOBODY}
    foes = {owner for owner in owners if not world.at_peace(owner, result.player)}
    band = min(sorted(sizes.values())[1:], default=0)  # fewer heads are only scouts
    found = []
    for force in world.forces.values():
        if force.owner in foes and not force.is_town:
            near = filter(None, map(own.get, (force.place, *world.map.around(force.place))))
            prey = max(near, key=_worth, default=None)
            weight = int(prey is not None)
            if sizes.get(force.size or "", 0) >= band:
                if prey and prey.is_town:
                    weight = 3
                elif force.place in approaches or (prey and prey.heads >= band):
                    weight = 2
            found.append(_Threat(weight, force, prey))

    def rank(threat: _Threat) -> tuple[int, int, bool, int]:
        weight, force, _ = threat
        return -weight, -sizes.get(force.size or "", 0), force.place not in own, force.id

    return sorted(found, key=rank)


def _worth(force: Force) -> tuple[bool, int]:
    return force.is_town, force.heads


def threats(result: Result) -> tuple[list[NewsItem], list[NewsItem]]:
    """Armies that could attack a town next turn, and then the other rivals that matter most."""
    world, ranked = result.world, _ranked_threats(result)

    def told(title: str, threat: _Threat) -> NewsItem:
        _, force, prey = threat
        words = f"{force.label}, a {force.size} {kind_words(force)} of "
        words += f"{world.owner_label(force.owner)}, at {at(force.place)}"
        if prey:
            by = "in the same province as" if prey.place == force.place else "next to"
            words += f", {by} {prey.label}"
        return NewsItem(title, f"{words}.", elsewhere=True)

    at_war = not world.winners and world.turn >= result.rules.campaign.peace_turns
    urgent = [told("Threat", each) for each in ranked[:_URGENT] if at_war and each.weight == 3]
    rest = ranked[len(urgent) :]
    sighted = [told("Sighted", each) for each in rest[:_THREATS]]
    if more := len(rest[_THREATS:]):
        words = f"{several(more, 'more force')} of your rivals: see Forces in sight."
        sighted.append(NewsItem("Sighted", words, elsewhere=True))
    return urgent, sighted
