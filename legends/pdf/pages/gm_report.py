"""gm.pdf: the whole truth about a turn."""

from collections import Counter, defaultdict

from legends.common.prose import listing, several
from legends.engine.economy.victory import standings
from legends.engine.events import Notice, Outcome
from legends.engine.record import TurnRecord
from legends.pdf.battle.pages import draw_battle
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import GOLD, RED, bold, quiet
from legends.pdf.kit.table import Cell, Column, Row, table
from legends.pdf.map.pages import draw_map
from legends.pdf.pages.gm_totals import draw_fairness, draw_ledger
from legends.pdf.pages.header import draw_head, draw_notes, footer
from legends.pdf.pages.orders import WHEN, draw_orders
from legends.pdf.pages.sightings import missed_words
from legends.pdf.pages.standings import draw_standings
from legends.present.briefing import tally
from legends.present.scene import Scene
from legends.world.force import Force
from legends.world.places import at

_READER = "Game master"
_NAMED = 12  # absent players named above the table
_PLAYERS = [
    Column("No.", 6, "right"),
    Column("Player", 31),
    Column("Faction", 22),
    Column("Orders", 15),
    *(Column(title, 8, "right") for title in ("Done", "Partial", "Refused", "Forces", "Towns")),
    Column("Heads", 10, "right"),
]
_TOWNS = [Column("At", 9), Column("Town", 38), Column("Owner", 38), Column("Heads", 12, "right")]


def gm_pdf(record: TurnRecord) -> bytes:
    world, rules, events, header = record.world, record.rules, record.events, record.header
    sheet = Sheet(footer(world, _READER, header), header.paper, header.fallback_font)
    draw_head(sheet, world, f"{_READER}'s report: not for players", header)
    fill_in_contents = sheet.reserve_contents()
    draw_notes(sheet, header)
    if world.winners:
        winners = listing(map(world.side_name, world.winners))
        sheet.callout("The game is over", f"Victory goes to {winners}.", GOLD)
    elif header.deadline:
        sheet.callout("", f"Orders for turn {world.turn + 1} are due by {header.deadline}", GOLD)
    _players(sheet, record)
    if record.edits:
        sheet.heading("Your edits", "changes to the world or the rules before this turn", keep=20)
        for edit in record.edits:
            sheet.bullet(edit)
    if rules.campaign.can_be_won:
        draw_standings(sheet, standings(world, rules), rules, None)
    if world.turn == 0 and world.players:
        draw_fairness(sheet, world, rules)
    draw_ledger(sheet, events.ledger, rules)
    told: list[Outcome | Notice] = [
        *(outcome for outcomes in events.outcomes.values() for outcome in outcomes),
        *(notice for notices in events.notices.values() for notice in notices),
    ]
    marches = (event.march for event in told if event.march)
    chart = Scene(world, rules, marches, (each.place for each in events.battles))
    draw_map(sheet, chart)
    _towns(sheet, record)
    _orders(sheet, record)
    for battle in events.battles:
        draw_battle(sheet, battle, chart.towns_at(battle.place), log=False)
    fill_in_contents()
    return sheet.finish()


def _players(sheet: Sheet, record: TurnRecord) -> None:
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
    sheet.heading("Players", f"{senders:,} of {players} sent orders" if world.turn else players)
    if world.turn and (absent := [p.label for n, p in world.players.items() if n not in outcomes]):
        more = [f"{len(absent) - _NAMED:,} more"] if absent[_NAMED:] else []
        sheet.paragraph(bold(f"No orders came from {listing([*absent[:_NAMED], *more])}.", RED))
    table(sheet, _PLAYERS, rows)


def _towns(sheet: Sheet, record: TurnRecord) -> None:
    world = record.world
    towns = [force for force in world.forces.values() if force.is_town]
    if towns:
        sheet.heading("Towns", "from west to east")
        rows = (
            (at(town.place), town.label, world.owner_label(town.owner), f"{town.heads:,}")
            for town in sorted(towns, key=lambda town: town.place)
        )
        table(sheet, _TOWNS, rows)


def _orders(sheet: Sheet, record: TurnRecord) -> None:
    world, events = record.world, record.events
    if not (world.turn and world.players):
        return
    sheet.heading("Orders and outcomes", WHEN, keep=90)
    for number, player in world.players.items():
        outcomes, notices = events.outcomes.get(number, []), events.notices.get(number, [])
        state = tally(outcomes) or (
            "no order lines" if number in events.outcomes else "sent nothing"
        )
        sheet.subheading(f"{player.label}: {state}", bookmark=True)
        draw_orders(sheet, f"Order of player {number}", outcomes, notices)
        for notice in notices:
            if not notice.march:
                sheet.bullet(quiet(notice.message), 8)
