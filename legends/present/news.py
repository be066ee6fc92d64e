"""Lines for page one that are gathered from a whole result, and answer no one order or notice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nsmallest

from legends.common.prose import goods, listing, several, shorten
from legends.engine.events import Notice
from legends.engine.facts.story import TaleTold
from legends.engine.record import Result
from legends.present.blocks import NewsItem, Passage, Phrase, Row
from legends.present.crowds import sorted_total
from legends.present.forces import kind_words
from legends.world.character import label
from legends.world.places import at
from legends.world.world import NOBODY

_THREATS = 4  # rivals' forces named


def news_row(item: NewsItem, *, urgent: bool = False) -> Row:
    order: list[Passage] = [Phrase(item.order, "quoted")] if item.order else []
    return Phrase(item.label, "alarm" if urgent else "title"), [*order, item.words]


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


def threats(result: Result) -> Iterator[NewsItem]:
    """The greatest threats: those nearest to the player's own, then the largest."""
    world, sizes = result.world, result.rules.sight.sizes
    mine = (force for force in world.forces.values() if force.owner == result.player)
    forces = sorted(mine, key=lambda each: each.is_town)
    own = {force.place: force for force in forces}  # a town before any force in it
    owners = {force.owner for force in world.forces.values()} - {NOBODY}
    foes = {owner for owner in owners if not world.at_peace(owner, result.player)}
    rivals = []
    for force in world.forces.values():
        if force.owner in foes and not force.is_town:
            near = filter(None, map(own.get, world.map.around(force.place)))
            prey = own.get(force.place) or next(near, None)
            nearness = 0 if prey is None else 1 + (prey.place == force.place)
            rivals.append((-nearness, -sizes.get(force.size or "", 0), force.id, force, prey))
    for nearness, _, _, force, prey in nsmallest(_THREATS, rivals):
        what = f"a {force.size} {kind_words(force)} of {world.owner_label(force.owner)}"
        by = (
            f", {'in the same province as' if nearness == -2 else 'next to'} {prey.label}"
            if prey
            else ""
        )
        yield NewsItem(
            "Sighted", f"{force.label}, {what}, at {at(force.place)}{by}.", elsewhere=True
        )
    if more := len(rivals[_THREATS:]):
        words = f"{several(more, 'more force')} of your rivals: see Forces in sight."
        yield NewsItem("Sighted", words, elsewhere=True)
