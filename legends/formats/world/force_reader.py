"""Reads `<force>` and all that it holds."""

from typing import Any, Literal

from msgspec import Struct

from legends.common.prose import nearest
from legends.formats.world.forms import allow, read_extras
from legends.formats.world.values import LARGEST_STACK, Scope
from legends.formats.xml_file import Node
from legends.world.character import COMMAND_SLOT, KIT, STANCES, Burden, Character, Injury, Tactics
from legends.world.force import KINDS, SLOTS, Force, Journey, Mode, Slot, Soldiers, default_name
from legends.world.rules.rule_set import spelling
from legends.world.stacks import Stacks, add
from legends.world.world import NOBODY

_INJURIES: list[Literal["crippled", "maimed"]] = ["crippled", "maimed"]


class ForceReader:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._rules, self._view = scope, scope.rules, scope.players is None
        self.ids: dict[int, int | None] = {}  # each with the line that uses it

    def force(self, node: Node) -> Force:
        more = self._extras(
            node,
            Force,
            "id kind owner name x y charmed stealthy" + (" size seen" if self._view else ""),
            "character slot population item journey",
        )
        number, kind = self._id(node), node.choice("kind", KINDS)
        name, place = node.name(default_name(kind, number)), self._scope.place(node)
        owner = self._scope.player(node, "owner", NOBODY)
        force = Force(number, kind, owner, name, place, size=node.get("size"), **more)
        force.charmed = node.flag("charmed")
        force.stealthy = node.flag("stealthy") and kind in ("legion", "fleet")
        force.items = self._stacks(node, "item", "kind", "item")
        force.population = self._stacks(node, "population", "race", "race")
        for child in node.children("character"):
            character = self._character(child, force.owner)
            force.characters[character.id] = character
        for child in node.children("slot"):
            slot = child.number("number", None, SLOTS[0], SLOTS[-1])
            if slot in force.slots:
                child.fault(f"number {slot} is given twice in this force. Merge the two.")
            force.slots[slot] = self._slot(child, force)
        if journey := node.child("journey"):
            more = self._extras(journey, Journey, "mode x y")
            mode = Mode(journey.number("mode", Mode.NORMAL, min(Mode), max(Mode)))
            force.journey = Journey(mode, self._scope.place(journey), **more)
            if force.is_town:
                journey.fault("cannot stand in a location, which never moves. Remove it.")
        return force

    def _id(self, node: Node) -> int:
        number = node.number("id", None, 1)
        if number in self.ids and node.get("id") == str(number):
            node.fault(
                f"id {number} is already used on line {self.ids[number]}. "
                "Forces and characters share one set of ids: choose another."
            )
        self.ids.setdefault(number, node.line)
        return number

    def _extras(self, node: Node, kind: type[Struct], names: str, tags: str = "") -> dict[str, Any]:
        allow(node, kind, names, tags)
        return read_extras(node, kind, self._scope)

    def _kit(self, node: Node) -> dict[str, str]:
        kit = {use: self._scope.named(node, use, "item") for use in KIT if node.get(use)}
        for use, item in kit.items():
            if item and self._rules.items[item].kind != use:
                node.fault(f'{use}="{item}" is no {use}. Make it an <item>, or name a {use}.')
        return kit

    def _stacks(self, node: Node, tag: str, attribute: str, table: str) -> Stacks:
        stacks: Stacks = {}
        for child in node.children(tag):
            child.allow(f"{attribute} count")
            kind = self._scope.named(child, attribute, table)
            add(stacks, kind, child.number("count", None, 0, LARGEST_STACK))
        stacks.pop("", None)
        return stacks

    def _slot(self, node: Node, force: Force) -> Slot:
        more = self._extras(node, Slot, "number", "soldiers item tactics")
        slot = Slot(
            ships=self._stacks(node, "item", "kind", "item"), tactics=self._tactics(node), **more
        )
        for kind in slot.ships:
            if force.kind != "fleet" or self._rules.items[kind].kind != "ship":
                node.fault(f"holds {kind}, but only a fleet's ships go in slots. Move it out.")
        if child := node.child("soldiers"):
            more = self._extras(child, Soldiers, "race count weapon armour mount")
            race, kit = self._scope.named(child, "race", "race"), self._kit(child)
            count = child.number("count", None, 0, LARGEST_STACK)
            slot.soldiers = Soldiers(race, count, **kit, **more) if count else None
        return slot

    def _character(self, node: Node, host: int) -> Character:
        more = self._extras(
            node,
            Character,
            "id name race owner level slot dead weapon armour mount augment",
            "skill spell item stat special injury tactics" + (" burden" if self._view else ""),
        )
        number, battle = self._id(node), self._rules.battle
        name = node.name(default_name("character", number))
        race = self._scope.named(node, "race", "race")
        character = Character(number, name, race, self._scope.player(node, "owner", host), **more)
        character.dead = node.flag("dead")
        character.level = node.number("level", 1)
        character.slot = node.number("slot", 0, 0, COMMAND_SLOT)
        character.weapon, character.armour, character.mount = map(self._kit(node).get, KIT)
        character.items = self._stacks(node, "item", "kind", "item")
        character.tactics = self._tactics(node)
        if node.get("augment"):
            character.augment = node.choice("augment", [*battle.augments] or [""])
        for child in node.children("stat"):
            child.allow("name value")
            character.stats[child.choice("name", [*battle.stats])] = child.number("value", None)
        for child in node.children("special"):
            child.allow("name")
            if (move := child.choice("name", [*battle.specials] or [""])) not in character.specials:
                character.specials.append(move)
        for child in node.children("injury"):
            more = self._extras(child, Injury, "part kind turns")
            kind = child.choice("kind", _INJURIES)
            part = child.choice("part", [*battle.parts])
            turns = child.number("turns", int(kind == "crippled"))
            character.injuries.append(Injury(part, kind, turns, **more))
        if burden := node.child("burden"):
            names = [field.replace("_", "-") for field in Burden._fields]
            character.burden = Burden(*(burden.number(name, 0, 0, 10**29) for name in names))
        self._skills(node, character)
        self._spells(node, character.spells)
        return character

    def _skills(self, node: Node, character: Character) -> None:
        for child in node.children("skill"):
            child.allow("name level")
            skill = spelling(child.name("") or child.get("name", required=True) or "")
            # A GM may add skills for colour, but one so near a real skill is a slip.
            if skill and skill not in self._rules.skills and nearest(skill, self._rules.skills):
                child.unknown("name", skill, self._rules.skills)
            if skill in character.skills:
                child.fault(f"{skill} is given twice for this character. Keep one.")
            character.skills[skill] = child.number("level", 1)

    def _spells(self, node: Node, book: dict[str, bool]) -> None:
        for child in node.children("spell"):
            child.allow("number memorised")
            if spell := self._scope.named(child, "number", "spell"):
                book[spell] = child.flag("memorised") or book.get(spell, False)
        used = sum(self._rules.spells[name].slots for name in book if book[name])
        if used > (room := self._rules.magic.memory_slots):
            node.fault(f"has memorised {used} slots of spells, and memory holds {room}. Drop one.")

    def _tactics(self, parent: Node) -> Tactics | None:
        node = parent.child("tactics")
        if node is None:
            return None
        more = self._extras(node, Tactics, "stance retreat risk")
        retreat = node.number("retreat", 0, 0, 100) if node.has("retreat") else None
        return Tactics(node.choice("stance", STANCES), retreat, node.flag("risk"), **more)
