"""The start of a player's report: what needs attention and what happened."""

from collections.abc import Iterator

from legends.present.blocks import Block, Callout, Figures, News, Paragraph, Section
from legends.present.briefing import Briefing
from legends.present.header import notes
from legends.present.sections.post import remarks
from legends.present.sections.standings import ordinal, ranked

_UNDER_ORDERS = ("March", "Done")  # a mail tells these, since it has no table of orders
_WELCOME = (
    "Here are your forces and the land that you know. To give orders, fill in the order form that "
    "came with this report, one order a line, and send it back. Your next report answers each line."
)


def lead(briefing: Briefing) -> Iterator[Block]:
    yield from notes(briefing.result.header)
    if briefing.ending:
        yield Callout(briefing.ending, "The end", "milestone")
    if briefing.next_orders:
        yield Callout(briefing.next_orders, tone="milestone")
    yield from remarks(briefing)
    yield Figures(list(_figures(briefing)))


def front_sections(briefing: Briefing) -> Iterator[Section]:
    turn = briefing.world.turn
    if not turn:
        yield Section("welcome", "Welcome", [Paragraph(_WELCOME)])
    if briefing.attention or turn:
        urgent = News(briefing.attention, "Nothing. All went as ordered.", urgent=True)
        yield Section("attention", "Needs your attention", [urgent], briefing.tally if turn else "")
    news = [item for item in briefing.news if item.label not in _UNDER_ORDERS]
    if news or (turn and not briefing.news):
        yield Section("news", "What happened", [News(news, "A quiet turn.")])


def _figures(briefing: Briefing) -> Iterator[tuple[str, str]]:
    def count(number: int, noun: str, after: str = "") -> tuple[str, str]:
        return f"{number:,}", noun + "s" * (number != 1) + after

    player, world, forces = briefing.player, briefing.world, briefing.own
    towns = sum(force.is_town for force in forces)
    living = sum(each.owner == player.id and not each.dead for each, _ in world.characters())
    yield count(len(forces) - towns, "force")
    yield count(towns, "town")
    yield count(living, "character")
    yield count(sum(each.count for force in forces for each in force.companies), "soldier")
    yield f"{sum(force.people for force in forces):,}", "population"
    yield count(len(world.atlases[player.side]), "province", " known")
    if standings := briefing.result.standings:
        sides = " ".join(count(len(standings.sides), "side"))
        for rank, side in ranked(standings):
            if side.side == player.side:
                yield ordinal(rank), f"of {sides}"
