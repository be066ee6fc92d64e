"""Halts by guards, the cost of forced marches, and raw recruits."""

from legends.common.prose import goods, listing, several
from legends.engine.facts.fact import Fact, Named, Who
from legends.engine.wording import tense
from legends.world.places import Place, at
from legends.world.stacks import Stacks


class ForceHalted(Fact, frozen=True):
    """For the guards' owners. The halted force's owner reads it in the march."""

    topic = "guard"
    halted: Named
    owner: Who
    place: Place
    guards: list[Named]

    def words(self) -> str:
        guards = listing(map(str, self.guards))
        return f"{guards} halted {self.halted} of {self.owner} at {at(self.place)}."


class RearguardLost(Fact, frozen=True):
    topic, urgent = "guard", True
    force: Named
    place: Place
    least: int
    dead: int  # of its owner's soldiers, in the battle
    lost: Stacks  # this force's share of the rest, with their kit

    def words(self) -> str:
        rest = f"{self.least:,} - {self.dead:,} dead = {self.least - self.dead:,}"
        return (
            f"Your guard at {at(self.place)} was beaten, and left a rearguard ({rest}). "
            f"{self.force} lost {goods(self.lost)}."
        )


class MarchForced(Fact, frozen=True):
    topic = "strain"
    force: Named
    needed: int  # food: `rations` × (`usual` + `characters`)
    rations: int
    usual: int
    characters: int
    eaten: int
    spoilage: int  # per cent
    spoilt: Stacks
    share: int  # per cent
    stragglers: Stacks  # with their kit
    lamed: list[Named]
    bare_crew: bool = False  # no more could straggle

    def words(self) -> str:
        parts = []
        if self.needed:
            short = "" if self.eaten == self.needed else f"only {self.eaten:,} of the "
            eaters = f"{self.usual:,} a turn"
            eaters += f" + {self.characters:,} for characters" * bool(self.characters)
            eaters = eaters if self.rations == 1 else f"{self.rations} × ({eaters})"
            parts.append(f"{tense('ate', 'will eat')} {short}{self.needed:,} more food ({eaters})")
        if self.spoilt:
            lost = f"{goods(self.spoilt)} ({self.spoilage}%, rounded up)"
            parts.append(f"{tense('spoilt', 'will spoil')} {lost}")
        if self.stragglers:
            who = "all" if self.eaten < self.needed else "those on a second forced march running"
            how = f"{self.share}% of {who}, rounded up" + ", but for its crew" * self.bare_crew
            lost = f"{goods(self.stragglers)} as stragglers ({how})"
            parts.append(f"{tense('lost', 'will lose')} {lost}")
        if self.lamed:
            parts.append(f"{tense('lamed', 'will lame')} {listing(map(str, self.lamed))}")
        cure = " Give it the food, or march at normal pace." * (self.eaten < self.needed)
        return f"On its forced march, {self.force} {listing(parts)}.{cure}"

    def is_urgent(self) -> bool:
        return bool(self.stragglers or self.lamed)


class RecruitsRaw(Fact, frozen=True):
    topic = "strain"
    force: Named
    count: int
    attack: int
    defence: int

    def words(self) -> str:
        return (
            f"{self.force} {tense('had', 'will have')} {several(self.count, 'raw recruit')} away "
            f"from your towns, with AV {self.attack:+} and DV {self.defence:+} for this turn only."
        )
