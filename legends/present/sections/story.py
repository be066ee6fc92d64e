"""A GM's own words: the world's tale, a briefing, what events tell, and what things are."""

import re
from collections.abc import Iterator

from legends.common.prose import one_line
from legends.engine.economy.ledger import census
from legends.engine.facts.story import EventHappened, TaleTold
from legends.engine.record import TurnRecord
from legends.present.blocks import (
    Band,
    Block,
    Bullets,
    Cell,
    Column,
    Detail,
    Paragraph,
    Row,
    Section,
    Subheading,
    Table,
)
from legends.present.briefing import Briefing
from legends.world.places import at

_COLUMNS = [Column("Name", 24), Column("At", 13), Column("", 63)]


def paragraphs(prose: str) -> list[str]:
    """An empty line parts them. Other line ends are only where the GM's editor wrapped."""
    return [one_line(each) for each in re.split(r"\n\s*\n", prose) if each.strip()]


def story(briefing: Briefing) -> Iterator[Section]:
    """What is new to the player: the setting in the first report, and this turn's tales."""
    if not briefing.world.turn:
        yield from _setting(briefing, "main")
    blocks: list[Block] = []
    for notice in briefing.result.notices:
        if isinstance(tale := notice.fact, TaleTold):
            blocks += [Subheading(tale.title)] if tale.title else []
            blocks += map(Paragraph, paragraphs(tale.text))
    if blocks:
        yield Section("story", "The story", blocks)


def lore(briefing: Briefing) -> Iterator[Section]:
    """What a player looks things up in, turn after turn."""
    rows: list[Row | Band] = []
    for title, entries in _entries(briefing).items():
        if entries:
            rows += [Band(title), *((name, where, _cell(text)) for name, where, text in entries)]
    if rows:
        yield Section("lore", "Places and things", [Table(_COLUMNS, rows)], "as far as you know")
    if briefing.world.turn:
        yield from _setting(briefing, "minor")


def _cell(prose: str) -> Cell:
    return [*paragraphs(prose)] or ""


def _setting(briefing: Briefing, detail: Detail) -> Iterator[Section]:
    for kind, title, aside, prose in (
        ("setting", briefing.world.name, "", briefing.world.description),
        ("briefing", "Your briefing", "for your eyes alone", briefing.player.description),
    ):
        if prose:
            blocks = [Paragraph(words, detail) for words in paragraphs(prose)]
            yield Section(kind, title, blocks, aside)


def _entries(briefing: Briefing) -> dict[str, list[tuple[str, str, str]]]:
    world, rules = briefing.world, briefing.result.rules
    kinds = [(name, item.description) for name, item in rules.items.items()]
    kinds += [(name, race.description) for name, race in rules.races.items()]
    held = census(world) if any(text for _, text in kinds) else {}
    return {
        "Regions": [
            (each.name, f"{at(each.place)} to {at(each.to)}", each.description)
            for each in world.map.regions
        ],
        "Places": [(each.name, at(each.place), each.description) for each in world.map.places],
        "Forces and towns": [
            (force.label, at(force.place), force.description)
            for force in world.forces.values()
            if force.description
        ],
        "Characters": [
            (character.label, at(force.place), character.description)
            for character, force in world.characters()
            if character.description
        ],
        "What you have": [(name, "", text) for name, text in kinds if text and name in held],
    }


def gm_story(record: TurnRecord) -> Iterator[Section]:
    if events := record.world.events:
        lines = [fact.words() for fact in record.events.every(EventHappened)]
        waiting = [event.name for event in events if not event.happened]
        lines.append(f"Yet to happen: {'; '.join(waiting) or 'nothing'}.")
        yield Section("events", "Your events", [Bullets(lines)], "players see only what is told")
