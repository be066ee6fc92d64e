"""An order file being written. Each line is tried on the player's view by the engine itself."""

from collections import defaultdict

from msgspec.structs import replace

from legends.common import limits
from legends.engine.context import Context, Formed
from legends.engine.events import Outcome
from legends.engine.movement.steps import Gait
from legends.engine.reading import read_order
from legends.engine.record import Result
from legends.engine.state import Turn
from legends.language.words import Refusal
from legends.world.character import Character
from legends.world.force import Force, Kind
from legends.world.places import Place
from legends.world.rules.campaign import Price


class Plan:
    def __init__(self, result: Result) -> None:
        self.player, self.rules, self.standings = result.player, result.rules, result.standings
        self.view = result.world
        # No line names another's force, and a great faction sees thousands: copy only one's own.
        own = {n: force for n, force in self.view.forces.items() if force.owner == self.player}
        self.turn = Turn(replace(self.view, forces=own, next_id=limits.ID + 1), result.rules)
        self.world = self.turn.world  # as the lines so far leave it
        self.atlas = self.world.atlases[self.world.side(self.player)]
        self.forces = list(self.world.forces.values())
        self.towns = [force for force in self.forces if force.is_town]
        self.sent: set[int] = set()  # the forces whose turn is settled
        self.tolls: dict[Gait, dict[Place, float]] = defaultdict(dict)  # move costs looked up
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
        context, line = self._context, len(self._lines) + 1
        alias = context.aliases[line] = f"NEW{len(self._aliases) + 1}"
        context.formed[alias] = Formed(line)
        self.order("FORM", founder.id, kind, name[: limits.NAME_LENGTH])
        if force := context.formed[alias].force:
            self._aliases[force.id] = alias
            self.forces.append(force)
        return force

    def march(self, word: str, force: Force, *words: object) -> None:
        """Writes a MOVE or an ATTACK. These go last, so that no other line waits for them."""
        self.sent.add(force.id)
        if not self._is_full():
            self._marches.append(" ".join(map(str, (word, self.name(force), *words))))

    def text(self) -> str:
        head = [f"PLAYER {self.player}", f"TURN {self.world.turn}", "# Written by autoplay."]
        marches = ["", "# The march", *self._marches] if self._marches else []
        return "\n".join([*head, *self._lines, *marches, "END", ""])

    def _is_full(self) -> bool:
        return len(self._lines) + len(self._marches) >= limits.ORDERS


def affordable(town: Force, price: Price, most: int) -> int:
    return min([most, *(town.items.get(item, 0) // each for item, each in price.items() if each)])


def strength(force: Force) -> int:
    """In soldiers. Characters are too precious to count."""
    return sum(soldiers.count for soldiers in force.companies)
