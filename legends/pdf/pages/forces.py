"""A player's forces: a table of them all, then each in full, with the sums behind its figures."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from legends.common.prose import several, tenths
from legends.engine.events import March
from legends.engine.sight import is_hidden
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import RED, bold, quiet
from legends.pdf.kit.table import Column, Row, table
from legends.pdf.pages.force_card import Cards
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
from legends.world.force import Force, Mode
from legends.world.places import at
from legends.world.rules.rule_set import Rules
from legends.world.survey import Survey

_GLANCE = [
    Column("Force", 30),
    Column("Kind", 11),
    Column("At", 9),
    Column("Heads", 9, "right"),
    Column("Load", 10, "right"),
    Column("Capacity", 10, "right"),
    *(Column(mode.word.capitalize(), 8, "right") for mode in Mode),
]
_WEIGHTS = {
    "legion": {"ground_load": "Load", "carry": "Capacity", "air_load": "To lift", "lift": "Lift"},
    "fleet": {"cargo_load": "Cargo", "cargo": "Capacity"},
}


def draw_forces(sheet: Sheet, briefing: Briefing, survey: Survey) -> None:
    sheet.heading("Your forces", "with next turn's movement points in each mode")
    if not (briefing.musters or briefing.hosts):
        sheet.paragraph("You have no forces.")
    if len(briefing.musters) > 1:
        table(sheet, _GLANCE, map(_glance, briefing.musters))
    cards = Cards(sheet)
    marches = {march.force: march for march in briefing.marches}
    yields: dict[int | None, list[str]] = defaultdict(list)
    for notice in briefing.result.notices:
        if notice.kind == "yield":
            yields[notice.force].append(notice.message)
    for muster in briefing.musters:
        force = muster.force
        weights = list(_weights(muster))
        rest = list(_paces(muster))
        if not briefing.world.winners:  # then no journey goes on, and every force is shown to all
            rest += _journey(force, marches.get(force.id))
            rest += _stealth(force, briefing.result.rules)
        rest += [("This turn", "", message) for message in yields[force.id]]
        about = (
            f"{kind_words(force)} {_whereabouts(force, survey)} · {several(force.heads, 'head')}"
        )
        cards.card(force.label, about, list(_contents(force, briefing)), weights, rest)
    for force in briefing.hosts:
        owner = briefing.world.owner_label(force.owner)
        about = f"{kind_words(force)} of {owner} {_whereabouts(force, survey)}"
        rows = list(_characters(force, briefing))
        cards.card(f"Your characters in {force.label}", about, rows)


def _glance(muster: ForceSummary) -> Row:
    force, ground = muster.force, muster.paces[Mode.NORMAL]
    weights = ["" if each is None else f"{each:,}" for each in (ground.load, ground.capacity)]
    points = [
        tenths(pace.points) if pace.points is not None else "" if force.is_town else "–"
        for pace in muster.paces.values()
    ]
    return force.label, kind_words(force), at(force.place), f"{force.heads:,}", *weights, *points


def _whereabouts(force: Force, survey: Survey) -> str:
    province = survey.at(force.place)
    if province is None:
        return f"at {at(force.place)}"
    terrain = "coastal " * province.coast + survey.rules.terrain_names[province.terrain]
    return f"at {at(force.place)}, {terrain}"


def _characters(force: Force, briefing: Briefing) -> Iterator[Row]:
    for character in force.characters.values():
        if character.owner == briefing.player.id:
            words = character_words(character, briefing.result.rules)
        else:
            words = f"A guest, of {briefing.world.owner_label(character.owner)}."
        yield bold(character.label), post_words(character), words


def _contents(force: Force, briefing: Briefing) -> Iterator[Row]:
    yield from _characters(force, briefing)
    for number, slot in force.slots.items():
        count = slot.soldiers.count if slot.soldiers else 0
        yield f"Slot {number}", f"{count:,}", slot_words(slot, force, briefing.result.rules)
    if force.population:
        yield "Population", f"{sum(force.population.values()):,}", stack_words(force.population)
    yield "Possessions", "", stack_words(force.items) or quiet("none")


def _weights(muster: ForceSummary) -> Iterator[Row]:
    for part, label in _WEIGHTS.get(muster.force.kind, {}).items():
        figure = getattr(muster.burden, part)
        if figure or part != "lift":
            yield label, f"{figure:,}", quiet(f"= {muster.weight_sum(part)}") if figure else ""


def _paces(muster: ForceSummary) -> Iterator[Row]:
    if muster.force.is_town:
        return
    for pace, alike in groupby(Mode, key=lambda mode: muster.paces[mode][:2]):
        points, words = pace
        modes = [mode.word for mode in alike]
        label = {1: modes[0].capitalize(), 3: "Ground modes", 4: "Any mode"}.get(len(modes))
        label = label or ", ".join(modes).capitalize()
        if points is not None:
            yield label, bold(tenths(points)), quiet(words)
        elif modes == [Mode.FLY.word]:
            yield label, quiet("cannot"), quiet(words)
        else:
            yield label, bold("CANNOT", RED), bold(words)


def _journey(force: Force, march: March | None) -> Iterator[Row]:
    if force.journey:
        words = f"bound for {at(force.journey.goal)} in {force.journey.mode.word} mode"
        if march and march.arrival:
            words += f", to arrive in turn {march.arrival}"
        yield "Journey", "", f"{words}; it carries on unless given another MOVE"


def _stealth(force: Force, rules: Rules) -> Iterator[Row]:
    if is_hidden(force, rules):
        yield "Hidden", "", f"it moved by stealth, unseen except by {onlookers(rules)}"
    elif force.stealthy:
        most = several(rules.movement.stealth_heads, "head")
        yield "Not hidden", "", f"it moved by stealth, but only a force of up to {most} can hide"
