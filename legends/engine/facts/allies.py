"""What a player hears of allies' doings."""

from legends.battle.log.record import BattleResult
from legends.battle.log.story import Outline
from legends.common.prose import listing
from legends.common.wording import Prose
from legends.engine.facts.fact import Fact, Named, Who
from legends.world.places import Place, at

_RESULTS = {"won": "won a battle", "beaten": "lost a battle", "drawn": "fought to a draw"}
_MOST_NAMED = 12


class AllyFought(Fact, frozen=True):
    topic = "allies"
    allies: list[Who]
    result: BattleResult
    outline: Outline

    def words(self) -> str:
        return f"{listing(map(str, self.allies))} {_RESULTS[self.result]}. {self.outline.words()}"


class AllyTownChanged(Fact, frozen=True):
    topic = "allies"
    ally: Who
    town: Named
    place: Place
    gained: bool

    def words(self) -> str:
        return f"{self.ally} {'gained' if self.gained else 'lost'} {self.town} at {at(self.place)}."


class AllyRenowned(Fact, frozen=True):
    topic = "allies"
    ally: Who
    points: int
    why: Prose

    def words(self) -> str:
        return f"{self.ally} won {self.points:,} renown for {self.why}."


class TownsFound(Fact, frozen=True):
    topic = "allies"
    towns: list[tuple[Named, Place]]

    def words(self) -> str:
        named = [f"{town} at {at(place)}" for town, place in self.towns[:_MOST_NAMED]]
        more = [f"{len(self.towns) - _MOST_NAMED:,} more"] if self.towns[_MOST_NAMED:] else []
        return f"New on your side's map: {listing([*named, *more])}."
