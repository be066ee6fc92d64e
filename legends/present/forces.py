"""One of a player's forces, weighed once and put into words for the report and the order form."""

from collections.abc import Mapping

from legends.common.prose import capitalised, counted, listing, several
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
        self.entries = manifest(force, rules)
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
        rows, more = self.entries, {}
        if len(self.force.characters) > CHARACTERS + 1:
            guests = {what: burden for what, _, burden in rows if what.startswith("guest ")}
            if len(guests) > CHARACTERS + 1:
                more = dict([*guests.items()][CHARACTERS:])
            rows = [row for row in rows if row[0] not in more]
        for what, number, burden in rows:
            if each := burden[index]:
                key = self._race(what) if " " in what else what, each
                counts[key] = counts.get(key, 0) + number
        # No-break spaces keep a term on one line.
        terms = [_term(number, what, each) for (what, each), number in counts.items()]
        if rest := sum(burden[index] for burden in more.values()):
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


def character_words(c: Character, rules: Rules) -> str:
    about = f"{capitalised(c.race)}, level {c.level}"
    for name, figure in (*c.skills.items(), *c.stats.items()):
        about += f", {name} {figure}"
    sentences, kit = [about], []
    if c.weapon:
        kit.append(f"wields {c.augment} {c.weapon}" if c.augment else f"wields {c.weapon}")
    if c.armour:
        kit.append(f"wears {c.armour}")
    if c.mount:
        kit.append(f"rides {c.mount}")
    if kit:
        sentences.append(capitalised(", ".join(kit)))
    if c.items:
        sentences.append(f"Has {stack_words(c.items)}")
    if c.spells:
        sentences += _magic(c.spells, rules)
    if c.specials:
        sentences.append(f"Special moves: {', '.join(c.specials)}")
    for injury in c.injuries:
        heals = f", heals in {several(injury.turns, 'turn')}" if injury.kind == "crippled" else ""
        sentences.append(f"{capitalised(injury.kind)} {injury.part}{heals}")
    if c.tactics:
        sentences.append(capitalised(_tactics(c.tactics, rules)))
    return ". ".join(sentences) + "."


def _magic(book: Mapping[str, bool], rules: Rules) -> list[str]:
    held: list[str] = []
    rest: list[str] = []
    used = 0
    for name, memorised in book.items():
        spell = rules.spells[name]
        (held if memorised else rest).append(f"{name} ({spell.number})")
        used += spell.slots * memorised
    slots = several(rules.magic.memory_slots, "slot")
    memory = f"Memorised {', '.join(held) or 'nothing'}: {used} of {slots}"
    return [memory, f"Also in the spell book: {', '.join(rest)}"] if rest else [memory]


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
