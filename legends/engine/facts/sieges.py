"""Sieges, and towns that no one was there to take."""

from typing import Literal

from legends.battle.log.story import few
from legends.common.prose import several
from legends.engine.facts.fact import Fact, Named, Who
from legends.engine.wording import tense
from legends.world.places import Place, at


class SiegeLaid(Fact, frozen=True):
    topic, urgent, news = "siege", True, "towns"
    force: Named
    place: Place
    besiegers: list[Who]
    walls: int

    def words(self) -> str:
        walls = " From next turn its walls lose a course a turn." * bool(self.walls)
        return (
            f"{few(map(str, self.besiegers))} laid siege to {self.force} at {at(self.place)}. "
            f"While that lasts it has no yield, growth or market, and lives on its stores.{walls}"
        )

    def as_news(self) -> tuple[str, str]:
        besiegers = few(each.name for each in self.besiegers)
        return f"{self.force.name} besieged", f"{besiegers} laid siege to {self.force.name}."


class SiegeHeld(Fact, frozen=True):
    topic, urgent = "siege", True
    force: Named
    turns: int
    walls: int  # as they stood before this turn's course came down

    def words(self) -> str:
        left = f"{self.walls} - 1 = {several(self.walls - 1, 'course')}"
        walls = f"Its walls are down to {left}." if self.walls else "It has no walls."
        return f"{self.force} has been under siege for {self.turns} turns. {walls}"


class SiegeLifted(Fact, frozen=True):
    topic = "siege"
    force: Named

    def words(self) -> str:
        return f"The siege of {self.force} is over."


class SiegeFailed(Fact, frozen=True):
    topic, urgent = "siege", True
    force: Named
    town: int
    why: Literal["away", "peace", "few"]
    soldiers: int = 0
    least: int = 0

    def words(self) -> str:
        if self.why == "few":
            return (
                f"{self.force} could not shut in town {self.town}. Your side has "
                f"{several(self.soldiers, 'besieger')}, and needs at least {self.least:,}, and as "
                "many as the town's side has soldiers there. Its order stands."
            )
        why = "the two are not in the same province"
        if self.why == "peace":
            why = "you are at peace with the town's owner"
        given_up = tense("has given up", "will give up")
        return f"{self.force} {given_up} besieging town {self.town}, since {why}."


class TownUnheld(Fact, frozen=True):
    topic, urgent = "siege", True
    force: Named
    owner: Who

    def words(self) -> str:
        return (
            f"{self.force} was beaten but not taken, since only soldiers hold a town, and the "
            f"victors had none left there. It still belongs to {self.owner}."
        )
