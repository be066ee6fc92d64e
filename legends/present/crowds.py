"""Sums what is alike, so that nothing another player does adds more than a few pages."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from legends.common.prose import folk, goods, listing, several
from legends.engine.events import Notice
from legends.engine.facts.dealings import GiftReceived
from legends.present.blocks import Block, Column, Paragraph, Row, Table
from legends.world.character import Character
from legends.world.force import Force
from legends.world.places import Place, at
from legends.world.stacks import Stacks, total_of

# So many of each are told singly, for each other player.
GIFTS, NOTICES, SIGHTED, CHARACTERS = 60, 10, 40, 10
CARDS, PLACES, IDS = 15, 20, 8
IDLE, TOWNS, OWN_CHARACTERS = 45, 60, 80  # of those that no order of the turn names
_FEW_HEADS = 10
_DONE_BY_OTHERS = frozenset(("gift", "guest", "spell", "ceded", "disbanded", "allies"))
_DOERS = ("giver", "caster", "owner", "ally")  # the fields that name who did it
WHOLE = "Your result file has each one."


def summed(notices: Iterable[Notice], uncarded: Collection[int]) -> Iterator[Notice]:
    groups: dict[tuple[str, str], list[Notice]] = defaultdict(list)
    for notice in notices:
        if notice.kind in _DONE_BY_OTHERS or (notice.force in uncarded and notice.kind != "yield"):
            doer = next(filter(None, (getattr(notice.fact, name, None) for name in _DOERS)), "")
            groups[notice.kind, str(doer)].append(notice)
        else:
            yield notice
    for (kind, doer), group in groups.items():
        alike, most = list(_alike(group)), GIFTS if kind == "gift" else NOTICES
        if len(alike) <= most + 1:
            yield from alike
        else:
            yield from [*alike[:most], _rest(alike[most:], doer)]


def _alike(notices: list[Notice]) -> Iterator[Notice]:
    piles: dict[object, list[Notice]] = defaultdict(list)
    for notice in notices:
        if isinstance(gift := notice.fact, GiftReceived):
            piles[gift.force.id, gift.place, gift.when, bool(gift.items)].append(notice)
        else:
            piles[notice.message].append(notice)
    for first, *more in piles.values():
        items, people = _arrived([first, *more])
        if not more:
            yield first
        elif isinstance(first.fact, GiftReceived):
            whole = Notice.of(replace(first.fact, items=items, population=people), None)
            yield replace(whole, message=f"{whole.message} It came in {len(more) + 1:,} gifts.")
        else:
            message = f"{first.message} ({len(more) + 1:,} times)"
            yield replace(first, message=message, items=items, population=people)


def _rest(notices: list[Notice], doer: str) -> Notice:
    items, people = _arrived(notices)
    brought = [goods(items)] * bool(items) + [f"{folk(people)} population"] * bool(people)
    words = f"And {len(notices):,} more of this kind{f', from {doer}' if doer else ''}"
    words += f", which brought {listing(brought)} in all" if brought else ""
    return Notice(notices[0].kind, f"{words}. {WHOLE}", any(each.urgent for each in notices))


def _arrived(notices: list[Notice]) -> tuple[Stacks, Stacks]:
    return sorted_total(n.items for n in notices), sorted_total(n.population for n in notices)


def sorted_total(many: Iterable[Stacks]) -> Stacks:
    return dict(sorted(total_of(many).items()))


def uncarded(
    own: Sequence[Force], ceded: Collection[int | None], in_use: Callable[[], Collection[int]]
) -> set[int]:
    """The smallest of a flood of forces: just ceded, tiny and led by no one, or merely idle."""
    if len(own) <= IDLE and sum(f.id in ceded or not f.characters for f in own) <= CARDS:
        return set()
    used = in_use()
    ranked = sorted(own, key=lambda force: (not force.is_town, -force.heads, force.id))
    idle = [force for force in ranked if not force.is_town and force.id not in used]
    tiny = {force.id for force in idle if not force.characters and force.heads <= _FEW_HEADS}
    crowd = [force.id for force in ranked if force.id in ceded or force.id in tiny]
    summed = set(crowd[CARDS:])
    towns = [force for force in ranked if force.is_town and force.id not in used]
    for forces, most in (idle, IDLE), (towns, TOWNS):
        summed.update([force.id for force in forces if force.id not in summed][most:])
    return summed


def described(forces: list[Force], player: int, in_use: Callable[[], Collection[int]]) -> set[int]:
    """The player's characters with a row each: those in use, then each force's foremost."""
    all_own = {c.id for force in forces for c in force.characters.values() if c.owner == player}
    if len(all_own) <= OWN_CHARACTERS:
        return all_own
    ranked = []
    for force in forces:
        own = [each for each in force.characters.values() if each.owner == player]
        own.sort(key=lambda each: (-each.slot, -each.level, each.id))
        ranked += [(place, each.id) for place, each in enumerate(own)]
    used = in_use()
    idle = [number for _, number in sorted(ranked) if number not in used]
    return all_own - set(idle[OWN_CHARACTERS:])


def by_place(forces: Iterable[Force]) -> Iterator[tuple[str, list[Force]]]:
    """The fullest provinces, and then the rest together."""
    places: dict[Place, list[Force]] = defaultdict(list)
    for force in forces:
        places[force.place].append(force)
    fullest = sorted(places, key=lambda place: (-len(places[place]), place))
    yield from ((at(place), places[place]) for place in sorted(fullest[:PLACES]))
    if rest := [force for place in fullest[PLACES:] for force in places[place]]:
        yield "other", rest


def ids(things: Sequence[Force | Character]) -> str:
    return first_few([str(each.id) for each in things], IDS)


def first_few(names: Sequence[str], most: int) -> str:
    return listing([*names[:most], f"{len(names) - most:,} more"] if names[most:] else names)


def _goods(forces: Iterable[Force]) -> str:
    return goods(sorted_total(force.items for force in forces))


def own_crowd(forces: Sequence[Force]) -> Iterator[Block]:
    columns = [Column("At", 9), Column("Ids", 38), Column("Heads", 9, "right"), Column("Hold", 48)]
    rows: list[Row] = [
        (place, ids(some), f"{sum(f.heads for f in some):,}", _goods(some))
        for place, some in by_place(forces)
    ]
    if rows:
        yield Paragraph(f"{several(len(forces), 'more force')}, summed. {WHOLE}", "minor")
        yield Table(columns, rows)


def characters_shown(
    force: Force, player: int, own: Collection[int]
) -> tuple[list[Character], dict[int, list[Character]]]:
    """Those with a row each, and the rest by their owner."""
    shown = []
    rest: dict[int, list[Character]] = defaultdict(list)
    counts: dict[int, int] = defaultdict(int)
    for each in force.characters.values():
        counts[each.owner] += 1
        if each.id in own if each.owner == player else counts[each.owner] <= CHARACTERS:
            shown.append(each)
        else:
            rest[each.owner].append(each)
    return shown, rest
