"""Battles and sieges, and what comes of them."""

from typing import Literal

from legends.battle.log.record import BattleResult, Sequel
from legends.battle.log.story import Outline, few, sequel, soldiers_in_words
from legends.common.prose import several
from legends.engine.facts.fact import Fact, Named, Who
from legends.engine.wording import tense
from legends.world.character import Injury
from legends.world.places import Place, at
from legends.world.stacks import Stacks
from legends.world.world import NOBODY

RESULTS = {"drawn": "A draw", "beaten": "Defeat", "won": "Victory"}  # in the order told


class BattleFought(Fact, frozen=True):
    """As every side saw it."""

    topic, news = "battle", "battles"
    outline: Outline

    def words(self) -> str:
        return self.outline.words()

    def as_news(self) -> tuple[str, str] | None:
        if not self.outline.is_great:
            return None
        sides, towns = self.outline.sides, self.outline.prizes
        beaten = few(side.name for side in sides if side.result == "beaten")
        others = few(side.name for side in sides if side.result != "beaten")
        where = f" at {few(towns)}" if towns else ""
        ending = f"{others} beat {beaten}" if beaten and others else f"{others or beaten} drew"
        return f"A great battle{where}", f"With heavy loss of life, {ending}."


class BattleReported(Fact, frozen=True):
    """What a battle meant for one player."""

    topic = "battle"
    outline: Outline
    result: BattleResult
    soldiers: Stacks  # lost, by race
    kit: Stacks  # lost with them
    fallen: list[Named]
    injured: list[tuple[Named, Injury]]
    retreats: list[Sequel]

    def words(self) -> str:
        lines = [f"{RESULTS[self.result]}.", self.outline.words()]
        if self.soldiers:
            lines.append(f"You lost {soldiers_in_words(self.soldiers, self.kit)}.")
        if self.fallen:
            lines.append(f"{few(map(str, self.fallen))} fell.")
        lines += [f"{who} has a {injury.kind} {injury.part}." for who, injury in self.injured]
        return " ".join([*lines, *map(sequel, self.retreats[:3])])

    def is_urgent(self) -> bool:
        return self.result != "won"

    def rank(self) -> tuple[str, ...]:
        return str([*RESULTS].index(self.result)), *self.outline.prizes, at(self.outline.place)


class TownTaken(Fact, frozen=True):
    topic, news = "battle", "towns"
    force: Named
    place: Place
    loser: Who
    captor: Who

    def words(self) -> str:
        return f"{self.captor} took {self.force} at {at(self.place)} from {self.loser}."

    def as_news(self) -> tuple[str, str]:
        town, captor = self.force.name, self.captor.name
        if self.loser.id == NOBODY:
            return f"{town} falls to {captor}", f"{captor} has taken the free town of {town}."
        loss = f"{captor} has taken {town} from {self.loser.name}."
        return f"{captor} wrests {town} from {self.loser.name}", loss


class InjuryHealed(Fact, frozen=True):
    topic = "battle"
    part: str
    character: Named
    home: int  # its force, which may be another player's

    def words(self) -> str:
        return f"The crippled {self.part} of {self.character} has healed."

    def about(self) -> int:
        return self.home

    def rank(self) -> tuple[str, ...]:
        return self.part, str(self.character)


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
