"""What a force holds that can be handed to another, and the order that hands it over."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from legends.common.faults import LegendsError
from legends.engine.forecast import Forecast
from legends.engine.movement.weight import berths
from legends.engine.orders.transfers.assign import Assign
from legends.engine.orders.transfers.give import Give
from legends.engine.orders.transfers.join import Join
from legends.engine.orders.transfers.migrate import Migrate
from legends.world.force import SLOTS, Force, Soldiers
from legends.world.rules.rule_set import Rules


class Holding(Struct, frozen=True):
    kind: Literal["character", "soldiers", "people", "ship", "item"]
    name: str  # a character's id, or the name of a race or item
    slot: int = 0
    count: int = 1
    label: str = ""
    berth: int = 0  # for a fleet's ship, the slot that it would best go to
    leads: bool = False  # a character that could form a force


def holdings(state: Forecast, force: Force, player: int) -> Iterator[Holding]:
    rules = state.rules
    for each in force.characters.values():
        if each.owner == player and state.named(str(each.id)).isdigit():  # not hired in this turn
            yield Holding("character", str(each.id), label=each.label, leads=not each.dead)
    for number, slot in force.slots.items():
        if men := slot.soldiers:
            label = f"{men.sort_of(men.count)}, slot {number}"
            yield Holding("soldiers", men.sort, number, men.count, label)
        for kind, count in slot.ships.items():
            yield Holding(
                "ship", kind, number, count, f"{kind}, slot {number}", _berth(force, number, rules)
            )
    for race, count in force.population.items():
        yield Holding("people", race, 0, count, f"{race} population")
    for kind, count in force.items.items():
        if rules.items[kind].kind == "ship":
            yield Holding("ship", kind, 0, count, kind, _berth(force, 0, rules))
        else:
            yield Holding("item", kind, 0, count, kind)


def _berth(fleet: Force, present: int, rules: Rules) -> int:
    """The other slot whose soldiers are shortest of berths; or, with none, the first."""
    lacking = {
        number: slot.soldiers.count - berths(slot, rules)
        for number, slot in fleet.slots.items()
        if slot.soldiers and number != present
    }
    first = next(number for number in SLOTS if number != present)
    return max(lacking, key=lacking.__getitem__, default=first)


def handing_over(
    state: Forecast, giver: Force, receiver: Force, thing: Holding, count: int | None, slot: int
) -> str:
    """`slot` is where soldiers or a fleet's own ships are to go; for soldiers, 0 picks one."""
    ends = {"giver": state.named(str(giver.id)), "to": state.named(str(receiver.id))}
    if thing.kind == "character":
        return Join.write({"source": ends["giver"], "to": ends["to"], "who": [thing.name]})
    if thing.kind == "people":
        return Migrate.write(ends | {"race": thing.name, "count": count})
    if thing.kind == "soldiers":
        men = giver.slots[thing.slot].soldiers if thing.slot in giver.slots else None
        target = {"target": ends["to"], "target_slot": slot or _room(receiver, men, state.rules)}
        source = {"source": ends["giver"], "source_slot": thing.slot}
        return Assign.write(source | target | {"count": count})
    wants: list[tuple[str, int | None]] = [(thing.name, count)]
    values = ends | {"slot": thing.slot or None, "wants": wants}
    if thing.kind == "ship" and receiver is giver:
        return Give.write(values | {"to": slot})
    if thing.kind == "ship":  # with a ship first, the receiver would be read as a slot
        others = [name for name, item in state.rules.items.items() if item.kind != "ship"]
        wants.insert(0, ("food" if "food" in others else others[0], 0))
    return Give.write(values)


def _room(force: Force, newcomers: Soldiers | None, rules: Rules) -> int:
    """A slot of their like, or else an empty one; on a fleet, the one with most berths free."""
    free = {}
    for number in SLOTS:
        slot = force.slots.get(number)
        there = slot.soldiers if slot else None
        if there is None or (newcomers and there.sort == newcomers.sort):
            room = berths(slot, rules) - (there.count if there else 0) if slot else 0
            free[number] = (max(room, 0), there is not None)
    if not free:
        raise LegendsError("Every slot there holds soldiers of another sort. Empty one first.")
    return max(free, key=free.__getitem__)
