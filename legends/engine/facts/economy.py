"""Food, pay and unrest."""

from legends.common.prose import counted, goods, listing, several
from legends.engine.facts.fact import Fact, Named, Who
from legends.engine.wording import cure_by, tense
from legends.world.places import Place, at
from legends.world.stacks import Stacks


def _find_food() -> str:
    bring = f"bring some with {cure_by('T6')}"
    return f"BUY food at a market, {bring}, or march to where you have food to spare."


class FoodPacked(Fact, frozen=True):
    topic = "supply"
    force: Named
    town: Named
    food: int
    held: int
    eats: int

    def words(self) -> str:
        return (
            f"{self.force} {tense('took', 'will take')} {self.food:,} food from {self.town} and "
            f"set out with {self.held:,}; it eats {self.eats:,} a turn."
        )


class CampFed(Fact, frozen=True):
    topic = "supply"
    place: Place
    needed: int
    foraged: int
    drawn: list[tuple[Named, int]]

    def words(self) -> str:
        parts = [f"{self.foraged:,} foraged"] if self.foraged else []
        parts += [f"{food:,} from {store}" for store, food in self.drawn]
        return (
            f"At {at(self.place)} your forces {tense('needed', 'will need')} {self.needed:,} food, "
            f"and {tense('ate', 'will eat')} {' + '.join(parts) or 'nothing'}."
        )


class SoldiersPaid(Fact, frozen=True):
    topic = "supply"
    due: int
    drawn: list[tuple[Named, int]]

    def words(self) -> str:
        paid = " + ".join(f"{crowns:,} from {purse}" for purse, crowns in self.drawn) or "nothing"
        were = tense("were", "will be")
        return f"Your soldiers {were} due {several(self.due, 'crown')}, and {were} paid {paid}."


class FoodRunningOut(Fact, frozen=True):
    topic, urgent = "food", True
    place: Place
    forces: list[Named]
    stock: int
    need: int  # a turn, beyond forage and yield
    turns: int

    def words(self) -> str:
        when = "has food for only 1 more turn" if self.turns else "goes hungry next turn"
        return (
            f"Your camp at {at(self.place)} ({listing(map(str, self.forces))}) {when}: it holds "
            f"{self.stock:,} food, and draws {self.need:,} a turn. {_find_food()}"
        )


class WentShort(Fact, frozen=True):
    topic, urgent = "shortage", True
    force: Named
    place: Place
    item: str
    needed: int
    had: int
    owed: int
    spared: bool = False

    def words(self) -> str:
        start = f"{self.force} at {at(self.place)} {tense('needed', 'will need')} "
        start += f"{counted(self.needed, self.item)} and {tense('had', 'will have')} {self.had:,}."
        has, it_is = tense("has", "will have"), tense("It is", "It will be")
        then = f"until it has made up {self.owed:,}. If it goes short next turn, some will desert."
        if self.spared:
            return (
                f"{start} It {has} {self.owed:,} to make up, and {has} come to no harm yet. If it "
                f"goes short next turn, it will fight worse and some will desert. {_find_food()}"
            )
        if self.item == "food":
            fights = tense("fights", "will fight")
            return f"{start} {it_is} hungry, and {fights} worse, {then} {_find_food()}"
        return f"{start} {it_is} unpaid {then} SELL something, or DISBAND soldiers."


class Deserted(Fact, frozen=True):
    topic, urgent = "desertion", True
    force: Named
    item: str
    lacked: int
    needed: int
    percent: int
    gone: Stacks

    def words(self) -> str:
        went, lost = tense("went", "will go"), tense("lost", "will lose")
        return (
            f"{self.force} {went} short of {self.item} again, and {lost} {goods(self.gone)}: "
            f"{self.percent}% × {self.lacked:,} lacking ÷ {self.needed:,} needed, of each company "
            f"that {tense('had', 'has')} gone short before, rounded up."
        )


class GarrisonWanted(Fact, frozen=True):
    topic, urgent = "unrest", True
    force: Named
    place: Place
    people: int
    percent: int
    needed: int
    soldiers: int

    def words(self) -> str:
        return (
            f"{self.force} at {at(self.place)} will revolt next turn, unless that turn ends with "
            f"{several(self.needed, 'soldier')} of yours in its province ({self.percent}% of "
            f"{self.people:,} people). You {tense('have', 'will have')} {self.soldiers:,} there."
        )


class TownRevolted(Fact, frozen=True):
    topic, urgent = "revolt", True
    news = "towns"
    force: Named
    place: Place
    loser: Who
    needed: int
    soldiers: int
    survivors: Named | None

    def words(self) -> str:
        those = tense("Those of yours who were in it are", "Those of yours in it will be")
        left = f" {those} {self.survivors}." if self.survivors else ""
        revolted = tense("revolted, and is no one's: it needed", "will revolt: it needs")
        return (
            f"{self.force} at {at(self.place)} {revolted} {several(self.needed, 'soldier')}, "
            f"and you {tense('had', 'will have')} {self.soldiers:,} there.{left}"
        )

    def as_news(self) -> tuple[str, str] | None:
        return f"{self.force.name} rises", f"{self.force.name} has thrown off {self.loser.name}."


class TownSettled(Fact, frozen=True):
    topic = "calm"
    force: Named

    def words(self) -> str:
        settled, needs = tense("has settled", "will settle"), tense("needs", "will need")
        return f"{self.force} {settled} under your rule, and {needs} no garrison."
