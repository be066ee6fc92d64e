"""Setting out: a force's movement points in one mode, or why it has none."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from legends.common.prose import counted, listing, plain, several, tenths
from legends.engine.movement.weight import berths, on_the_ground, weigh
from legends.engine.wording import cure_by
from legends.language.reasons import Reason
from legends.world.character import Burden, Character
from legends.world.crews import crew_needed, crew_sum, hands, ships_of
from legends.world.force import Force, Mode, Soldiers
from legends.world.rules.rule_set import Rules


class Pace(NamedTuple):
    points: Decimal | None  # None if the force cannot set out
    words: str  # the sum behind the points, or what stops the force and how to mend it
    reason: Reason | None = None
    load: int | None = None
    capacity: int | None = None


_Lack = tuple[str, int, str, int]  # what a force has, and the more that it needs


class _Gait(NamedTuple):
    """What a force's points on the ground follow from, in any mode."""

    slowest: tuple[Decimal, str]
    charm: Decimal | None
    bonus: tuple[Decimal, str] | None
    load: int
    capacity: int
    lack: _Lack | None = None


def pace(force: Force, mode: Mode, rules: Rules, burden: Burden | None = None) -> Pace:
    """Pass the force's burden, if it is at hand, to save weighing it again for each mode."""
    flies = mode is Mode.FLY
    if flies and force.kind == "legion":
        burden = burden or weigh(force, rules)
        return _fly(force, rules, burden.air_load, burden.lift)
    if flies and force.kind == "fleet":
        burden = burden or weigh(force, rules)
        words = "a fleet cannot fly: use normal, stealth or forced"
        return Pace(None, words, Reason.CANNOT_FLY, burden.cargo_load, burden.cargo)
    return _in_mode(_gait(force, rules, burden), mode, rules)


def paces(force: Force, rules: Rules, burden: Burden) -> dict[Mode, Pace]:
    """In every mode. The three on the ground differ only by a factor, so share the rest."""
    flying, gait = pace(force, Mode.FLY, rules, burden), _gait(force, rules, burden)
    return {mode: flying if mode is Mode.FLY else _in_mode(gait, mode, rules) for mode in Mode}


def hindrance(force: Force, rules: Rules) -> str | None:
    """Why a legion or fleet can set out in no mode at all, if that is so."""
    if force.kind not in ("legion", "fleet"):
        return None
    walks = force.kind == "legion" and (force.population or _crew(force) or force.companies)
    if walks and not _is_stuck(*on_the_ground(force, rules), rules):
        return None  # asked after most orders, so no sum is worded
    burden = weigh(force, rules)
    if force.kind == "fleet":  # which never flies
        stopped = _cannot_sail(force, rules, burden.cargo_load, burden.cargo)
        return stopped.words if stopped else None
    ground = pace(force, Mode.NORMAL, rules, burden)
    if ground.reason and pace(force, Mode.FLY, rules, burden).reason:
        return ground.words
    return None


_NO_CREW = "it holds no one living of yours: add a character, soldiers or population"


def _is_stuck(load: int, capacity: int, rules: Rules) -> bool:
    return load > capacity and load > capacity * rules.movement.overload_limit


def _gait(force: Force, rules: Rules, burden: Burden | None) -> _Gait | Pace:
    """Or else the pace, where the mode makes no difference."""
    if force.is_town:
        return Pace(None, "a location never moves", Reason.IMMOBILE)
    if force.kind == "cloud-castle":
        points = round_down(rules.movement.cloud_castle_points)
        return Pace(points, f"a cloud castle always has {tenths(points)}")
    if force.kind == "fleet":
        burden = burden or weigh(force, rules)
        return _sail(force, rules, burden.cargo_load, burden.cargo)
    load, carry = (burden.ground_load, burden.carry) if burden else on_the_ground(force, rules)
    return _walk(force, rules, load, carry)


def _walk(force: Force, rules: Rules, load: int, capacity: int) -> _Gait | Pace:
    speeds = _walking_speeds(force, rules)
    if not speeds:
        return Pace(None, _NO_CREW, Reason.NO_CREW, load, capacity)
    if _is_stuck(load, capacity, rules):
        limit = rules.movement.overload_limit
        over = load - int(capacity * limit)
        words = (
            f"its load of {load:,} is over {plain(limit)} × its capacity of {capacity:,}: "
            f"shed {over:,} of weight{_or_add(int(-(-over // limit)), 'wagon', rules)}"
        )
        return Pace(None, words, Reason.OVERLOADED, load, capacity)
    gait = _led_by(force, min(speeds), rules, load, capacity)
    return gait._replace(lack=("capacity", capacity, "load", load)) if load > capacity else gait


def _sail(force: Force, rules: Rules, load: int, capacity: int) -> _Gait | Pace:
    if stopped := _cannot_sail(force, rules, load, capacity):
        return stopped
    slowest = min([(rules.items[kind].speed, kind) for kind in ships_of(force, rules)])
    gait = _led_by(force, slowest, rules, load, capacity)
    needed = crew_needed(force, rules)
    if needed and (aboard := hands(force)) < needed:
        return gait._replace(lack=("hands", aboard, "crew", needed))
    return gait


def _cannot_sail(force: Force, rules: Rules, load: int, capacity: int) -> Pace | None:
    def stopped(reason: Reason, words: str) -> Pace:
        return Pace(None, words, reason, load, capacity)

    if not ships_of(force, rules):
        return stopped(Reason.NO_SHIPS, f"it has no ships: give it one with {cure_by('T6')}")
    if (needed := crew_needed(force, rules)) and not hands(force):
        words = f"its ships need a crew of {needed:,} ({crew_sum(force, rules)}), and it has none"
        return stopped(Reason.NO_CREW, f"{words}: add people or soldiers")
    crowded = [
        f"slot {number} has {several(slot.soldiers.count, 'soldier')} and {several(room, 'berth')}"
        for number, slot in sorted(force.slots.items())
        if slot.soldiers and slot.soldiers.count > (room := berths(slot, rules))
    ]
    if crowded:
        cure = f"put ships into that slot with {cure_by('T6')}, or ASSIGN soldiers elsewhere"
        return stopped(Reason.NO_BERTHS, f"{listing(crowded)}: {cure}")
    if load > capacity:
        words = f"{load:,} of cargo, room for {capacity:,}: unload {load - capacity:,}"
        return stopped(Reason.OVERLOADED, words + _or_add(load - capacity, "ship", rules))
    return None


def _fly(force: Force, rules: Rules, load: int, lift: int) -> Pace:
    if not (_crew(force) or force.companies or force.population):
        return Pace(None, _NO_CREW, Reason.NO_CREW, load, lift)
    for number, slot in sorted(force.slots.items()):
        mount = slot.soldiers and slot.soldiers.mount
        if mount and not rules.items[mount].flies:
            words = f"slot {number} rides {mount}, which cannot fly: ASSIGN the riders elsewhere"
            return Pace(None, words, Reason.GROUNDED, load, lift)
    if not lift or load > lift:
        return Pace(None, _lift_wanted(force, rules, load, lift), Reason.NO_LIFT, load, lift)
    points, terms = with_charm(rules.movement.flight_points, "flight", _charm(force, rules))
    points = round_down(points)
    return Pace(points, f"{' + '.join(terms)} = {tenths(points)}", None, load, lift)


def _lift_wanted(force: Force, rules: Rules, load: int, lift: int) -> str:
    over = load - lift
    more = _or_add(max(over, 1), "flier", rules)
    if not lift:
        return f"{load:,} to lift, and no lift: go on the ground{more}"
    enough = [  # only possessions, since what soldiers wear or ride cannot be left
        (weight, kind)
        for kind, count in force.items.items()
        if not rules.items[kind].flies and (weight := rules.items[kind].weight * count) >= over
    ]
    leave = f"shed {over:,} of weight"
    if enough:
        kind = min(enough)[1]
        leave = f"leave {counted(-(-over // rules.items[kind].weight), kind)}"
    return f"{load:,} to lift, {lift:,} of lift: {leave}{more}"


def _or_add(wanted: int, kind: str, rules: Rules) -> str:
    """The other cure: how many of the smallest carrier of that kind would make up the lack."""
    smallest = rules.worked_out.setdefault(Pace, {})
    if kind not in smallest:
        carriers = [
            (item.cargo if kind == "ship" else item.carry, name)
            for name, item in rules.items.items()
            if (item.kind == "mount" and item.flies if kind == "flier" else item.kind == kind)
        ]
        smallest[kind] = min((carrier for carrier in carriers if carrier[0]), default=(0, ""))
    each, name = smallest[kind]
    return f", or add {counted(-(-wanted // each), name)} ({each:,} each)" if each else ""


def _led_by(
    force: Force, slowest: tuple[Decimal, str], rules: Rules, load: int, capacity: int
) -> _Gait:
    movement, crew = rules.movement, _crew(force)
    bonuses = [
        (bonus, skill)
        for skill, bonus in movement.skill_bonus.items()
        for character in crew
        if character.skills.get(skill)
    ]
    return _Gait(slowest, _charm(force, rules), bonuses[0] if bonuses else None, load, capacity)


def _in_mode(gait: _Gait | Pace, mode: Mode, rules: Rules) -> Pace:
    if isinstance(gait, Pace):
        return gait
    slowest, charm, bonus, load, capacity, lack = gait
    factor = rules.movement.stealth if mode is Mode.STEALTH else rules.movement.forced_march
    haste = None if mode is Mode.NORMAL else (factor, mode)
    points, words = ground_sum(slowest, charm, bonus, haste, lack)
    return Pace(points, words, None, load, capacity)


def _charm(force: Force, rules: Rules) -> Decimal | None:
    return rules.movement.charm_bonus if force.charmed else None


def _crew(force: Force) -> list[Character]:
    return [c for c in force.characters.values() if c.owner == force.owner and not c.dead]


def _walking_speeds(force: Force, rules: Rules) -> list[tuple[Decimal, str]]:
    speeds = [(rules.races[race].speed, race) for race in force.population]
    walkers: list[Character | Soldiers] = [*_crew(force), *force.companies]
    for each in walkers:
        race, mount = each.race, each.mount
        speeds.append(
            (rules.items[mount].speed, mount) if mount else (rules.races[race].speed, race)
        )
    return speeds


@lru_cache(maxsize=4096)  # most forces have one of a few sums
def ground_sum(
    slowest: tuple[Decimal, str],
    charm: Decimal | None,
    bonus: tuple[Decimal, str] | None,
    haste: tuple[Decimal, Mode] | None,
    lack: _Lack | None,
) -> tuple[Decimal, str]:
    points, terms = with_charm(*slowest, charm)
    if bonus:
        points += bonus[0]
        terms.insert(1, f"{bonus[1]} {plain(bonus[0])}")
    factors = []
    if haste:
        points *= haste[0]
        factors.append(f" × {haste[1].word} {plain(haste[0])}")
    has, had, needs, needed = lack or ("", 1, "", 1)
    if lack:
        factors.append(f" × {has} {had:,} ÷ {needs} {needed:,}")
    rounded = round_down(points, had, needed)
    exact = rounded * needed == points * had
    words = f"({' + '.join(terms)})" if factors and len(terms) > 1 else " + ".join(terms)
    words += f"{''.join(factors)} = {tenths(rounded)}{'' if exact else ', rounded down'}"
    return rounded, words


def with_charm(base: Decimal, what: str, charm: Decimal | None) -> tuple[Decimal, list[str]]:
    terms = [f"{what} {plain(base)}"]
    return (base, terms) if charm is None else (base + charm, [*terms, f"charm {plain(charm)}"])


def round_down(points: Decimal, times: int = 1, over: int = 1) -> Decimal:
    # In whole numbers, so that a long division is never rounded twice.
    numerator, denominator = points.as_integer_ratio()
    return Decimal(10 * numerator * times // (denominator * over)).scaleb(-1)
