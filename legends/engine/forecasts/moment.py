"""A forecast stopped part-way, for a client that shows forces as they set out or as they arrive."""

from collections.abc import Sequence
from typing import Literal

from legends.engine.forecasts.forecast import Forecast, forecast, foreseen_turn
from legends.engine.lines.agenda import Agenda
from legends.engine.state import Turn
from legends.engine.turn import run_orders
from legends.language.sections import Line
from legends.world.rules.rule_set import Rules
from legends.world.world import World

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
