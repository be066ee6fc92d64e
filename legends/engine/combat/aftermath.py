"""What a battle leaves behind: the dead, the injured, the beaten falling back, towns taken."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from legends.battle.dice import Dice
from legends.battle.log.record import Battle, BattleSide, Sequel
from legends.engine.combat.conflicts import Conflict
from legends.engine.combat.plunder import Plundering
from legends.engine.economy.unearned import change_owner
from legends.engine.events import March
from legends.engine.facts.battles import TownTaken, TownUnheld
from legends.engine.facts.fact import Named
from legends.engine.facts.marches import RearguardLost
from legends.engine.journey import break_off
from legends.engine.movement.steps import Gait, step_cost
from legends.engine.state import Turn
from legends.world.force import Force, Mode
from legends.world.places import Place
from legends.world.stacks import Stacks, add, add_all
from legends.world.world import NOBODY, Side


class Aftermath:
    def __init__(
        self,
        turn: Turn,
        battle: Battle,
        conflict: Conflict,
        sides: Sequence[Side],
        marches: Mapping[int, March],
        seed: str,
    ) -> None:
        self.turn, self.world, self.battle = turn, turn.world, battle
        self.forces, self.sallies, self.marches = conflict.forces, conflict.sallies, marches
        self.conflict = conflict
        self.sides = dict(zip(sides, battle.sides, strict=True))
        around = [place for place in self.world.map.around(battle.place) if place != battle.place]
        self.around = Dice(f"{seed} falling back").shuffled(around)

    def settle(self) -> None:
        self._apply_losses()
        for side in self.battle.sides:
            for player in side.players if side.result == "beaten" else ():
                self._leave_rearguard(player)
        plunderings = [
            Plundering(self.turn, rule, self.battle, self.conflict, side)
            for side in self.battle.sides
            if (rule := self.turn.rules.plunder)
            if side.result == "beaten" and self.battle.victors_over(side)
        ]
        for each in plunderings:
            each.strip()
        self._give_ground()
        for each in plunderings:
            each.carry_off()
        for force in self.forces:
            if not (force.heads or force.is_town):
                force.guarding, force.besieging = False, None

    def _leave_rearguard(self, player: int) -> None:
        """Or a guard that always runs could halt an army, or close a market, turn after turn."""
        turn, place, rule = self.turn, self.battle.place, self.turn.rules.campaign.guards
        own = [force for force in self.forces if force.owner == player]
        if not rule or (player, place) not in turn.holds.engaged or any(f.is_town for f in own):
            return
        dead = sum(f.killed for f in self.battle.fighters if f.owner == player and f.is_company)
        owed = rule.soldiers - dead
        for force in own:
            lost: Stacks = {}
            for _, slot in sorted(force.slots.items()):
                if (company := slot.soldiers) and (count := min(owed, company.count)) > 0:
                    add_all(lost, dict.fromkeys([company.race, *company.kit], count))
                    left, owed = company.count - count, owed - count
                    slot.soldiers = replace(company, count=left) if left else None
            if lost:
                add_all(turn.events.ledger.lost, lost)
                turn.tell(player, RearguardLost(Named.of(force), place, rule.soldiers, dead, lost))

    def _give_ground(self) -> None:
        for force in self.forces:
            side = self.sides.get(self.world.side(force.owner))
            if side is None or side.result != "beaten":
                continue
            if force.journey:
                break_off(self.turn, force)
            if force.id in self.sallies:
                continue  # its fighters run back within the walls
            if force.is_town:
                self._surrender(force, side)
            elif force.heads:
                self._fall_back(force, side)

    def _apply_losses(self) -> None:
        for fighter in self.battle.fighters:
            force = self.world.forces[fighter.force]
            force.stealthy &= not fighter.shown
            add_all(self.turn.events.ledger.lost, fighter.lost)
            if fighter.is_company:
                slot = force.slots[int(fighter.id.partition("/")[2])]
                assert slot.soldiers is not None
                left = fighter.survivors
                slot.soldiers = replace(slot.soldiers, count=left) if left else None
            else:
                character = force.characters[int(fighter.id)]
                character.dead = not fighter.left
                # A part bears one injury: the worse, or else the newer.
                hurts = [*character.injuries, *fighter.injuries]
                hurts.sort(key=lambda injury: injury.kind == "maimed")
                if fighter.injuries:
                    character.injuries = list({hurt.part: hurt for hurt in hurts}.values())

    def _surrender(self, town: Force, side: BattleSide) -> None:
        captor = self._captor(side)
        if captor is None:
            if self.turn.rules.battle.arms and self.battle.victors_over(side):
                unheld = TownUnheld(Named.of(town), self.turn.who(town.owner))
                for player in (player for each in self.battle.sides for player in each.players):
                    self.turn.tell(player, unheld)
            return
        loser, town.guarding, town.forgone = town.owner, False, ()
        change_owner(self.turn, town, captor)
        name = self.world.players[captor].name if captor in self.world.players else "the neutrals"
        self.battle.sequels.append(
            Sequel("captured", side.number, town.id, town.name, owner=captor, owner_name=name)
        )
        who = self.turn.who
        self.turn.record(TownTaken(Named.of(town), town.place, who(loser), who(captor)))
        crew = [c for c in town.characters.values() if self.world.allied(c.owner, loser)]
        if loser != NOBODY and (town.companies or not all(c.dead for c in crew)):
            self._fall_back(self.turn.march_out(town, loser, crew), side)
        for slot in town.slots.values():
            # Those whom no one leads lay down their arms and go home.
            if soldiers := slot.soldiers:
                add(town.population, soldiers.race, soldiers.count)
                add_all(town.items, dict.fromkeys(soldiers.kit, soldiers.count))
            slot.soldiers = slot.tactics = None

    def _captor(self, beaten: BattleSide) -> int | None:
        """Of the unbeaten foe that holds the most ground, the player with most strength left."""
        claimants = self.battle.fighters
        if self.turn.rules.battle.arms:  # only soldiers hold a town
            claimants = [each for each in claimants if each.is_company and each.left]
        able = {fighter.side for fighter in claimants}
        victors = [side for side in self.battle.victors_over(beaten) if side.number in able]
        if not victors:
            return None
        victor = max(victors, key=lambda side: side.held)
        fighters = [fighter for fighter in claimants if fighter.side == victor.number]
        # No one shows, if the town had no fighters.
        fighters = [fighter for fighter in fighters if fighter.shown] or fighters
        strengths: Counter[int] = Counter()
        for fighter in fighters:
            strengths[fighter.owner] += fighter.left
        return strengths.most_common(1)[0][0]

    def _fall_back(self, force: Force, side: BattleSide) -> None:
        """The way it came, or else towards a friend's town and away from a foe's."""
        survey, here = self.turn.survey, force.place
        march = self.marches.get(force.id)
        gait = Gait.of(force, march.mode if march else Mode.NORMAL)
        came_from = [march.start, *(step.place for step in march.steps)][-2] if march else None
        merits: dict[Place, tuple[bool, bool, bool]] = {}
        for place in self.around:
            if (province := survey.at(place)) and step_cost(survey, gait, here, place) is not None:
                friendly = any(self.world.at_peace(t.owner, force.owner) for t in province.towns)
                merits[place] = place == came_from, friendly or not province.towns, friendly
        refuge = max(merits, key=merits.__getitem__, default=None)
        force.place = refuge or here
        kind: Final = "fell-back" if refuge else "cornered"
        sequel = Sequel(kind, side.number, force.id, force.name, refuge, force.owner)
        self.battle.sequels.append(sequel)
