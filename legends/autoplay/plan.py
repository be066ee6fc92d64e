"""An order file being written. Each line is tried on the player's view by the engine itself."""

from msgspec.structs import replace

from legends.autoplay.memory import Memory
from legends.autoplay.reach import Ground, Reach
from legends.autoplay.styles import Style
from legends.common import limits
from legends.engine.economy.camps import soldiers_in
from legends.engine.events import Outcome
from legends.engine.forecast import foreseen_turn
from legends.engine.lines.reading import read_order
from legends.engine.movement.steps import Gait
from legends.engine.orders.context import Context, Formed
from legends.engine.record import Result
from legends.engine.state import Turn
from legends.language.words import Refusal
from legends.world.character import Character
from legends.world.force import Force, Kind
from legends.world.places import Place, distance
from legends.world.rules.campaign import CROWNS


class Plan:
    def __init__(self, result: Result, style: Style, memory: Memory) -> None:
        self.player, self.rules, self.style = result.player, result.rules, style
        self.memory, self.standings = memory, result.standings
        self.view = view = result.world
        # A great faction sees thousands of forces: copy only those that a line may deal with.
        own = {n: force for n, force in view.forces.items() if force.owner == self.player}
        near = {place for force in own.values() for place in view.map.around(force.place)}
        towns = {n: f for n, f in view.forces.items() if f.is_town and f.place in near}
        if not all(force.heads for force in own.values()):  # one may lie at a town unseen
            known = foreseen_turn(replace(view, forces={}), result.rules).world.forces
            towns = {n: f for n, f in known.items() if f.is_town and f.place in near} | towns
        self.turn = Turn(replace(view, forces=towns | own, next_id=limits.ID + 1), result.rules)
        self.world = self.turn.world  # as the lines so far leave it
        self.me = self.world.players[self.player]
        self.atlas = self.world.atlases[self.me.side]
        self.forces = [self.world.forces[number] for number in own]
        self.towns = [force for force in self.forces if force.is_town]
        self.homes = {town.place: town for town in reversed(self.towns)}
        self.towns_known = [(place, each) for place, each in self.atlas.items() if each.towns]
        self.foes = [
            force
            for force in view.forces.values()
            if force.owner in view.players and not force.is_town and self.is_foe(force.owner)
        ]
        self.sent: set[int] = set()  # the forces whose turn is settled
        self.leaving: set[int] = set()  # those of them that will end it elsewhere
        self.fighting: set[int] = set()  # and those that seek a battle
        self.guards: set[int] = set()  # or wait for one
        self.saving: set[int] = set()  # the towns that put by for something, and raise no one
        self.grounds: dict[Gait, Ground] = {}
        self.reaches: dict[tuple[Place, Gait], Reach] = {}
        self._context = Context(self.turn, self.player)
        self._aliases: dict[int, str] = {}
        self._lines: list[str] = []
        self._marches: list[str] = []
        self._heading: str | None = None
        self.turn.begin_step()

    def name(self, force: Force) -> str:
        return self._aliases.get(force.id) or str(force.id)

    def at(self, place: Place) -> list[Force]:
        """The player's forces there that can move and have not been sent anywhere."""
        return [force for force in self.idle() if force.place == place]

    def idle(self) -> list[Force]:
        return [f for f in self.forces if not f.is_town and f.id not in self.sent]

    def is_foe(self, owner: int) -> bool:
        return not self.world.at_peace(self.player, owner)

    def heads(self, force: Force) -> int:
        """A guess, for another's force: twice the fewest that its size allows."""
        return 2 * self.rules.sight.sizes.get(force.size or "", 0)

    def threat(self, place: Place) -> int:
        """The heads of other players' forces that are seen in or beside it."""
        return sum(self.heads(foe) for foe in self.foes if distance(foe.place, place) <= 1)

    def soldiers_at(self, place: Place) -> int:
        return sum(
            soldiers_in(f) for f in self.forces if f.place == place and f.id not in self.sent
        )

    def is_port(self, town: Force) -> bool:
        return town.place in self.atlas and self.atlas[town.place].coast

    def crew(self, force: Force) -> list[Character]:
        """Its characters who will take orders this turn."""
        return [
            each
            for each in force.characters.values()
            if each.owner == self.player and not each.dead and each.id not in self.turn.new_ids
        ]

    def head(self, heading: str) -> None:
        """A remark to stand above the next line, if there is one."""
        self._heading = heading

    def order(self, *words: object) -> bool:
        """Writes a line that runs before the march, unless it would be refused."""
        text = " ".join(map(str, words))
        order = read_order(text, self.rules).order
        if isinstance(order, Refusal) or self._is_full():
            return False
        self._context.outcome = Outcome(len(self._lines) + 1, text)
        try:
            order.run(self._context)
        except Refusal:
            return False
        if self._heading:
            self._lines += ["", f"# {self._heading}"]
            self._heading = None
        self._lines.append(text)
        return True

    def form(self, founder: Character, kind: Kind, name: str) -> Force | None:
        return self.make("FORM", founder.id, kind, plain_name(name))

    def make(self, *words: object) -> Force | None:
        """Writes a line that makes a force, unless it would be refused."""
        context, line = self._context, len(self._lines) + 1
        alias = context.aliases[line] = f"NEW{len(self._aliases) + 1}"
        context.formed[alias] = Formed(line)
        self.order(*words)
        if force := context.formed[alias].force:
            self._aliases[force.id] = alias
            self.forces.append(force)
        return force

    def give(self, giver: Force, taker: Force, **counts: int) -> None:
        words = [word for item, n in counts.items() if n > 0 for word in (item, n)]
        if words:
            self.order("GIVE", self.name(giver), self.name(taker), *words)

    def march(self, word: str, force: Force, *words: object) -> None:
        """Writes a MOVE, or what follows one. These go last, so that no other line waits."""
        self.sent.add(force.id)
        if not self._is_full():
            self._marches.append(" ".join(map(str, (word, self.name(force), *words))))

    def text(self) -> str:
        head = [f"PLAYER {self.player}", f"TURN {self.world.turn}"]
        head.append(f"# Written by autoplay, in the {self.style} style.")
        marches = ["", "# The march", *self._marches] if self._marches else []
        return "\n".join([*head, *self._lines, *marches, "END", ""])

    def _is_full(self) -> bool:
        return len(self._lines) + len(self._marches) >= limits.ORDERS


def crowns(force: Force) -> int:
    return force.items.get(CROWNS, 0)


def plain_name(name: str) -> str:
    """Without what would end a name in a line, as a rival may have named the town."""
    return "".join(c for c in name if c.isalnum() or c in " -'")[: limits.NAME_LENGTH]
