"""A turn in progress: the world being changed, and what is on its way."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from legends.common import limits
from legends.common.prose import shorten
from legends.engine.events import Events, March, Notice, Outcome
from legends.engine.facts.fact import Fact, Who
from legends.engine.guards import Holds
from legends.engine.hardships import Hardships
from legends.engine.movement.search import Search
from legends.engine.sight import as_guest
from legends.world.character import Character
from legends.world.force import Force, Kind, Mode, Slot, default_name
from legends.world.map import Enchantment
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.stacks import Stacks, add_all
from legends.world.survey import Survey
from legends.world.world import BLOCK, IdBlock, World


class Marching(NamedTuple):
    """A MOVE that passed its checks: by `path`, or else to `goal`."""

    mode: Mode
    path: list[str]
    goal: Place | None
    outcome: Outcome


class DeclaredAttack(NamedTuple):
    """An ATTACK that passed its checks. The battle step writes its outcome."""

    player: int
    force: Force
    target: int | None
    outcome: Outcome


class Mission(NamedTuple):
    """A SPY that passed its checks. The spying step writes its outcome."""

    player: int
    spy: Character
    target: int
    outcome: Outcome


class Deal(NamedTuple):
    """One player's buying, or selling, of one ware at one town."""

    town: int
    item: str
    buying: bool
    player: int


class Turn:
    def __init__(self, start: World, rules: Rules) -> None:
        self.start = start  # never changed
        self.world = start.copy()
        self.world.turn += 1
        self.rules = rules
        self.events = Events()
        self.survey = Survey(self.world, rules)
        self.homes = {character.id: force for character, force in self.world.characters()}
        self.marches: dict[int, Marching] = {}
        self.searches: dict[int, Search] = defaultdict(Search)  # for routes, by player
        self.attacks: list[DeclaredAttack] = []
        self.missions: list[Mission] = []
        self.hardships = Hardships()
        self.levied: Counter[int] = Counter()  # by town: its people who enlisted or left
        self.traded: Counter[Deal] = Counter()
        self.new_ids: set[int] = set()  # nothing answers to these until next turn
        self.uncertain: set[int] = set()  # in a forecast: forces whose fate cannot be known
        # How things stood when the step began, which is how other players' lines see them.
        self.guests: dict[int, list[Character]] = {}
        self.old_names: dict[int, str] = {}
        self._arrivals: list[Callable[[], None]] = []
        self._enchantments: list[Enchantment] = []

    @property
    def is_forecast(self) -> bool:
        return self.world.viewer is not None

    @cached_property
    def holds(self) -> Holds:
        """Who holds each province as the turn begins. The march replaces it with its own."""
        return Holds(self.start, self.rules)

    def begin_step(self) -> None:
        self.old_names, self.guests = {}, {}
        for character, force in self.world.characters():
            if character.owner != force.owner:
                self.guests.setdefault(force.id, []).append(as_guest(character, self.rules))

    def later(self, arrival: Callable[[], None]) -> None:
        """For whatever reaches another player: it arrives when the step ends.

        What an arrival itself puts off comes after all those that were waiting.
        """
        self._arrivals.append(arrival)

    def enchant(self, enchantment: Enchantment) -> None:
        """The spell takes hold when the step ends."""
        self._enchantments.append(enchantment)

    def end_step(self) -> None:
        for arrival in self._arrivals:
            arrival()
        # A barrier replaces its caster's last one anywhere; another spell, only one there.
        running = {
            (
                each.effect,
                each.caster,
                None if each.effect == "barrier" and each.caster else each.place,
            ): each
            for each in [*self.world.map.enchantments, *self._enchantments]
        }
        self.world.map.enchantments = sorted(running.values())
        self._arrivals, self._enchantments = [], []
        self.resurvey()

    def resurvey(self) -> None:
        self.survey = Survey(self.world, self.rules, self.survey)

    def new_id(self) -> int:
        if self.rules.secrecy and self.rules.secrecy.scattered_ids and not self.is_forecast:
            number = self._scattered_id()
        else:
            number = self.world.next_id
            self.world.next_id += 1
        self.new_ids.add(number)
        return number

    def _scattered_id(self) -> int:
        world = self.world
        while True:
            block = world.id_block
            if block is None or block.given >= BLOCK:
                block = IdBlock.opened(world.next_id, world.seed)
            world.id_block = replace(block, given=block.given + 1)
            world.next_id = max(world.next_id, block.first + BLOCK)
            number = block.next()
            if number not in self.start.forces and number not in self.homes:  # a GM may use any
                return number

    def new_force(self, kind: Kind, owner: int, place: Place, name: str | None = None) -> Force:
        number = self.new_id()
        force = Force(number, kind, owner, name or default_name(kind, number), place)
        self.world.forces[number] = force
        return force

    def relocate(self, character: Character, force: Force) -> None:
        """Any change of force clears a character's post."""
        if (home := self.homes.get(character.id)) is not force:
            if home:
                del home.characters[character.id]
            force.characters[character.id] = character
            self.homes[character.id] = force
            character.slot = 0

    def march_out(self, town: Force, owner: int, crew: Iterable[Character]) -> Force:
        """A new legion of a lost town's soldiers, and those characters. Ships stay behind."""
        name = shorten(f"Garrison of {town.name}", limits.NAME_LENGTH)
        legion = self.new_force("legion", owner, town.place, name)
        for character in crew:
            self.relocate(character, legion)
        for number, slot in town.slots.items():
            legion.slots[number] = Slot(slot.soldiers, tactics=slot.tactics)
            if slot.soldiers:
                self.hardships.move_company(slot.soldiers, (town.id, number), (legion.id, number))
            slot.soldiers = slot.tactics = None
        return legion

    def tell(self, player: int, fact: Fact, march: March | None = None) -> None:
        """The player gets the whole fact, so it must hold nothing that they may not know."""
        if player in self.world.players:
            self.events.notices.setdefault(player, []).append(Notice.of(fact, march))

    def record(self, fact: Fact) -> None:
        """Keeps a fact that concerns several players. It reaches only those who are told it."""
        self.events.facts.append(fact)

    def announce(self, fact: Fact) -> None:
        """Records it, and tells every player."""
        self.record(fact)
        for player in self.world.players:
            self.tell(player, fact)

    def who(self, number: int) -> Who:
        player = self.world.players.get(number)
        return Who(number, player.name if player else f"Player {number}")

    def make(self, stacks: Stacks, things: Mapping[str, int]) -> None:
        add_all(stacks, things)
        add_all(self.events.ledger.made, things)

    def use(self, stacks: Stacks, things: Mapping[str, int]) -> None:
        add_all(stacks, things, -1)
        add_all(self.events.ledger.used, things)
