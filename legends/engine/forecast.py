"""What orders will do, as far as their writer can know: the real engine, run on a view."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from legends.common import limits
from legends.engine.adventure.roaming import foresee_monsters
from legends.engine.adventure.rumours import remembered_lairs
from legends.engine.combat.conflicts import foresee_attacks
from legends.engine.combat.plunder import foresee_plunder
from legends.engine.combat.sieges import foresee_sieges
from legends.engine.combat.spying import foresee_spying
from legends.engine.combat.unguarded import foresee_the_unguarded
from legends.engine.events import Notice, Outcome
from legends.engine.lines.agenda import Agenda
from legends.engine.state import Turn
from legends.engine.turn import Observer, run_economy, run_orders
from legends.engine.upkeep import upkeep
from legends.engine.wording import forecasting
from legends.language.sections import Line
from legends.world.force import TOWN, Force
from legends.world.rules.rule_set import Rules, in_own_words
from legends.world.world import World

# A view has no next id. These stand in for it: no order can name one, and no count is printed so.
_FIRST_STAND_IN = 7 * (limits.ID + 1) + 1
_STAND_IN = re.compile(rf"\b{str(_FIRST_STAND_IN)[:5]}\d{{5}}\b")


@dataclass
class Forecast:
    world: World  # the view as the orders would leave it, before any battle
    rules: Rules
    outcomes: list[Outcome]
    notices: list[Notice]
    uncertain: set[int]  # forces that may end elsewhere
    idle: list[Force]  # forces that could move, and that no line names
    aliases: dict[int, str] = field(default_factory=dict)

    @property
    def faults(self) -> int:
        return sum(outcome.is_fault for outcome in self.outcomes)

    def named(self, text: str) -> str:
        """The text with NEW1 and so on in place of ids that are not yet given."""
        return _STAND_IN.sub(lambda found: self.aliases.get(int(found[0]), "new"), text)


@in_own_words
@forecasting()
def forecast(
    view: World, lines: Sequence[Line], rules: Rules, at_outset: Observer | None = None
) -> Forecast:
    player = view.viewer
    if player is None:
        raise ValueError("a forecast is made from a player's view, not from the whole world")
    turn = foreseen_turn(view, rules)
    (agenda,) = run_orders(turn, {player: lines}, at_outset)
    foresee_attacks(turn)
    foresee_plunder(turn)
    foresee_the_unguarded(turn)
    foresee_sieges(turn)
    foresee_monsters(turn)
    foresee_spying(turn)
    upkeep(turn)
    if rules.campaign.supply or rules.campaign.towns:
        run_economy(turn)
    turn.world.tidy()
    idle = [
        force
        for force in turn.world.forces.values()
        if force.owner == player and not force.is_town and force.id in view.forces
        if force.id not in agenda.named and not view.forces[force.id].journey
        if not force.guarding and force.besieging is None
        if force.heads or force.kind == "cloud-castle"
    ]
    notices = turn.events.notices.get(player, [])
    outcomes = turn.events.outcomes[player]
    found = Forecast(turn.world, rules, outcomes, notices, turn.uncertain, idle, agenda.new_names)
    for outcome in outcomes:
        outcome.message = found.named(outcome.message)
        outcome.warnings = [found.named(warning) for warning in outcome.warnings]
    for notice in notices:
        notice.message = found.named(notice.message)
    return found


def foreseen_turn(view: World, rules: Rules) -> Turn:
    """The coming turn as the view's player knows it, before any order has run."""
    forces = _remembered_towns(view) | remembered_lairs(view) | view.forces
    return Turn(replace(view, forces=forces, next_id=_FIRST_STAND_IN), rules)


def _remembered_towns(view: World) -> dict[int, Force]:
    return {
        town.id: Force(
            town.id, TOWN, town.owner, town.name, place,
            size="unknown", walls=town.walls, market=town.market,
        )
        for atlas in view.atlases.values()
        for place, province in atlas.items()
        for town in province.towns
    }  # fmt: skip


Moment = Literal["before", "after"]  # the march


def at_moment(view: World, lines: Sequence[Line], rules: Rules, moment: Moment) -> Forecast:
    """The view once the lines of that moment have run. Only its world and aliases are filled in."""
    assert view.viewer is not None
    turn = foreseen_turn(view, rules)
    if moment == "after":
        (agenda,) = run_orders(turn, {view.viewer: lines})
    else:
        agenda = Agenda(turn, view.viewer, lines)
        turn.begin_step()
        agenda.run_orders()
        turn.end_step()
    turn.world.tidy()
    return Forecast(turn.world, rules, [], [], turn.uncertain, [], agenda.new_names)


def with_outset(view: World, lines: Sequence[Line], rules: Rules) -> tuple[Forecast, Forecast]:
    """The forecast, and what `at_moment` gives for "before", from one run of the lines."""
    outsets = []

    def keep(turn: Turn, agendas: list[Agenda]) -> None:
        world = turn.world.copy()
        if world.atlases == view.atlases:  # they are bulky, so keep no second copy
            world.atlases = view.atlases
        world.tidy()
        outsets.append(Forecast(world, rules, [], [], {*turn.uncertain}, [], agendas[0].new_names))

    return forecast(view, lines, rules, keep), outsets[0]
