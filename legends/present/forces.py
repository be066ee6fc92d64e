"""One of a player's forces, weighed once and put into words for the report and the order form."""

from collections.abc import Iterator, Mapping

from legends.common.prose import counted, listing, several
from legends.engine.movement.pace import hindrance, paces
from legends.engine.movement.weight import berths, manifest, total
from legends.engine.orders.forces.tactics import describe
from legends.present.crowds import CHARACTERS
from legends.world.character import COMMAND_SLOT, Character, Tactics
from legends.world.force import Force, Mode, Slot
from legends.world.rules.rule_set import Rules

_ROLES = ("character", "soldier", "rider", "population")


class ForceSummary:
    def __init__(self, force: Force, rules: Rules) -> None:
        self.force, self._rules = force, rules
        self.entries = list(manifest(force, rules))
        self.burden = total(self.entries)
        self.paces = paces(force, rules, self.burden)

    @property
    def hindrance(self) -> str | None:
        """Why a force that should move can do so in no mode."""
        return hindrance(self.force, self._rules) if self.paces[Mode.NORMAL].reason else None

    def weight_sum(self, part: str) -> str:
        """How one part of the burden adds up: "sword 5 + 40 spears × 6 + 100 food"."""
        index = self.burden._fields.index(part)
        counts: dict[tuple[str, int], int] = {}
        rows, more = self.entries, []
        if len(self.force.characters) > CHARACTERS + 1:
            guests = [row for row in rows if row.what.startswith("guest ")]
            more = guests[CHARACTERS:] if guests[CHARACTERS + 1 :] else []
            summed = {row.what for row in more}
            rows = [row for row in rows if row.what not in summed]
        for what, number, burden in rows:
            if each := burden[index]:
                key = self._race(what) if " " in what else what, each
                counts[key] = counts.get(key, 0) + number
        # No-break spaces keep a term on one line.
        terms = [_term(number, what, each) for (what, each), number in counts.items()]
        if rest := more and sum(row.each[index] for row in more):
            terms.append(f"{rest:,} for {len(more):,} more guests")
        return "\n".join(terms).replace(" ", "\xa0").replace("\n", " + ")

    def _race(self, what: str) -> str:
        """Characters, soldiers and people of one race make one term."""
        race, _, role = what.removeprefix("mounted ").rpartition(" ")
        return race if role in _ROLES and race in self._rules.races else what


def _term(number: int, what: str, each: int) -> str:
    """Nothing is multiplied by 1."""
    if each == 1:
        return counted(number, what)
    return f"{what} {each:,}" if number == 1 else f"{counted(number, what)} × {each:,}"


def kind_words(force: Force) -> str:
    return force.kind.replace("-", " ")


def onlookers(rules: Rules) -> str:
    """Who sees a force that is hidden."""
    skills = rules.sight.spotters
    spotters = [f"a {listing(skills, 'or')} in its province"] if skills else []
    return listing(["its allies", "its guests", *spotters])


def stack_words(stacks: Mapping[str, int]) -> str:
    return ", ".join([counted(count, kind) for kind, count in stacks.items()])


def post_words(character: Character) -> str:
    if character.dead:
        return "dead"
    if character.slot == COMMAND_SLOT:
        return "commands"
    return f"slot {character.slot}" if character.slot else ""


def character_words(character: Character, rules: Rules) -> str:
    sentences = filter(None, _about(character, rules))
    return " ".join([f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences])


def _about(character: Character, rules: Rules) -> Iterator[str]:
    figures = (*character.skills.items(), *character.stats.items())
    yield ", ".join(
        [character.race, f"level {character.level}", *[f"{name} {n}" for name, n in figures]]
    )
    weapon = character.weapon and " ".join(filter(None, (character.augment, character.weapon)))
    kit = (("wields", weapon), ("wears", character.armour), ("rides", character.mount))
    yield ", ".join([f"{verb} {item}" for verb, item in kit if item])
    if character.items:
        yield f"has {stack_words(character.items)}"
    if character.spells:
        held = [name for name, memorised in character.spells.items() if memorised]
        used = sum(rules.spells[name].slots for name in held)
        memory = f"{used} of {several(rules.magic.memory_slots, 'slot')}"
        yield f"memorised {_spells(held, rules) or 'nothing'}: {memory}"
        if rest := [name for name, memorised in character.spells.items() if not memorised]:
            yield f"also in the spell book: {_spells(rest, rules)}"
    if character.specials:
        yield f"special moves: {', '.join(character.specials)}"
    for injury in character.injuries:
        heals = f", heals in {several(injury.turns, 'turn')}" if injury.kind == "crippled" else ""
        yield f"{injury.kind} {injury.part}{heals}"
    if character.tactics:
        yield _tactics(character.tactics, rules)


def _spells(names: list[str], rules: Rules) -> str:
    return ", ".join(f"{name} ({rules.spells[name].number})" for name in names)


def _tactics(tactics: Tactics, rules: Rules) -> str:
    return f"tactics: {describe(tactics, rules.battle.retreat)}"


def slot_words(slot: Slot, force: Force, rules: Rules) -> str:
    """What a slot holds, to follow its number of soldiers."""
    parts = [slot.soldiers.sort_of(slot.soldiers.count) if slot.soldiers else "soldiers"]
    if force.kind == "fleet":
        room, count = berths(slot, rules), slot.soldiers.count if slot.soldiers else 0
        ships = " + ".join(
            f"{counted(number, kind)} × {rules.items[kind].berths:,}"
            for kind, number in slot.ships.items()
        )
        state = f"{count - room:,} SHORT" if count > room else f"{room - count:,} free"
        parts.append(
            f"{ships + ' =' if ships else 'no ships, so'} {several(room, 'berth')}, {state}"
        )
    elif slot.ships:
        parts.append(stack_words(slot.ships))
    if slot.tactics:
        parts.append(_tactics(slot.tactics, rules))
    return "; ".join(parts)
