"""The lairs and monsters that a player knows of."""

from collections.abc import Iterator

from legends.present.blocks import Block, Column, Paragraph, Row, Section, Table
from legends.present.briefing import Briefing
from legends.world.character import label
from legends.world.places import at, distance

_MOST = 40  # a large side hears of hundreds
_COLUMNS = [
    Column("At", 8),
    Column("Lair", 31),
    Column("Creatures", 42),
    Column("Known", 21),
    Column("Renown", 9, "right"),
]


def known_lairs(briefing: Briefing) -> Iterator[Section]:
    own, rumours = briefing.scene.own, briefing.player.rumours
    if not rumours:
        return
    nearest = sorted(rumours, key=lambda r: min((distance(r.place, p) for p in own), default=0))
    rows: list[Row] = [
        (
            at(each.place),
            label(each.name, each.id),
            each.creatures + "; they roam" * each.roams,
            f"{'seen' if each.seen else 'heard of'} in turn {each.turn}",
            f"{each.renown:,}",
        )
        for each in nearest[:_MOST]
    ]
    advice = "To clear one, end a march there and name it in ATTACK. No peace forbids that."
    if (adventure := briefing.result.rules.adventure) and adventure.band:
        advice += (
            f" A band of up to {adventure.band:,} heads wins its renown × {adventure.band_factor}, "
            "unless an army has thinned it."
        )
    if more := len(nearest[_MOST:]):
        advice += f" You know of {more:,} more, further off."
    blocks: list[Block] = [Table(_COLUMNS, rows), Paragraph(advice, "minor")]
    yield Section("lairs", "Lairs and monsters", blocks, "the nearest first")
