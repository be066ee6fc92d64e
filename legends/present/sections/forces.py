"""A player's forces: a table of them all, then each in full, with the sums behind its figures."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from legends.common.prose import several, tenths
from legends.engine.sight import is_hidden
from legends.present import crowds
from legends.present.battle.posture import posture
from legends.present.blocks import (
    Block,
    Card,
    Column,
    Paragraph,
    Row,
    Section,
    Table,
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
from legends.present.sections.economy import keep_rows
from legends.world.force import Force, Mode
from legends.world.landmarks import names_at
from legends.world.places import at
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


def own_forces(briefing: Briefing) -> Iterator[Section]:
    blocks: list[Block] = []
    if not (briefing.forces or briefing.hosts):
        blocks.append(Paragraph("You have no forces."))
    if len(briefing.forces) > 1:
        blocks.append(Table(_GLANCE, list(map(_glance, briefing.carded))))
    survey = briefing.scene.survey
    for summary in briefing.carded:
        force = summary.force
        heads = several(force.heads, "head")
        about = f"{kind_words(force)} {_whereabouts(force, survey)} · {heads}"
        groups = [[row for tell in group for row in tell(summary, briefing)] for group in CARD]
        blocks.append(Card(force.id, force.label, about, [rows for rows in groups if rows]))
    blocks += crowds.own_crowd([briefing.world.forces[n] for n in sorted(briefing.uncarded)])
    for force in briefing.hosts:
        owner = briefing.world.owner_label(force.owner)
        about = f"{kind_words(force)} of {owner} {_whereabouts(force, survey)}"
        rows = list(_characters(force, briefing))
        blocks.append(Card(force.id, f"Your characters in {force.label}", about, [rows]))
    yield Section("forces", "Your forces", blocks, "with next turn's movement points in each mode")


def _glance(summary: ForceSummary) -> Row:
    force, ground = summary.force, summary.paces[Mode.NORMAL]
    weights = ["" if each is None else f"{each:,}" for each in (ground.load, ground.capacity)]
    points = [
        tenths(pace.points) if pace.points is not None else "" if force.is_town else "–"
        for pace in summary.paces.values()
    ]
    return force.label, kind_words(force), at(force.place), f"{force.heads:,}", *weights, *points


def _whereabouts(force: Force, survey: Survey) -> str:
    province = survey.at(force.place)
    if province is None:
        return f"at {at(force.place)}"
    terrain = "coastal " * province.coast + survey.rules.terrain_names[province.terrain]
    names = names_at(force.place, survey.map.places, survey.map.regions)
    return ", ".join([f"at {at(force.place)}", *names, terrain])


def _characters(force: Force, briefing: Briefing) -> Iterator[Row]:
    is_new = force.id in briefing.ceded
    shown, rest = crowds.characters_shown(force, briefing.player.id, ceded=is_new)
    for character in shown:
        if character.owner == briefing.player.id:
            words = character_words(character, briefing.result.rules)
        else:
            words = f"A guest, of {briefing.world.owner_label(character.owner)}."
        yield strong(character.label), post_words(character), words
    for owner, more in rest.items():
        words = f"Of {briefing.world.owner_label(owner)}: {crowds.ids(more)}. {crowds.WHOLE}"
        yield strong(several(len(more), "more character")), "", words


def _contents(summary: ForceSummary, briefing: Briefing) -> Iterator[Row]:
    force = summary.force
    yield from _characters(force, briefing)
    for number, slot in force.slots.items():
        count = slot.soldiers.count if slot.soldiers else 0
        yield f"Slot {number}", f"{count:,}", slot_words(slot, force, briefing.result.rules)
    if force.population:
        yield "Population", f"{sum(force.population.values()):,}", stack_words(force.population)
    yield "Possessions", "", stack_words(force.items) or quiet("none")


def _weights(summary: ForceSummary, _: Briefing) -> Iterator[Row]:
    for part, label in _WEIGHTS.get(summary.force.kind, {}).items():
        figure = getattr(summary.burden, part)
        if figure or part != "lift":
            yield label, f"{figure:,}", quiet(f"= {summary.weight_sum(part)}") if figure else ""


def _paces(summary: ForceSummary, _: Briefing) -> Iterator[Row]:
    if summary.force.is_town:
        return
    for pace, alike in groupby(Mode, key=lambda mode: summary.paces[mode][:2]):
        points, words = pace
        modes = [mode.word for mode in alike]
        label = {1: modes[0].capitalize(), 3: "Ground modes", 4: "Any mode"}.get(len(modes))
        label = label or ", ".join(modes).capitalize()
        if points is not None:
            yield label, strong(tenths(points)), quiet(words)
        elif modes == [Mode.FLY.word]:
            yield label, quiet("cannot"), quiet(words)
        else:
            yield label, alarm("CANNOT"), strong(words)


def _journey(summary: ForceSummary, briefing: Briefing) -> Iterator[Row]:
    force = summary.force
    if force.journey and not briefing.world.winners:
        march = briefing.march_of.get(force.id)
        words = f"bound for {at(force.journey.goal)} in {force.journey.mode.word} mode"
        if march and march.arrival:
            words += f", to arrive in turn {march.arrival}"
        yield "Journey", "", f"{words}; it carries on unless given another MOVE"


def _stealth(summary: ForceSummary, briefing: Briefing) -> Iterator[Row]:
    force, rules = summary.force, briefing.result.rules
    if briefing.world.winners:  # then every force is shown to all
        return
    if is_hidden(force, rules):
        yield "Hidden", "", f"it moved by stealth, unseen except by {onlookers(rules)}"
    elif force.stealthy:
        most = several(rules.movement.stealth_heads, "head")
        yield "Not hidden", "", f"it moved by stealth, but only a force of up to {most} can hide"


def _yields(summary: ForceSummary, briefing: Briefing) -> Iterator[Row]:
    for notice in briefing.notices_of.get(summary.force.id, ()):
        if notice.kind == "yield":
            yield "This turn", "", notice.message


# What a force's card says, in groups. Each gives any number of rows, and every medium shows them.
CARD: list[list[Callable[[ForceSummary, Briefing], Iterable[Row]]]] = [
    [_contents],
    [posture],
    [_weights, keep_rows],
    [_paces, _journey, _stealth, _yields],
]
