"""The sequence of play."""

from collections.abc import Callable, Mapping, Sequence

from legends.engine.adventure.roaming import attack_by_monsters, roam
from legends.engine.adventure.rumours import note_lairs, spread_rumours
from legends.engine.adventure.spoils import clear_lairs, gain_experience, seize_prizes
from legends.engine.combat.fighting import fight_battles
from legends.engine.combat.spying import settle_spying
from legends.engine.diplomacy.allies_news import share_news
from legends.engine.diplomacy.treaties import lower_treaties, raise_treaties
from legends.engine.economy.harvest import harvest
from legends.engine.economy.ledger import census
from legends.engine.economy.markets import move_prices, open_markets
from legends.engine.economy.supply import feed_and_pay, fill_packs, first_warnings, note_shortages
from legends.engine.economy.unearned import strike_off_the_spent
from legends.engine.economy.unrest import check_garrisons, warn_of_revolt
from legends.engine.events import Events, Ledger, Notice
from legends.engine.facts.fact import fact_types
from legends.engine.lines.agenda import Agenda
from legends.engine.lines.trade_routes import (
    continue_routes,
    routes_underway,
    start_routes,
    tell_of_beaten,
    warn_of_closed_stops,
)
from legends.engine.march import march
from legends.engine.sight import chart_the_known, look_around
from legends.engine.state import Turn
from legends.engine.story.happening import end_story, note_removed_ids, play_events, tell_of_edits
from legends.engine.upkeep import count_missed, upkeep
from legends.engine.victory.standings import judge
from legends.engine.weariness import note_the_footsore, note_weariness
from legends.language.sections import Line
from legends.world.rules.rule_set import Rules, in_own_words
from legends.world.world import World

OrderLines = Mapping[int, Sequence[Line]]
Observer = Callable[[Turn, list[Agenda]], None]  # it must change nothing


@in_own_words
def resolve(world: World, orders: OrderLines, rules: Rules) -> tuple[World, Events]:
    """The next world and what happened on the way. The world given is left as it was."""
    if any(player.side not in world.atlases for player in world.players.values()):
        world, _ = opening(world, rules)
    turn = Turn(world, rules)
    run_orders(turn, orders)
    raise_treaties(turn)
    attack_by_monsters(turn)
    routes = routes_underway(turn)
    fight_battles(turn)
    tell_of_beaten(turn, routes)
    gain_experience(turn)
    clear_lairs(turn)
    seize_prizes(turn)
    settle_spying(turn)
    upkeep(turn)
    run_economy(turn)
    move_prices(turn)
    count_missed(turn, orders.keys())
    lower_treaties(turn)
    ending = play_events(turn)
    roam(turn)
    spread_rumours(turn)
    tell_of_edits(turn)
    note_removed_ids(turn)
    strike_off_the_spent(turn)
    judge(turn)
    if ending:
        end_story(turn)
    turn.world.tidy()
    look_around(turn.world, rules, turn.survey)
    note_lairs(turn.world, rules)
    warn_of_closed_stops(turn)
    share_news(turn)
    return turn.world, _closed(turn)


def run_orders(turn: Turn, orders: OrderLines, at_outset: Observer | None = None) -> list[Agenda]:
    """Orders, the march and waiting orders: the part of a turn that can be forecast."""
    agendas = [Agenda(turn, player, orders[player]) for player in _player_order(turn.world, orders)]
    note_shortages(turn)
    note_the_footsore(turn)
    turn.begin_step()
    for agenda in agendas:
        agenda.run_orders()
    turn.end_step()
    if at_outset:
        at_outset(turn, agendas)
    routes = start_routes(turn)
    fill_packs(turn)
    march(turn)
    turn.begin_step()
    continue_routes(turn, routes)
    for agenda in agendas:
        agenda.run_waiting_orders()
    turn.end_step()
    note_weariness(turn)
    return agendas


@in_own_words
def opening(world: World, rules: Rules) -> tuple[World, Events]:
    """A new or edited world, once each side has looked around."""
    world = world.copy()
    world.tidy()
    open_markets(world, rules)
    look_around(world, rules)
    chart_the_known(world, rules)
    note_lairs(world, rules)
    totals = census(world)
    return world, Events(
        notices=first_warnings(world, rules), ledger=Ledger(before=totals, after=dict(totals))
    )


def _player_order(world: World, orders: OrderLines) -> list[int]:
    # It decides only new ids. Going by each player's lowest id keeps player numbers out of those.
    lowest: dict[int, int] = {}
    for force in world.forces.values():
        crew = ((each.owner, each.id) for each in force.characters.values())
        for owner, number in ((force.owner, force.id), *crew):
            lowest[owner] = min(number, lowest.get(owner, number))
    return sorted(orders.keys() & world.players.keys(), key=lambda p: (lowest.get(p, 0), p))


def _closed(turn: Turn) -> Events:
    """The events in an order that tells nothing of who wrote first."""
    events, ledger = turn.events, turn.events.ledger
    events.outcomes = dict(sorted(events.outcomes.items()))
    events.notices = {
        player: sorted(notices, key=_rank) for player, notices in sorted(events.notices.items())
    }
    events.recorded = list(fact_types())
    made, used, lost = (dict(sorted(s.items())) for s in (ledger.made, ledger.used, ledger.lost))
    events.ledger = Ledger(census(turn.start), made, used, lost, census(turn.world))
    return events


def _rank(notice: Notice) -> tuple[str, int, tuple[str, ...]]:
    return notice.kind, notice.force or 0, notice.fact.rank() if notice.fact else ()


def run_economy(turn: Turn) -> None:
    check_garrisons(turn)
    harvest(turn)
    feed_and_pay(turn)
    warn_of_revolt(turn)
