"""What the autoplayer keeps of its player's results. Old news lapses, so it stays small."""

import re
from typing import TypeVar

from msgspec import Struct, field

from legends.autoplay.goals import stated_goal, whereabouts
from legends.autoplay.war.worth import worth
from legends.battle.log.record import Battle, Combatant
from legends.engine.facts.battles import SiegeFailed, SiegeLaid
from legends.engine.facts.diplomacy import TreatyBroken
from legends.engine.facts.plunder import Plundered
from legends.engine.facts.spying import Spied
from legends.engine.facts.story import TaleTold
from legends.engine.record import Result, Standings
from legends.world.character import Tactics
from legends.world.force import Soldiers
from legends.world.places import Place
from legends.world.rules.campaign import FOOD
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY

K = TypeVar("K")
GRUDGE = 15  # turns for which it keeps in mind a wrong, or how a player trades
NEWS = 8  # and for which anything else is of use
A_MAN = 26  # hit points: a character is worth the square of the times that it has so many
NEAR_WIN = 0.78  # of what wins: a leader must be stopped now, however small the lead
LEAD = 1.25  # times the next best score: a lead that must be stopped, once a win is in sight


class Strength(Struct, frozen=True):
    """Another's force, as a battle or a spy showed it."""

    turn: int
    owner: int
    companies: list[Soldiers]
    tactics: Tactics | None = None
    heroes: int = 0  # its characters, as so many swordsmen


class Memory(Struct):
    """A number in a table is the last turn in which that happened."""

    turn: int = -1
    wrongs: dict[int, int] = field(default_factory=dict)  # by the player who did one
    leaders: dict[int, int] = field(default_factory=dict)  # by the player who was about to win
    strengths: dict[int, Strength] = field(default_factory=dict)  # by force
    repulses: dict[int, tuple[int, int]] = field(default_factory=dict)  # by town: turn, worth
    perils: dict[Place, int] = field(default_factory=dict)  # where it was attacked abroad, and lost
    callers: dict[Place, dict[int, int]] = field(default_factory=dict)  # merchants' owners
    traders: dict[int, int] = field(default_factory=dict)  # by the player who sought its markets
    unescorted: dict[int, int] = field(default_factory=dict)  # by the owner of such a ship
    robbed: dict[int, int] = field(default_factory=dict)  # by its own force that lost a cargo
    prize: Place | None = None  # where the item that wins the story was last heard of

    def learn(self, result: Result) -> None:
        """Takes in each turn's result, in order."""
        self.turn = result.world.turn
        self._forget()
        for battle in result.battles:
            self._learn_battle(result, battle)
        for notice in result.notices:
            self._learn_fact(result, notice.fact)
        self._learn_merchants(result)
        self._learn_story(result)
        self.leaders |= dict.fromkeys(_running_away(result), self.turn)

    def _forget(self) -> None:
        since = self.turn - NEWS
        self.wrongs = _after(self.wrongs, self.turn - GRUDGE)
        self.traders = _after(self.traders, self.turn - GRUDGE)
        self.leaders = _after(self.leaders, self.turn - NEWS // 2)
        self.unescorted = _after(self.unescorted, self.turn - GRUDGE)
        self.robbed = _after(self.robbed, since)
        self.perils = _after(self.perils, since)
        self.strengths = {n: each for n, each in self.strengths.items() if each.turn > since}
        self.repulses = {n: each for n, each in self.repulses.items() if each[0] > since}
        self.callers = {
            place: lately for place, seen in self.callers.items() if (lately := _after(seen, since))
        }

    def _learn_battle(self, result: Result, battle: Battle) -> None:
        view, own = result.world, battle.side_of(result.player)
        assert own
        foes = [each for each in battle.fighters if each.side in own.foes]
        towns = view.atlases[view.side(result.player)][battle.place].towns
        taken = {each.force for each in battle.sequels if each.kind == "captured"}
        hosts = {town.owner for town in towns if town.id not in taken}  # may guard their own
        for foe in foes:
            if battle.sides[foe.side - 1].attacked and foe.owner != NOBODY:
                self.wrongs |= {} if foe.owner in hosts else {foe.owner: self.turn}
                if own.result != "won" and all(town.owner != result.player for town in towns):
                    self.perils[battle.place] = self.turn
        # Those who are left at a town of their own are taken to stay in it.
        posts = {town.owner: town.id for town in towns}
        forces: dict[tuple[int, int], list[Combatant]] = {}
        for foe in foes if not own.glimpsed else ():
            forces.setdefault((posts.get(foe.owner, foe.force), foe.owner), []).append(foe)
        for (force, owner), fighters in forces.items():
            left = [_company(each, each.survivors) for each in fighters if each.is_company]
            heroes = [each for each in fighters if each.survivors and not each.is_company]
            might = sum(each.hit_points**2 for each in heroes) // A_MAN**2
            left = [each for each in left if each.count]
            self.strengths[force] = Strength(self.turn, owner, left, heroes=might)
        if own.attacked and own.result != "won":
            brought = (f for f in battle.fighters if f.side == own.number and f.is_company)
            might = int(worth(_company(each, each.heads) for each in brought))
            self.repulses |= {town.id: (self.turn, might) for town in towns}

    def _learn_fact(self, result: Result, fact: object) -> None:
        view, player = result.world, result.player
        match fact:
            case TreatyBroken() if view.allied(fact.other.id, player):
                self.wrongs[fact.breaker.id] = self.turn
            case SiegeLaid() if (town := view.forces.get(fact.force.id)) and town.owner == player:
                self.wrongs |= {each.id: self.turn for each in fact.besiegers}
            case Plundered() if fact.lost.keys() & _wares(result.rules):
                self.robbed[fact.force.id] = self.turn
            case Spied():
                found = [each.soldiers for each in fact.companies]
                if not fact.knows_kit:
                    found = [armed(result.rules, each.count, "sword") for each in found]
                tactics = next((each.tactics for each in fact.companies), None)
                known = self.strengths.get(fact.target.id)
                self.strengths[fact.target.id] = Strength(
                    self.turn, fact.owner.id, found, tactics, known.heroes if known else 0
                )
            case SiegeFailed(why="few"):
                self.repulses[fact.town] = self.turn, fact.soldiers

    def _learn_merchants(self, result: Result) -> None:
        """It takes a fleet of few heads for one."""
        view, sight = result.world, result.rules.sight
        for force in view.forces.values():
            is_few = force.size and sight.sizes[force.size] <= sight.sizes[sight.size_of(30)]
            is_stranger = force.owner in view.players and not view.allied(
                force.owner, result.player
            )
            if force.kind == "fleet" and is_few and is_stranger:
                self.callers.setdefault(force.place, {})[force.owner] = self.turn
                if force.size == sight.size_of(0):
                    self.unescorted[force.owner] = self.turn
        for other in view.players.values():
            if other.id != result.player and any(
                o.terms in ("trade", "pact") for o in other.offers
            ):
                self.traders[other.id] = self.turn

    def _learn_story(self, result: Result) -> None:
        if not ((goal := stated_goal(result)) and goal.item):
            return
        view = result.world
        self.prize = self.prize or whereabouts(goal.item, view.description, view)
        for tale in (n.message for n in result.notices if isinstance(n.fact, TaleTold)):
            if place := whereabouts(goal.item, tale, view):
                self.prize = place
                bearers = (n for n, each in view.players.items() if _names(tale, each.name))
                self.leaders |= {n: self.turn for n in bearers if not view.allied(n, result.player)}


def armed(rules: Rules, count: int, weapon: str) -> Soldiers:
    """A guess at soldiers whose kit is unknown."""
    race = "human" if "human" in rules.races else next(iter(rules.races))
    return Soldiers(race, count, *(n if n in rules.items else None for n in (weapon, "leather")))


def _company(fighter: Combatant, count: int) -> Soldiers:
    return Soldiers(fighter.race, count, fighter.weapon, fighter.armour, fighter.mount)


def _wares(rules: Rules) -> set[str]:
    return rules.campaign.markets.wares.keys() - {FOOD} if rules.campaign.markets else set()


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def _after(turns: dict[K, int], since: int) -> dict[K, int]:
    return {key: turn for key, turn in turns.items() if turn > since}


def _running_away(result: Result) -> list[int]:
    """The leader's players. Who is in another faction is secret, so any might be."""
    view, table = result.world, result.standings
    if not (table and _is_running_away(table)):
        return []
    others = [each for each in view.players.values() if not view.allied(each.id, result.player)]
    names = {side.name for side in table.sides}
    if view.players[result.player].faction is None:
        return [each.id for each in others if each.name == table.sides[0].name]
    return [each.id for each in others if each.name not in names - {table.sides[0].name}]


def _is_running_away(table: Standings) -> bool:
    if len(table.sides) < 2 or table.sides[0].side:
        return False
    first, second = table.sides[:2]
    shares = [first.score / table.goal if table.goal else 0, first.towns / (table.needed or 1e9)]
    done = max(shares) if table.goal or table.needed else 0.5
    return done >= NEAR_WIN or (done >= 0.4 and first.score > LEAD * second.score)
