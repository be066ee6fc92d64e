"""The GM's report: the whole truth about a turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain

from legends.common.prose import listing, several
from legends.engine.events import Outcome, marches_in
from legends.engine.record import TurnRecord
from legends.engine.victory.standings import standings
from legends.present.battle.section import battle_section
from legends.present.blocks import (
    Block,
    Bullets,
    Callout,
    Cell,
    Column,
    Paragraph,
    Report,
    Row,
    Section,
    Subheading,
    Table,
    quiet,
)
from legends.present.briefing import tally
from legends.present.crowds import summed
from legends.present.header import footer, masthead, notes
from legends.present.map.key import map_section
from legends.present.map.scene import Scene
from legends.present.sections.gm import attention_section, fairness_section, ledger_section
from legends.present.sections.orders import WHEN, listed_orders, orders_table
from legends.present.sections.sightings import missed_words
from legends.present.sections.standings import standings_section
from legends.present.sections.story import gm_story
from legends.world.force import Force
from legends.world.places import at
from legends.world.rules.rule_set import in_own_words

_READER = "Game master"
_ROUTINE = ("yield", "supply", "allies", "rumour")
_ANSWERED = 2_000  # the most lines in a turn whose every answer is printed again for the GM
_BRIEF = "Lines that went as ordered are only listed here. Each player's report has their answers."
_PLAYERS = [
    Column("No.", 6, "right"),
    Column("Player", 31),
    Column("Faction", 22),
    Column("Orders", 15),
    *(Column(title, 8, "right") for title in ("Done", "Cut short", "Refused", "Forces", "Towns")),
    Column("Heads", 10, "right"),
]
_TOWNS = [Column("At", 9), Column("Town", 38), Column("Owner", 38), Column("Heads", 12, "right")]


def gm_scene(record: TurnRecord) -> Scene:
    events = record.events
    marches = marches_in(chain(*events.outcomes.values(), *events.notices.values()))
    return Scene(record.world, record.rules, marches, (each.place for each in events.battles))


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
    yield attention_section(record)
    yield _players(record)
    if record.edits:
        aside = "changes to the world or the rules before this turn"
        yield Section("edits", "Your edits", [Bullets(record.edits)], aside)
    yield from gm_story(record)
    if rules.can_be_won:
        yield standings_section(standings(world, rules), rules, world)
    if world.turn == 0 and world.players:
        yield fairness_section(world, rules)
    yield ledger_section(record.events.ledger, rules)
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
            yield listed_orders([each for each in outcomes if _is_plain(each)])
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
