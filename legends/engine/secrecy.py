"""The fields that a player may see. Whatever is not listed here is secret."""

from functools import cache
from sys import intern
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import fields

from legends.world.character import Character, Injury, Tactics
from legends.world.extras import structs_in
from legends.world.force import Finding, Force, Journey, Quote, Rumour, Slot, Soldiers
from legends.world.map import Enchantment, KnownGuard, KnownTown, Landmark, Map, Province, Region
from legends.world.trade_route import Bargain, Stop
from legends.world.world import Faction, Offer, Player, World

T = TypeVar("T")
Listed = dict[type, str]
_fields = cache(fields)  # which is slow, and is asked again for each holder of a kind

# Of the player's own things, and of the world at large. `Views` chooses which things those are.
OWN: Listed = {
    World: "name description turn map factions players forces atlases winners viewer",
    Map: "width height enchantments places regions",
    Landmark: "name place description",
    Region: "name place to description",
    Rumour: "id name place creatures renown roams turn seen",
    Finding: "id name place turn learned",
    Enchantment: "effect place marches caster",
    Province: "terrain road river coast barrier eased hindered seen towns guards",
    KnownGuard: "id name owner kind",
    KnownTown: "id name owner market size walls",
    Quote: "item usual ask bid",
    Faction: "id name",
    Offer: "player terms",
    Player: "peace_until description rumours id name renown profit offers treaties faction missed "
    "resettled bought unearned findings",
    Force: "id kind owner name place characters slots population items charmed stealthy journey "
    "description "
    "walls besieged besieging guarding footsore "
    "counts_from size forgone unearned "
    "hunger spared arrears restless unruly market",
    Journey: "mode goal stops paid got",
    Stop: "place bargains",
    Bargain: "way item count limit",
    Slot: "soldiers ships tactics",
    Soldiers: "race count weapon armour mount",
    Tactics: "stance retreat risk",
    Character: "id name race owner level slot dead weapon armour mount items skills spells stats "
    "experience hunger description specials augment injuries tactics burden unearned",
    Injury: "part kind turns",
}
# Of an ally, and of every player once the game is over.
ALLIED: Listed = {
    Offer: "player terms",
    Player: "peace_until id name offers treaties faction missed",
}
# Of any other player, another's force in sight, and a guest in the player's own force.
FOREIGN: Listed = {
    Player: "peace_until id name",
    Force: "id kind owner name place description walls market",
    Quote: "item usual ask bid",
    Character: "id name race owner slot dead description",
}


class Lens:
    """Gives a thing with only its listed fields, at every depth. The rest take their defaults."""

    def __init__(self, listed: Listed) -> None:
        # A field is found far sooner by an interned name.
        self._listed = {kind: [*map(intern, names.split())] for kind, names in listed.items()}
        self._secretive = {kind for kind in listed if self._has_secrets(kind)}
        self._deep = {kind: self._fields_with_secrets(kind) for kind in listed}

    def __call__(self, thing: T) -> T:
        kind: Any = type(thing)
        if kind in self._secretive:
            shown = {name: getattr(thing, name) for name in self._listed[kind]}
            for name in self._deep[kind]:
                shown[name] = self(shown[name])
            return cast(T, kind(**shown))
        if isinstance(thing, dict):
            return cast(T, {key: self(inner) for key, inner in thing.items()})
        if isinstance(thing, list | tuple | set | frozenset):
            return cast(T, kind(map(self, thing)))
        return thing

    def _has_secrets(self, kind: type[Struct]) -> bool:
        if kind not in self._listed:
            raise TypeError(f"List the fields of {kind.__name__} that a player may see.")
        deep = self._fields_with_secrets(kind)
        return bool(deep) or set(self._listed[kind]) != set(kind.__struct_fields__)

    def _fields_with_secrets(self, kind: type[Struct]) -> list[str]:
        shown = [field for field in _fields(kind) if field.name in self._listed[kind]]
        return [f.name for f in shown if sum(map(self._has_secrets, structs_in(f.type)))]


as_own, as_allied, as_foreign = Lens(OWN), Lens(ALLIED), Lens(FOREIGN)
