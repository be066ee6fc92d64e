"""The GM's report: the whole truth about a turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from legends.common.prose import listing, several
from legends.engine.economy.fairness import fairness
from legends.engine.events import Outcome, marches_in
from legends.engine.record import TurnRecord
from legends.engine.victory.standings import standings
from legends.present.battle.section import battle_section
from legends.present.blocks import (
    Band,
    Block,
    Bullets,
    Callout,
    Cell,
    Column,
    News,
    NewsItem,
    Paragraph,
    Report,
    Row,
    Section,
    Subheading,
    Table,
    alarm,
    quiet,
    strong,
)
from legends.present.briefing import tally
from legends.present.crowds import first_few, summed
from legends.present.header import footer, masthead, notes
from legends.present.map.key import map_section
from legends.present.map.scene import Scene
from legends.present.sections.orders import WHEN, orders_table
from legends.present.sections.road_totals import road_totals
from legends.present.sections.sightings import missed_words
from legends.present.sections.standings import standings_section
from legends.present.sections.story import gm_story
from legends.world.force import Force
from legends.world.places import at
from legends.world.rules.rule_set import Rules, in_own_words
from legends.world.world import World

_READER = "Game master"
_ROUTINE = ("yield", "supply", "allies", "rumour")
_ANSWERED = 2_000  # the most lines in a turn that are all printed again for the GM
_BRIEF = "Lines that went as ordered are only counted here. Each player's report has them all."
_PLAYERS = [
    Column("No.", 6, "right"),
    Column("Player", 31),
    Column("Faction", 22),
    Column("Orders", 15),
    *(Column(title, 8, "right") for title in ("Done", "Cut short", "Refused", "Forces", "Towns")),
    Column("Heads", 10, "right"),
]
_TOWNS = [Column("At", 9), Column("Town", 38), Column("Owner", 38), Column("Heads", 12, "right")]
_NAMED = 12
_GONE = 2  # turns missed in a row
_STRUGGLING = 3  # refused lines, if they are also half of a player's
_LEDGER = [
    Column("Kind", 20),
    *(Column(title, 14, "right") for title in ("Before", "+ Made", "– Used", "– Lost", "= After")),
    Column("Check", 16, "right"),
]
_STARTS = [
    Column("Player", 34),
    Column("Home", 9),
    Column("Nearest home", 9, "right"),
    Column("Heads", 9, "right"),
    Column("Prospects: town (points away) worth", 40),
    Column("Worth", 9, "right"),
]


def gm_scene(record: TurnRecord) -> Scene:
    events = record.events
    marches = marches_in(chain(*events.outcomes.values(), *events.notices.values()))
    battles = (each.place for each in events.battles)
    return Scene(record.world, record.rules, marches, battles, chain(*events.notices.values()))


@in_own_words
def gm_report(record: TurnRecord, scene: Scene) -> Report:
    world, header = record.world, record.header
    lead = list(notes(header))
    if world.winners:
        winners = listing(map(world.side_name, world.winners))
        lead.append(Callout(f"Victory goes to {winners}.", "The game is over", "milestone"))
    elif header.deadline:
        due = f"Orders for turn {world.turn + 1} are due by {header.deadline}"
        lead.append(Callout(due, tone="milestone"))
    head = masthead(world, f"{_READER}'s report: not for players", header)
    return Report(head, footer(world, _READER, header), lead, list(_sections(record, scene)))


def _sections(record: TurnRecord, scene: Scene) -> Iterator[Section]:
    world, rules = record.world, record.rules
    yield _attention(record)
    yield _players(record)
    if record.edits:
        aside = "changes to the world or the rules before this turn"
        yield Section("edits", "Your edits", [Bullets(record.edits)], aside)
    yield from gm_story(record)
    if rules.can_be_won:
        yield standings_section(standings(world, rules), rules, world)
    if world.turn == 0 and world.players:
        yield _fairness(world, rules)
    yield _totals(record)
    yield map_section(scene)
    yield from _towns(record)
    if world.turn and world.players:
        yield Section("outcomes", "Orders and outcomes", list(_orders(record)), WHEN)
    for battle in record.events.battles:
        yield battle_section(battle, scene.towns_at(battle.place), log=False)


def _players(record: TurnRecord) -> Section:
    world, outcomes = record.world, record.events.outcomes
    owned: dict[int, list[Force]] = defaultdict(list)
    for force in world.forces.values():
        owned[force.owner].append(force)
    rows: list[Row] = []
    for number, player in world.players.items():
        sent: Cell = "sent" if number in outcomes else missed_words(player) or "none"
        counts = Counter(outcome.status for outcome in outcomes.get(number, ()))
        statuses = [counts["done"], counts["partial"], counts["refused"]]
        towns = sum(force.is_town for force in owned[number])
        holdings = (len(owned[number]) - towns, towns, sum(force.heads for force in owned[number]))
        rows.append(
            (
                str(number),
                player.name,
                "" if player.faction is None else world.side_name(player.side),
                sent if world.turn else "",
                *(f"{count:,}" if number in outcomes else "" for count in statuses),
                *(f"{count:,}" for count in holdings),
            )
        )
    senders = sum(number in outcomes for number in world.players)
    players = several(len(world.players), "player")
    aside = f"{senders:,} of {players} sent orders" if world.turn else players
    return Section("players", "Players", [Table(_PLAYERS, rows)], aside)


def _towns(record: TurnRecord) -> Iterator[Section]:
    world = record.world
    towns = [force for force in world.forces.values() if force.is_town]
    if rows := [
        (at(town.place), town.label, world.owner_label(town.owner), f"{town.heads:,}")
        for town in sorted(towns, key=lambda town: town.place)
    ]:
        yield Section("towns", "Towns", [Table(_TOWNS, rows)], "from west to east")


def _orders(record: TurnRecord) -> Iterator[Block]:
    world, events = record.world, record.events
    is_brief = sum(map(len, events.outcomes.values())) > _ANSWERED
    if is_brief:
        yield Paragraph(_BRIEF, "minor")
    for number, player in world.players.items():
        outcomes, notices = events.outcomes.get(number, []), events.notices.get(number, [])
        state = tally(outcomes) or (
            "no order lines" if number in events.outcomes else "sent nothing"
        )
        yield Subheading(f"{player.label}: {state}", listed=True)
        if is_brief:
            outcomes = [each for each in outcomes if not _is_plain(each)]
        yield orders_table(f"Order of player {number}", outcomes, notices, sums=False)
        # Battles have their own sections, what towns yield and forces eat is in the totals, and
        # what players hear from allies or by rumour is no news to the GM.
        news = (each for each in notices if each.urgent or each.kind not in _ROUTINE)
        told = summed((each for each in news if not each.march and each.kind != "battle"), ())
        if words := "  •  ".join(notice.message for notice in told):
            yield Paragraph(quiet(words), "minor")


def _is_plain(outcome: Outcome) -> bool:
    return outcome.status == "done" and not (outcome.warnings or outcome.read_as)


def _attention(record: TurnRecord) -> Section:
    items = [*_unbalanced(record), *([] if record.world.winners else _troubled_players(record))]
    return Section("attention", "Needs your attention", [News(items, "Nothing.", urgent=True)])


def _unbalanced(record: TurnRecord) -> Iterator[NewsItem]:
    if off := [kind for kind, row in record.events.ledger.rows().items() if _off_by(*row)]:
        words = f"The totals of {_some(off)} do not balance. Run legends verify before you send."
        yield NewsItem("Totals", words, elsewhere=True)


def _troubled_players(record: TurnRecord) -> Iterator[NewsItem]:
    world, outcomes = record.world, record.events.outcomes
    players = world.players.values()
    absent = [
        player for player in players if world.turn and player.missed and player.id not in outcomes
    ]
    if gone := [f"{p.label} for {several(p.missed, 'turn')}" for p in absent if p.missed >= _GONE]:
        words = f"Nothing has come from {_some(gone)}. Ask if they still play, or find a stand-in."
        yield NewsItem("Gone quiet", words, elsewhere=True)
    if late := [player.label for player in absent if player.missed < _GONE]:
        yield NewsItem("No orders", f"No orders came from {_some(late)}.", elsewhere=True)
    struggling = []
    for player in players:
        lines = outcomes.get(player.id, [])
        refused = sum(outcome.status == "refused" for outcome in lines)
        if refused >= max(_STRUGGLING, len(lines) / 2):
            struggling.append(f"{player.label}, {refused:,} of {len(lines):,}")
    if struggling:
        words = f"Half or more of the lines were refused for {_some(struggling)}. Offer help."
        yield NewsItem("Struggling", words, elsewhere=True)
    owners = {force.owner for force in world.forces.values()}
    if ruined := [player.label for player in players if player.id not in owners]:
        words = f"No force or town is left to {_some(ruined)}. Give a new start, or say farewell."
        yield NewsItem("No forces", words, elsewhere=True)


def _off_by(before: int, made: int, used: int, lost: int, after: int) -> int:
    return after - (before + made - used - lost)


def _some(names: list[str]) -> str:
    return first_few(names, _NAMED)


def _totals(record: TurnRecord) -> Section:
    kinds, rules = record.events.ledger.rows(), record.rules
    rows: list[Row | Band] = []
    for title, people in (("People, living", True), ("Items", False)):
        if group := [kind for kind in kinds if (kind in rules.races) == people]:
            rows.append(Band(title))
        for kind in group:
            off = _off_by(*kinds[kind])
            check = alarm(f"OFF BY {off:+,}") if off else quiet("balances")
            rows.append((kind, *(f"{figure:,}" for figure in kinds[kind]), check))
    aside = "of the whole world: before + made – used – lost = after"
    counts = (Paragraph(words, "minor") for words in road_totals(record.events, record.world))
    return Section("totals", "Totals", [Table(_LEDGER, rows), *counts], aside)


def _fairness(world: World, rules: Rules) -> Section:
    measure = fairness(world, rules)
    rows: list[Row] = [
        (
            world.owner_label(start.player),
            at(start.home) if start.home else "none",
            "" if start.neighbour is None else f"{start.neighbour:,} away",
            f"{start.heads:,}",
            " + ".join(
                f"{each.town}\xa0({each.points:f})\xa0{each.worth:,}" for each in start.prospects
            )
            or "none",
            strong(f"{start.worth:,}"),
        )
        for start in measure.starts
    ]
    blocks: list[Block] = [
        Paragraph(strong(f"The poorest start is worth {measure.percent}% of the richest.")),
        Paragraph(quiet(measure.method), "minor"),
        Table(_STARTS, rows),
    ]
    return Section("fairness", "Fairness of the starts", blocks)
