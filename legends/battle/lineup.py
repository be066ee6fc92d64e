"""Works out the fighting figures of a force's characters and soldiers."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import astuple

from legends.battle.fighter import Fighter
from legends.battle.log.record import Combatant, Terms
from legends.world.character import COMMAND_SLOT, Character
from legends.world.force import Force, Slot, Soldiers
from legends.world.rules.battle import BattleRules, MoveType, RaceFigures
from legends.world.rules.rule_set import MAGIC, Rules, Spell
from legends.world.rules.values import Edge


def armour_in_the_saddle(battle: BattleRules, soldiers: Soldiers) -> str | None:
    """What their armour counts as. Else one suit of plate would shield a whole mammoth."""
    best = battle.arms.saddle.get(soldiers.mount or "") if battle.arms else None
    capped = best and battle.armour_class(soldiers.armour) > battle.armour_class(best)
    return best if capped else soldiers.armour


class State(NamedTuple):
    """How a fighter comes to the battle."""

    weary: bool = False  # from a forced march
    hungry: bool = False  # it counts only for soldiers
    in_town: bool = False
    walls: int = 0  # the courses that it fights behind
    raw: int = 0  # of a company's soldiers


def _share(edge: Edge, some: int, heads: int) -> Edge:
    """To the nearest, so that one recruit does not spoil a company, nor a few veterans mend it."""
    return Edge(*((2 * figure * some + heads) // (2 * heads) for figure in astuple(edge)))


class Lineup:
    """Makes the fighters of one battle. At sea no one rides, and ships count."""

    def __init__(self, rules: Rules, *, at_sea: bool) -> None:
        self.rules, self.battle, self.at_sea = rules, rules.battle, at_sea

    def fighters(
        self, force: Force, state_of: Callable[[int | Character], State] = lambda _: State()
    ) -> list[Fighter]:
        """All who can fight in a force, guests included. A company is asked after by its slot."""
        living = [character for character in force.characters.values() if not character.dead]
        levels = [c.level for c in living if c.slot == COMMAND_SLOT and c.owner == force.owner]
        command = max(levels, default=0) // self.battle.command_levels
        fighters = []
        for number, slot in sorted(force.slots.items()):
            if slot.soldiers:
                state = state_of(number)
                led = {"command": Edge(attack=min(command, self.battle.command_most))}
                if state.hungry and self.battle.arms:
                    led["hunger"] = self.battle.arms.hunger
                if state.raw and (raw := self.rules.campaign.raw_recruits):
                    heads = slot.soldiers.count
                    name = "raw" if state.raw == heads else f"raw ({state.raw:,} of {heads:,})"
                    led[name] = _share(raw, state.raw, heads)
                edges = led | self._edges(state)
                fighters.append((self._company(force, number, slot, slot.soldiers, edges), state))
        for character in living:
            state = state_of(character)
            fighters.append((self._character(force, character, self._edges(state)), state))
        for fighter, state in fighters:
            fighter.shelter = state.walls * self.battle.walls.protection if self.battle.walls else 0
        return [fighter for fighter, _ in fighters]

    def _edges(self, state: State) -> dict[str, Edge]:
        edges = {"forced march": self.battle.forced_march} if state.weary else {}
        if state.in_town:
            edges["garrison"] = self.battle.garrison
        if (walls := state.walls) and self.battle.walls:
            each = self.battle.walls.edge
            edges["walls"] = Edge(each.attack * walls, each.defence * walls, each.mov * walls)
        return edges

    def _company(
        self, force: Force, number: int, slot: Slot, soldiers: Soldiers, edges: dict[str, Edge]
    ) -> Fighter:
        ship = None
        if self.at_sea and slot.ships:
            # Where a slot mixes types, its soldiers fight from the one that berths the most.
            ship = max(sorted(slot.ships), key=lambda s: self.rules.items[s].berths * slot.ships[s])
            edges = {ship: self.battle.ships.get(ship, Edge())} | edges
        armour = soldiers.armour if self.at_sea else armour_in_the_saddle(self.battle, soldiers)
        typical = Character(
            0, f"{soldiers.race} soldiers", soldiers.race, force.owner, self.battle.soldier_level,
            number, weapon=soldiers.weapon, armour=armour, mount=soldiers.mount,
            tactics=slot.tactics,
        )  # fmt: skip
        fighter = self._fighter(f"{force.id}/{number}", force, typical, edges, soldiers.count, 0)
        fighter.record.ship, fighter.record.armour = ship, soldiers.armour
        return fighter

    def _character(self, force: Force, character: Character, edges: dict[str, Edge]) -> Fighter:
        hurt = {
            f"{injury.kind} {injury.part}": self.battle.parts.get(injury.part, Edge())
            for injury in character.injuries
        }
        hardiness = character.level * self.battle.hit_points_a_level
        fighter = self._fighter(str(character.id), force, character, hurt | edges, 1, hardiness)
        weapon = character.weapon or fighter.race.weapon
        fighter.specials = {
            name: special
            for name, special in sorted(self.battle.specials.items())
            if name in character.specials
            and special.weapon == weapon
            and special.augment in (None, character.augment)
        }
        # Or an archer whom no one can catch would thin a garrison each week, at no risk.
        is_borne = fighter.move == "flight" or (character.mount and not self.at_sea)
        if self.battle.arms and not (fighter.weapon.missile and is_borne):
            fighter.blows = max(fighter.blows, character.level // self.battle.arms.levels_a_blow)
        spells = self._castable(character)
        fighter.spells = {name: s for name, s in spells.items() if s.effect in ("damage", "heal")}
        if fighter.teleport or any(spell.effect == "teleport" for spell in spells.values()):
            born = max(fighter.teleport, character.skills.get(MAGIC, 0))
            fighter.teleport = self._skill(born, character, "teleport")
        return fighter

    def _castable(self, character: Character) -> dict[str, Spell]:
        return {
            name: spell
            for name, spell in sorted(self.rules.spells.items())
            if character.spells.get(name)
            and character.level >= spell.level
            and character.skills.get(MAGIC, 0) >= spell.magic
        }

    def _fighter(
        self, id: str, force: Force, who: Character, edges: dict[str, Edge], heads: int, extra: int
    ) -> Fighter:
        race = self.battle.race(who.race, flies=self.rules.races[who.race].flies)
        wielded = who.weapon or race.weapon
        weapon = self.battle.weapon(wielded)
        move, mov = self._gait(race, who.skills)
        hit_points = race.hit_points + extra
        riding = who.mount is not None and not self.at_sea
        if who.mount and riding:
            mount = self.battle.mount(who.mount, flies=self.rules.items[who.mount].flies)
            move, mov, hit_points = mount.move, mount.mov, hit_points + mount.hit_points
            edges = {who.mount: Edge(attack=mount.attack)} | edges
        stats = {name: who.stats.get(name, getattr(race, name)) for name in self.battle.stats}
        attack: Terms = {
            "skill": max(race.skill, who.skills.get(wielded, 0)),
            "strength": stats["strength"],
            f"{weapon.stat} for {wielded}": stats[weapon.stat],
        }
        attack |= {name: edge.attack for name, edge in edges.items() if edge.attack}
        worn = self.battle.armour_class(who.armour)
        guards = {who.armour or "": worn, "natural armour": race.natural_armour}
        guards |= {"shield": weapon.shield} | {name: edge.defence for name, edge in edges.items()}
        defence: Terms = {"stamina": stats["stamina"], "level": who.level}
        defence |= {name: figure for name, figure in guards.items() if figure}
        record = Combatant(
            id, 0, who.owner, force.id, who.name, who.race, heads, hit_points, heads * hit_points,
            move, max(min(mov, 1), mov + sum(edge.mov for edge in edges.values())),
            weapon=who.weapon, armour=who.armour, mount=who.mount, attack=attack,
            damage_range=(weapon.least, weapon.most), defence=defence, tactics=who.tactics,
        )  # fmt: skip
        dig = self._skill(race.dig, who, "dig")
        fighter = Fighter(
            record,
            race,
            weapon,
            move,
            who.slot,
            attack=sum(attack.values()),
            dv=sum(defence.values()),
            modifier=weapon.modifier + self.battle.augments.get(who.augment or "", 0),
            worn=worn,
            dig=dig,
            dig_speed=0 if riding else race.dig_speed,
            can_climb=dig > 0 and not riding and move in ("slow", "normal", "fast"),
            teleport=race.teleport,
            spot=self._skill(race.spot, who, "spot"),
        )
        if arms := self.battle.arms:
            ridden = who.mount if riding else None
            fighter.kit = tuple(filter(None, (wielded, who.armour, ridden)))
            fighter.blows = 1 if weapon.missile else arms.blows.get(ridden or "", 1)
            for item in fighter.kit:
                for target, bonus in arms.counters.get(item, {}).items():
                    fighter.counters[target] = fighter.counters.get(target, 0) + bonus
        return fighter

    def _skill(self, born: int, who: Character, skill: str) -> int:
        """With the rule of arms every turn of training counts, and not only those past `born`."""
        trained = who.skills.get(skill, 0)
        return born + trained if self.battle.arms else max(born, trained)

    def _gait(self, race: RaceFigures, skills: Mapping[str, int]) -> tuple[MoveType, int]:
        if race.move in ("slow", "normal"):
            for skill, training in sorted(self.battle.training.items()):
                if skills.get(skill):
                    return training.move, race.mov + training.mov
        return race.move, race.mov
