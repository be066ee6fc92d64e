"""A player's forces: each on a card, with the sums behind its figures."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

from legends.battle.lineup import armour_in_the_saddle
from legends.common.prose import goods, listing, plain, several, tenths
from legends.engine.guards import soldiers_of
from legends.engine.sight import is_hidden, too_laden
from legends.present import crowds
from legends.present.blocks import (
    Block,
    Card,
    CardRow,
    Paragraph,
    Phrase,
    Section,
    alarm,
    quiet,
    strong,
)
from legends.present.briefing import Briefing
from legends.present.forces import (
    ForceSummary,
    character_words,
    kind_words,
    onlookers,
    post_words,
    slot_words,
    stack_words,
)
from legends.present.sections.economy import supply_rows
from legends.present.sections.town_list import listed_towns, town_list
from legends.world.crews import crew_needed, crew_sum, hands
from legends.world.force import Force, Mode
from legends.world.map import KnownGuard, names_at
from legends.world.places import at
from legends.world.stacks import total_of
from legends.world.survey import Survey
from legends.world.trade_route import itinerary

_WEIGHTS = {
    "legion": {"ground_load": "Load", "carry": "Capacity", "air_load": "To lift", "lift": "Lift"},
    "fleet": {"cargo_load": "Cargo", "cargo": "Capacity"},
}


class _Gloss(Phrase, frozen=True):
    """Words that explain a row, and which paper gives only on the first card that has them."""


def own_forces(briefing: Briefing) -> Iterator[Section]:
    blocks: list[Block] = []
    if not (briefing.forces or briefing.hosts):
        blocks.append(Paragraph("You have no forces."))
    survey, listed = briefing.scene.survey, listed_towns(briefing)
    glossed: set[str] = set()
    for summary in briefing.carded:
        if (force := summary.force).id in listed:
            continue
        heads = several(force.heads, "head")
        kind = "town" if force.is_town else kind_words(force)
        kind = "" if kind == "legion" or kind in force.name.lower() else f"{kind} "
        about = f"{kind}{_whereabouts(force, survey)} · {heads}"
        groups = [[row for tell in group for row in tell(summary, briefing)] for group in CARD]
        if not briefing.can_fold:
            _gloss_once(groups, force, glossed)
        blocks.append(Card(force.id, force.label, about, [rows for rows in groups if rows]))
    blocks += town_list(listed.values(), briefing)
    blocks += crowds.own_crowd([briefing.world.forces[n] for n in sorted(briefing.uncarded)])
    for force in briefing.hosts:
        owner = briefing.world.owner_label(force.owner)
        about = f"{kind_words(force)} of {owner} {_whereabouts(force, survey)}"
        rows = list(_characters(force, briefing))
        blocks.append(Card(force.id, f"Your characters in {force.label}", about, [rows]))
    movement = briefing.rules.movement
    aside = (
        f"with next turn's points: stealth is normal × {plain(movement.stealth)} and forced × "
        f"{plain(movement.forced_march)}; flight needs lift"
    )
    yield Section("forces", "Your forces", blocks, aside)


def _gloss_once(groups: list[list[CardRow]], force: Force, glossed: set[str]) -> None:
    for rows in groups:
        for index, (label, figure, words) in enumerate(rows):
            if isinstance(words, _Gloss):
                if (alike := words.words.replace(f" {force.id} ", " ")) in glossed:
                    rows[index] = label, figure, ""
                glossed.add(alike)


def _whereabouts(force: Force, survey: Survey) -> str:
    province = survey.at(force.place)
    if province is None:
        return f"at {at(force.place)}"
    terrain = "coastal " * province.coast + survey.rules.terrain_names[province.terrain]
    names = names_at(force.place, survey.map.places, survey.map.regions)
    return ", ".join([f"at {at(force.place)}", *names, terrain])


def _characters(force: Force, briefing: Briefing) -> Iterator[CardRow]:
    shown, rest = crowds.characters_shown(force, briefing.player.id, briefing.described)
    for character in shown:
        if character.owner == briefing.player.id:
            words = character_words(character, briefing.result.rules)
        else:
            words = f"A guest, of {briefing.world.owner_label(character.owner)}."
        post = post_words(character)
        yield strong(character.label), post and f"{post}.", words
    for owner, more in rest.items():
        words = f"Of {briefing.world.owner_label(owner)}: {crowds.ids(more)}. {crowds.WHOLE}"
        yield strong(several(len(more), "more character")), "", words


def _contents(summary: ForceSummary, briefing: Briefing) -> Iterator[CardRow]:
    force = summary.force
    yield from _characters(force, briefing)
    for number, slot in force.slots.items():
        count = slot.soldiers.count if slot.soldiers else 0
        yield f"Slot {number}", f"{count:,}", slot_words(slot, force, briefing.result.rules)
    if force.population:
        total = f"{force.people:,}:" * (len(force.population) > 1)
        yield "People", total, stack_words(force.population)
    if force.items:
        yield "Has", "", stack_words(force.items)


def _war(summary: ForceSummary, briefing: Briefing) -> Iterator[CardRow]:
    """Its walls, its standing orders of war, and what weakens it in battle."""
    force, rules, battle = summary.force, briefing.rules, briefing.rules.battle
    if battle.walls and force.is_town:
        walls, courses = battle.walls, force.walls
        adds = {"AV": walls.edge.attack, "DV": walls.edge.defence, "% protection": walls.protection}
        gains = [f"{each:+} {name}".replace(" %", "%") for name, each in adds.items() if each]
        words = "course, which stops missiles" if courses == 1 else "courses, which stop missiles"
        words += f"; {'it' if courses == 1 else 'each'} gives {listing(gains)}" * bool(gains)
        words = words if courses else "courses, so the town is open; FORTIFY builds one"
        yield "Walls", str(courses), _Gloss(words, "quiet")
    if force.besieged:
        yield "Siege", alarm("BESIEGED"), f"for {several(force.besieged, 'turn')}"
    if force.besieging is not None:
        yield "Siege", "", f"besieges town {force.besieging}, until BESIEGE {force.id} none"
    if force.guarding:
        words = f"attacks any rival that it sees, until GUARD {force.id} none"
        yield "On guard", "", _Gloss(words, "quiet")
    if (guards := rules.campaign.guards) and KnownGuard.of(force, rules):
        held = soldiers_of([force])
        words = f"= {guards.odds} × {held:,}: the soldiers that a rival needs, if it does not move"
        yield "To pass", f"{guards.odds * held:,}", quiet(words)
    if force.footsore and (strain := rules.campaign.forced_march):
        words = f"heads; another forced march now loses {strain.stragglers}% of them"
        yield "Footsore", f"{force.footsore:,}", words
    if needed := crew_needed(force, rules):
        yield "Crew", f"{hands(force):,}", quiet(f"needs {crew_sum(force, rules)} = {needed:,}")
    if force.forgone:
        yield "Plunder", "", f"takes no {listing(force.forgone, 'or')}, until FORGO {force.id}"
    for number, slot in force.slots.items():
        riders = slot.soldiers
        if riders and (counts := armour_in_the_saddle(battle, riders)) != riders.armour:
            words = f"on a {riders.mount}, slot {number}'s {riders.armour} counts only as {counts}"
            yield "In battle", "", words
    if force.is_weakened and force.companies and battle.arms:
        hunger = battle.arms.hunger
        words = f"its hungry soldiers have AV {hunger.attack:+} and DV {hunger.defence:+}"
        yield "In battle", alarm("WEAK"), words


def _weights(summary: ForceSummary, _: Briefing) -> Iterator[CardRow]:
    for part, label in _WEIGHTS.get(summary.force.kind, {}).items():
        figure = getattr(summary.burden, part)
        if summary.burden.lift or part not in ("air_load", "lift"):
            yield label, f"{figure:,}", quiet(f"= {summary.weight_sum(part)}") if figure else ""


def _paces(summary: ForceSummary, briefing: Briefing) -> Iterable[CardRow]:
    force, movement = summary.force, briefing.rules.movement
    if force.is_town:
        return ()
    paces = [pace[:2] for pace in summary.paces.values()]
    has_lift = force.kind == "legion" and summary.burden.lift > 0
    if not has_lift and paces[-1][0] is None and paces[-1] != paces[-2]:
        paces.pop()  # flight would have a row to itself, only to say that there is no lift
    return _pace_rows(tuple(paces), movement.stealth, movement.forced_march)


@lru_cache(maxsize=256)  # most forces have one of a few sums
def _pace_rows(
    paces: tuple[tuple[Decimal | None, str], ...], stealth: Decimal, forced: Decimal
) -> list[CardRow]:
    """From the points and their words, in the order of the modes."""
    by_mode = dict(zip(Mode, paces, strict=False))
    normal, factors = paces[0][0], {Mode.STEALTH: stealth, Mode.FORCED: forced}
    rows: list[CardRow] = []
    for (points, words), (first, *more) in groupby(by_mode, key=lambda mode: by_mode[mode]):
        label = {0: first.word.capitalize(), 2: "Ground modes", 3: "Any mode"}.get(len(more))
        label = label or ", ".join(mode.word for mode in (first, *more)).capitalize()
        if points is None and first is not Mode.FLY:
            rows.append((label, alarm("CANNOT"), strong(words)))
        elif points is None:
            rows.append((label, quiet("cannot:"), quiet(words)))
        elif normal and first in factors and not more and normal * factors[first] == points:
            gloss = _Gloss(f"(× {plain(factors[first])})", "quiet")
            rows.append((label, strong(tenths(points)), gloss))
        else:
            terms, equals, rounded = words.partition(f" = {tenths(points)}")
            told = quiet(f"= {terms}{rounded}" if equals else words)
            rows.append((label, strong(tenths(points)), told))
    return rows


def _journey(summary: ForceSummary, briefing: Briefing) -> Iterator[CardRow]:
    force = summary.force
    if force.journey and not briefing.world.winners:
        march = briefing.march_of.get(force.id)
        words = f"bound for {at(force.journey.goal)} in {force.journey.mode.word} mode"
        if march and march.arrival:
            words += f", to arrive in turn {march.arrival}"
        if stops := force.journey.stops:
            yield "Route", "", f"{words}; {itinerary(stops)}; and round again, until a MOVE ends it"
        else:
            yield "Journey", "", f"{words}; it carries on unless given another MOVE"


def _stealth(summary: ForceSummary, briefing: Briefing) -> Iterator[CardRow]:
    force, rules = summary.force, briefing.result.rules
    if briefing.world.winners:  # then every force is shown to all
        return
    if is_hidden(force, rules):
        words = f"it moved by stealth, unseen except by {onlookers(rules)}"
        yield "Hidden", "", _Gloss(words, "quiet")
    elif force.stealthy and (why := too_laden(force, rules)):
        yield "Not hidden", "", why
    elif force.stealthy:
        most = several(rules.movement.stealth_heads, "head")
        words = f"it moved by stealth, but only a force of up to {most} can hide"
        yield "Not hidden", "", _Gloss(words, "quiet")


def _unearned(summary: ForceSummary, _: Briefing) -> Iterator[CardRow]:
    force = summary.force
    held = [force.unearned, *[each.unearned for each in force.characters.values()]]
    if any(held) and (wares := total_of(held)):
        yield "Unearned", "", quiet(f"{goods(wares)}, sold first and for no score")


def _yields(summary: ForceSummary, briefing: Briefing) -> Iterator[CardRow]:
    for notice in briefing.notices_of.get(summary.force.id, ()):
        if notice.kind == "yield":
            named = f"{summary.force.label} at {at(summary.force.place)}, "
            yield "This turn", "", notice.message.removeprefix(named)


# What a force's card says, in groups. Each gives any number of rows, and every medium shows them.
CARD: list[list[Callable[[ForceSummary, Briefing], Iterable[CardRow]]]] = [
    [_contents, _unearned],
    [_war],
    [_weights, supply_rows],
    [_paces, _journey, _stealth, _yields],
]
