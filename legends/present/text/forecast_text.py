"""A forecast as plain text: the body of a receipt, and what `legends check` prints."""

from collections.abc import Iterator

from legends.common.prose import listing, several
from legends.engine.economy.camps import Camp, camps
from legends.engine.events import March, Notice, Outcome
from legends.engine.forecast import Forecast
from legends.engine.movement.pace import hindrance
from legends.engine.movement.weight import weigh
from legends.world.force import Force
from legends.world.places import at

_WHEN = {"before": "before the march", "march": "in the march", "after": "after the march"}
_WORTH_TELLING = ("journey", "route", "disbanded", "guest", "supply", "siege", "strain")


def forecast_text(forecast: Forecast) -> str:
    outcomes = forecast.outcomes
    sound = [o for o in outcomes if not o.open_warnings and not o.is_fault]
    besides = [notice for notice in forecast.notices if notice.kind in _WORTH_TELLING]
    parts = [
        [_verdict(forecast)],
        _part("To mend", [o for o in outcomes if o.is_fault]),
        _part("Warnings", [o for o in outcomes if o.open_warnings and not o.is_fault]),
        _part("Your lines" if len(sound) == len(outcomes) else "The other lines", sound),
        _titled("Dangers", [f"  {notice.message}" for notice in dangers(forecast)]),
        _titled("Besides", [f"  {notice.message}" for notice in besides]),
        _titled("Where your forces end", list(_forces(forecast))),
        _titled("Food left after this turn", list(_food(forecast))),
        _titled(
            "Left idle", [f"  {listing(f.label for f in forecast.idle)}"] * bool(forecast.idle)
        ),
        ["This goes by your last report. Other players' orders and battles may change it."],
    ]
    return "\n\n".join("\n".join(part) for part in parts if part) + "\n"


def _verdict(forecast: Forecast) -> str:
    outcomes = forecast.outcomes
    counts = [several(forecast.faults, "fault") if forecast.faults else "no faults"]
    if warned := sum(len(outcome.open_warnings) for outcome in outcomes) + len(dangers(forecast)):
        counts.append(several(warned, "warning"))
    if uncertain := sum(outcome.uncertain for outcome in outcomes):
        counts.append(f"{uncertain:,} uncertain")
    lines = several(len(outcomes), "line")
    return f"Forecast for turn {forecast.world.turn}: {lines}, {', '.join(counts)}."


def dangers(forecast: Forecast) -> list[Notice]:
    """Hunger, desertion and revolt that the orders would bring on, or bring near."""
    kinds = ("food", "shortage", "desertion", "unrest", "revolt")
    return [notice for notice in forecast.notices if notice.kind in kinds]


def food_left(camp: Camp) -> str:
    turns = several(camp.turns or 0, "turn")
    return f"{camp.stock:,} food at {camp.need:,} a turn, so {turns}"


def _food(forecast: Forecast) -> Iterator[str]:
    for camp in camps(forecast.world, forecast.rules):
        if camp.turns is not None:
            who = listing(force.label for force in camp.forces if camp.eats[force.id])
            yield forecast.named(f"  {who} at {at(camp.place)}: {food_left(camp)}")


def _titled(title: str, lines: list[str]) -> list[str]:
    return [title, *lines] if lines else []


def _part(title: str, outcomes: list[Outcome]) -> list[str]:
    return _titled(title, [line for outcome in outcomes for line in _order(outcome)])


def _order(outcome: Outcome) -> Iterator[str]:
    status = f"{outcome.status} ({outcome.reason})" if outcome.reason else outcome.status
    if outcome.uncertain:
        status = "uncertain" if outcome.status == "done" else f"uncertain, perhaps {status}"
    yield f"  Line {outcome.line}: {outcome.text}"
    yield f"    {status.capitalize()}, {_WHEN[outcome.when]}. {outcome.message}"
    yield from (f"    Warning: {warning}" for warning in outcome.warnings)
    if outcome.march and outcome.march.points is not None:
        yield from _march(outcome.march)


def _march(march: March) -> Iterator[str]:
    yield f"    Points: {march.sum}"
    yield from (f"      {at(step.place)}: {step.sum}" for step in march.steps)
    if march.ahead:
        yield f"      Then: {' '.join(map(at, march.ahead))}"


def _forces(forecast: Forecast) -> Iterator[str]:
    for force in forecast.world.forces.values():
        if force.owner == forecast.world.viewer and not force.is_town:
            where = at(force.place) + (" or beyond (uncertain)" * (force.id in forecast.uncertain))
            yield forecast.named(f"  {force.label}: {where}{_weight(force, forecast)}")


def _weight(force: Force, forecast: Forecast) -> str:
    if force.kind == "cloud-castle":
        return ""
    burden = weigh(force, forecast.rules)
    if force.kind == "fleet":
        words = f"; load {burden.cargo_load:,} of cargo capacity {burden.cargo:,}"
    else:
        words = f"; load {burden.ground_load:,} of capacity {burden.carry:,}"
        words += f"; {burden.air_load:,} to lift, {burden.lift:,} of lift" if burden.lift else ""
    return words + ("; cannot move" if hindrance(force, forecast.rules) else "")
