"""The whole state of a game between two turns, or one player's view of it."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import blake2b
from typing import Annotated, Literal, get_args

from msgspec import Struct, field, msgpack
from msgspec.structs import force_setattr, replace

from legends.world.character import Character
from legends.world.extras import ItemName, Prose, all_extras_set, written
from legends.world.force import Finding, Force, Rumour
from legends.world.map import Atlas, Map
from legends.world.story import EditNotice, Event

Terms = Literal["none", "peace", "trade", "pact"]
TERMS: tuple[Terms, ...] = get_args(Terms)  # the lowest first

NOBODY = 0  # the owner of whatever no one plays
# Those who share a map and win together: "faction-2", or "player-7" for a player in no faction.
Side = str
BLOCK = 256 * 256


class Offer(Struct, frozen=True):
    """It is made to the whole side of that player."""

    player: int
    terms: Terms


class Faction(Struct, frozen=True):
    id: int
    name: str


class Player(Struct, frozen=True):
    id: int
    name: str
    faction: int | None = None
    email: str | None = None
    missed: int = 0  # turns in a row without orders
    resettled: bool = False  # refugees have founded a town for this player, as they do only once
    # Wares bought at a market and not yet sold at one.
    bought: Annotated[dict[ItemName, int], written(tag="bought")] = field(default_factory=dict)
    renown: int = 0
    profit: Annotated[int, written(least=-(10**15), most=10**15)] = 0  # crowns, from markets
    offers: Annotated[tuple[Offer, ...], written(tag="offer")] = ()  # the latest last
    treaties: Annotated[dict[int, Terms], written(tag="treaty", key="player", value="terms")] = (
        field(default_factory=dict)
    )  # those in force
    description: Prose = ""  # a private briefing
    rumours: tuple[Rumour, ...] = ()
    edit_notices: Annotated[tuple[EditNotice, ...], written(tag="tiding")] = field(
        default=(), name="tidings"
    )
    spare: bool = False  # a scenario can do without this position
    peace_until: int = 0  # the last turn of a newcomer's peace with every other player
    # Crowns had from other sides, less those lost to them.
    unearned: Annotated[int, written(least=-(10**15), most=10**15)] = 0
    findings: tuple[Finding, ...] = ()  # the latest last

    @property
    def side(self) -> Side:
        return f"player-{self.id}" if self.faction is None else f"faction-{self.faction}"

    @property
    def label(self) -> str:
        named = self.name != f"Player {self.id}"
        return f"{self.name} (player {self.id})" if named else self.name


class IdBlock(Struct, frozen=True):
    """Ids that tell nothing: a block of numbers, given in an order that only the key foretells."""

    first: int
    key: str  # kept, so that a new seed does not give an id twice
    given: int = 0

    @classmethod
    def opened(cls, first: int, seed: int | None) -> "IdBlock":
        return cls(first, blake2b(f"{seed} ids {first}".encode(), digest_size=12).hexdigest())

    def next(self) -> int:
        # A Feistel network, which gives each number once with no list of those given.
        left, right = divmod(self.given, 256)
        for step in range(8):
            mask = blake2b(f"{self.key} {step} {right}".encode(), digest_size=1).digest()[0]
            left, right = right, left ^ mask
        return self.first + left * 256 + right


class World(Struct):
    name: str
    turn: int  # the last turn run
    map: Map
    factions: dict[int, Faction] = field(default_factory=dict)
    players: dict[int, Player] = field(default_factory=dict)
    forces: dict[int, Force] = field(default_factory=dict)
    atlases: dict[Side, Atlas] = field(default_factory=dict)
    next_id: int = 1
    seed: int | None = None
    winners: tuple[Side, ...] = ()  # once there are any, the game is over
    viewer: int | None = None  # set in a view: whose it is
    id_block: IdBlock | None = None  # where new ids come from, if they are scattered
    description: Prose = ""
    events: list[Event] = field(default_factory=list)

    def side(self, owner: int) -> Side:
        player = self.players.get(owner)
        return player.side if player else f"player-{owner}"

    def members(self) -> dict[Side, list[int]]:
        """Each side's players."""
        sides = defaultdict(list)
        for player in self.players.values():
            sides[player.side].append(player.id)
        return sides

    def side_name(self, side: Side) -> str:
        kind, _, number = side.partition("-")
        holder = (self.factions if kind == "faction" else self.players).get(int(number))
        return holder.name if holder else f"{kind.capitalize()} {number}"

    def allied(self, a: int, b: int) -> bool:
        """Whether two owners are of one side, and so win together."""
        one, other = self.players.get(a), self.players.get(b)
        if one is None or other is None or one.faction is None:
            return a == b
        return one.faction == other.faction

    def treaty(self, a: int, b: int) -> Terms:
        """The terms in force between players of two sides. A view knows only its own side's."""
        one, other = self.players.get(a), self.players.get(b)
        return (one and one.treaties.get(b)) or (other and other.treaties.get(a)) or "none"

    def shares_sight(self, a: int, b: int) -> bool:
        """Whether `a` sees what `b` sees."""
        return self.allied(a, b) or self.treaty(a, b) == "pact"

    def may_trade(self, a: int, b: int) -> bool:
        """Whether one may hand the other goods and people, and lodge in the other's forces."""
        return self.allied(a, b) or self.treaty(a, b) == "pact"

    def at_peace(self, a: int, b: int) -> bool:
        """Whether neither may attack the other, and each may fall back on the other's towns."""
        return self.allied(a, b) or self.treaty(a, b) != "none" or self.shelters(a, b)

    def shelters(self, a: int, b: int) -> bool:
        """Whether either is a newcomer, in a spell of peace with every other player."""
        one, other = self.players.get(a), self.players.get(b)
        return bool(one and other and max(one.peace_until, other.peace_until) >= max(self.turn, 1))

    def owner_label(self, owner: int) -> str:
        player = self.players.get(owner)
        return player.label if player else "no one" if owner == NOBODY else f"Player {owner}"

    def players_out(self) -> set[int]:
        """Those with no force and no living character. In a view, it is true only of its viewer."""
        owners = {force.owner for force in self.forces.values()}
        owners.update(each.owner for each, _ in self.characters() if not each.dead)
        return self.players.keys() - owners

    def characters(self) -> Iterator[tuple[Character, Force]]:
        for force in self.forces.values():
            for character in force.characters.values():
                yield character, force

    def copy(self) -> "World":
        """A world that can be changed without touching this one."""
        # What is bulky and never changed in place is shared. The rest goes through MessagePack,
        # which is far quicker than deepcopy.
        shared = {name: getattr(self.map, name) for name in ("rows", "roads", "rivers", "barriers")}
        rest = replace(
            self, map=replace(self.map, **dict.fromkeys(shared, ())), atlases={}, seed=None
        )
        world = msgpack.decode(msgpack.encode(rest), type=World)
        world.map, world.seed = replace(world.map, **shared | {"rows": [*self.map.rows]}), self.seed
        world.atlases = {side: dict(atlas) for side, atlas in self.atlases.items()}
        return world

    def tidy(self) -> None:
        """Puts everything in one order, so that equal worlds print and play alike."""
        self.factions = dict(sorted(self.factions.items()))
        self.players = dict(sorted(self.players.items()))
        self.forces = dict(sorted(self.forces.items()))
        self.map.enchantments.sort()
        for force in self.forces.values():
            force.tidy()
        for _, holder, values in all_extras_set(self):
            for name, value in values.items():
                if isinstance(value, dict):
                    force_setattr(holder, name, dict(sorted(value.items())))
