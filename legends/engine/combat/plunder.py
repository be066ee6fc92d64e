"""Plunder: what a beaten side loses, and what the victors carry off."""

from bisect import bisect_left
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import chain

from msgspec.structs import replace

from legends.battle.log.record import Battle, BattleSide
from legends.engine.combat.conflicts import Conflict
from legends.engine.economy.unearned import part_with, receive, scoring
from legends.engine.facts.fact import Named
from legends.engine.facts.plunder import Haul, Plundered, PlunderTaken, SpoilsDivided
from legends.engine.guards import soldiers_of
from legends.engine.hardships import LOOSE, Group
from legends.engine.movement.pace import pace
from legends.engine.movement.weight import berths, weigh
from legends.engine.state import Turn
from legends.world.character import Character
from legends.world.crews import crew_needed, hands, ships_of
from legends.world.force import Force, Mode
from legends.world.rules.campaign import CROWNS, LOT
from legends.world.rules.plunder import Plunder
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks, add, add_all, take, total_of
from legends.world.world import NOBODY, World


class Plundering:
    """Of one beaten side: `strip` its forces before they fall back, and `carry_off` after."""

    def __init__(
        self, turn: Turn, rule: Plunder, battle: Battle, conflict: Conflict, beaten: BattleSide
    ) -> None:
        self.turn, self.rules, self.rule = turn, turn.rules, rule
        self.battle, self.conflict, self.beaten = battle, conflict, beaten
        victor = max(battle.victors_over(beaten), key=lambda side: side.held)
        self.captor = victor.players[0]
        self.side = turn.world.side(self.captor)
        self.victors = [each for each in battle.fighters if each.side == victor.number]
        self.spoils: Stacks = {}
        self.scattered: Stacks = {}

    def strip(self) -> None:
        losers = [force for force in self.conflict.forces if force.owner in self.beaten.players]
        if any(force.id in self.conflict.sallies for force in losers):
            return  # all shelter within the walls
        for force in losers:
            # A town passes whole to its captor, and a lair's hoard to those who clear it.
            if not (force.is_town or force.lair) and self.conflict.lookout.sees(self.side, force):
                self._strip(force)

    def _strip(self, force: Force) -> None:
        own = [each for each in force.characters.values() if each.owner in self.beaten.players]
        caught = [each for each in own if not each.dead] if self._is_run_down(force) else []
        for character in caught:
            character.dead = True
            add(self.turn.events.ledger.lost, character.race, 1)
        captured = all(each.dead for each in own) and self._overruns(soldiers_of([force]))
        share = 100 if captured else self.rule.share
        holders: list[Force | Character] = [force, *own, *self._bystanders(force)]
        ships = ships_of(force, self.rules) if force.kind == "fleet" else {}
        for owner in sorted({each.owner for each in holders}, key=force.owner.__eq__):
            mine = [each for each in holders if each.owner == owner]
            had = total_of(each.items for each in mine)
            lost = self._lose_goods(mine, had, share, ships)
            scattered: Stacks = {}
            if owner == force.owner:  # last, since guests' goods weigh on its ships
                had |= ships | force.population
                scattered = self._lose_people(force, share)
                if captured:
                    self._lose_soldiers(force, lost, scattered)
                add_all(lost, self._lose_ships(force, ships, share))
            killed = [Named.of(each) for each in caught if each.owner == owner]
            if lost or scattered or killed:
                add_all(self.spoils, lost)
                add_all(self.scattered, scattered)
                had = {kind: had.get(kind, 0) for kind in lost | scattered}
                told = Named.of(force), self.battle.place, captured, share, had, lost, scattered
                self.turn.tell(owner, Plundered(*told, killed))

    def _bystanders(self, force: Force) -> list[Character]:
        """Guests whom the victors could attack, or a friend's pockets would make any cargo safe."""
        fought = {player for side in self.battle.sides for player in side.players}
        return [
            guest
            for guest in force.characters.values()
            if guest.owner not in fought and not self.turn.world.at_peace(guest.owner, self.captor)
        ]

    def _overruns(self, fighters: int) -> bool:
        pursuers = sum(each.survivors for each in self.victors if each.shown)
        return fighters <= self.rule.few and fighters * self.rule.odds <= pursuers

    def _is_run_down(self, force: Force) -> bool:
        """Whether it was so weak from the start that a player catches even its characters."""
        came = sum(
            each.heads if each.is_company else force.characters[int(each.id)].level
            for each in self.battle.fighters
            if each.force == force.id and each.side == self.beaten.number
        )
        return self.side != self.turn.world.side(NOBODY) and self._overruns(came)

    def _lose_goods(
        self, holders: list[Force | Character], had: Stacks, share: int, ships: Stacks
    ) -> Stacks:
        lost: Stacks = {}
        for kind, count in sorted(had.items()):
            if kind in ships or self.rules.items[kind].prize:  # a prize is seized whole, later
                continue
            for holder in holders:
                wanted = _share(count, share) - lost.get(kind, 0)
                taken = self._take(holder, holder.items, kind, wanted)
                part_with(self.turn, holder, {kind: taken}, NOBODY)
                add(lost, kind, taken)
        return lost

    def _lose_people(self, force: Force, share: int) -> Stacks:
        lost: Stacks = {}
        for race, count in sorted(force.population.items()):
            spare = count if share == 100 else hands(force) - crew_needed(force, self.rules)
            wanted = max(0, min(spare, _share(count, share)))
            add(lost, race, self._take(force, force.population, race, wanted))
        return lost

    def _lose_soldiers(self, force: Force, lost: Stacks, scattered: Stacks) -> None:
        for slot in force.slots.values():
            if soldiers := slot.soldiers:
                add(scattered, soldiers.race, soldiers.count)
                add_all(lost, dict.fromkeys(soldiers.kit, soldiers.count))
                slot.soldiers = slot.tactics = None
        self.turn.hardships.forget(force.id)

    def _lose_ships(self, fleet: Force, ships: Stacks, share: int) -> Stacks:
        """Never one that those still aboard need."""
        lost: Stacks = {}
        for kind, count in sorted(ships.items()):
            for hold in (fleet.items, *(slot.ships for _, slot in sorted(fleet.slots.items()))):
                most = min(hold.get(kind, 0), _share(count, share) - lost.get(kind, 0))
                strands = partial(self._would_strand, fleet, hold, kind)
                spare = bisect_left(range(1, most + 1), True, key=strands)
                add(lost, kind, take(hold, kind, spare))
        return lost

    def _would_strand(self, fleet: Force, hold: Stacks, kind: str, count: int) -> bool:
        if not fleet.heads:
            return False
        add(hold, kind, -count)
        strands = (
            not ships_of(fleet, self.rules)
            or _room(fleet, self.rules, flying=False) < 0
            or any(
                slot.ships is hold and slot.soldiers.count > berths(slot, self.rules)
                for slot in fleet.slots.values()
                if slot.soldiers
            )
        )
        add(hold, kind, count)
        return strands

    def _take(self, holder: Force | Character, hold: Stacks, kind: str, wanted: int) -> int:
        taken = take(hold, kind, wanted)
        self.turn.hardships.take(Group(holder.id, LOOSE, kind), taken)
        return taken

    def carry_off(self) -> None:
        """The strongest force chooses first. What no one takes is lost."""
        if not (self.spoils or self.scattered):
            return
        strengths: Counter[int] = Counter()
        for fighter in self.victors:
            strengths[fighter.force] += fighter.left
        takers = [
            force
            for force in self.conflict.forces
            if self.turn.world.side(force.owner) == self.side and (hands(force) or force.is_town)
        ]
        takers.sort(key=lambda force: -strengths[force.id])
        loads = [(force, self._load(force)) for force in takers]
        lost = self.scattered | self.spoils
        add_all(self.turn.events.ledger.lost, lost)
        taken = total_of(fact.arrived()[0] for _, fact in loads)
        self.turn.record(SpoilsDivided(self.battle.place, taken, lost))
        # Each player hears once of what was left, even one whose forces took nothing.
        firsts = {force.owner: force for force, _ in reversed(loads)}
        for force, fact in loads:
            if firsts[force.owner] is force and self.spoils:
                self.turn.tell(force.owner, replace(fact, left=dict(sorted(self.spoils.items()))))
            elif fact.hauls:
                self.turn.tell(force.owner, fact)

    def _load(self, force: Force) -> PlunderTaken:
        rules, hauls = self.rules, []
        flying = _flies(force, rules)
        room = before = room_for_plunder(force, rules)
        weights = {
            kind: -_room(Force(0, force.kind, 0, "", force.place, items={kind: 1}), rules, flying)
            for kind in sorted(self.spoils.keys() - force.forgone)
        }
        for kind in sorted(weights, key=lambda kind: _preference(kind, weights[kind], rules)):
            count, weight = self.spoils[kind], weights[kind]
            if room is not None and weight > 0:
                count = min(count, room // weight)
            if force.kind == "fleet" and (crew := rules.crews.get(kind)):
                count = min(count, (hands(force) - crew_needed(force, rules)) // crew)
            if count > 0:
                add(force.items, kind, take(self.spoils, kind, count))
                receive(self.turn, force, scoring(self.turn, {kind: count}))
                hauls.append(Haul(kind, count, weight))
                room = None if room is None else room - count * weight
        return PlunderTaken(Named.of(force), self.battle.place, hauls, before, {})


def foresee_plunder(turn: Turn) -> None:
    """For a forecast: what each attacker could carry off, and who marches weak into danger."""
    world = turn.world
    if not (rule := turn.rules.plunder):
        return
    for attack in turn.attacks:
        room = room_for_plunder(attack.force, turn.rules)
        if room is not None and attack.outcome.status == "done":
            attack.outcome.message += (
                f" Before losses, it has room for {max(0, room):,} of plunder."
            )
    if world.turn <= turn.rules.campaign.peace_turns:
        return
    for number, march in turn.marches.items():
        march.outcome.warnings += _perils(world, rule, number)
    for notice in chain(*turn.events.notices.values()):
        if notice.march:  # a journey or a trade route that carries on
            notice.message = " ".join([notice.message, *_perils(world, rule, notice.march.force)])


def _perils(view: World, rule: Plunder, number: int) -> list[str]:
    if not (force := view.forces.get(number)):
        return []
    levels = sum(each.level for each in force.characters.values() if not each.dead)
    if soldiers_of([force]) + levels > rule.few:
        return []
    return [
        f"{force.label} has too few fighters, and ends where {other.label} was last seen. "
        "If attacked alone, it may be captured. Give it an escort."
        for other in view.forces.values()
        if other.place == force.place and other.owner != NOBODY
        if not view.at_peace(other.owner, force.owner)
    ][:1]


def room_for_plunder(force: Force, rules: Rules) -> int | None:
    """The weight that it can add and be no slower, nor grounded. None for any weight."""
    if force.kind not in ("legion", "fleet"):
        return None
    return _room(force, rules, _flies(force, rules))


def _flies(force: Force, rules: Rules) -> bool:
    return force.kind == "legion" and not pace(force, Mode.FLY, rules).reason


def _room(force: Force, rules: Rules, flying: bool) -> int:
    burden = weigh(force, rules)
    if force.kind == "fleet":
        return burden.cargo - burden.cargo_load
    return burden.lift - burden.air_load if flying else burden.carry - burden.ground_load


def _share(count: int, share: int) -> int:
    return -(-count * share // 100)


def _preference(item: str, weight: int, rules: Rules) -> tuple[int, Fraction]:
    """What adds room or takes none, then what has no price, then the dearest for its weight."""
    if weight <= 0:
        return 0, Fraction()
    value = worth(item, rules)
    return (1, Fraction(weight)) if value is None else (2, -value / weight)


def worth(item: str, rules: Rules, *, as_part: bool = False) -> Fraction | None:
    """In crowns: a ware's usual price, or else that of what it is made or bought with."""
    campaign = rules.campaign
    if item == CROWNS:
        return Fraction(1)
    if campaign.markets and (ware := campaign.markets.wares.get(item)):
        return Fraction(ware.price, LOT)
    cost = campaign.recipes.get(item) or campaign.prices.get(item)
    if as_part or not cost:
        return None
    parts = (count * (worth(kind, rules, as_part=True) or 1) for kind, count in cost.items())
    return Fraction(sum(parts))
