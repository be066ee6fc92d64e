"""FOUND: a force's population settles where it stands."""

from msgspec.structs import replace

from legends.common.prose import goods, several
from legends.engine.hardships import LOOSE, Group
from legends.engine.orders.context import Context
from legends.engine.orders.needs import SETTLERS
from legends.engine.orders.order import MOBILE, Order
from legends.engine.orders.towns.payment import afford
from legends.engine.wording import cure_by, tense
from legends.language.ids import ForceId
from legends.language.reasons import Reason
from legends.language.values import FreeName
from legends.language.words import Ref, Refusal
from legends.world.force import TOWN, Force
from legends.world.places import at, distance


class Found(Order):
    word = "FOUND"
    parameters = (ForceId(), FreeName(optional=True))
    example = "FOUND 1001 Newhaven"
    summary = "Settles a force's population as a town, which lines below call NEW1 and so on."
    rule = "campaign.towns"
    needs = (SETTLERS,)
    forms = True
    only_for = MOBILE

    force: Ref
    name: str | None = None

    def run(self, context: Context) -> None:
        force, turn, towns = context.force(self.force), context.turn, context.rules.campaign.towns
        assert towns is not None
        _check_site(context, force)
        settlers = force.people
        race = _race(context, force) if _is_homeless(context) else None
        if race:
            me = context.world.players[context.player]
            context.world.players[me.id] = replace(me, resettled=True)
            refugees = max(0, towns.refugees - settlers)
            turn.make(force.population, {race: refugees})
            cost = tense(
                f"As you had no town, it cost nothing, and {refugees:,} refugees came.",
                f"As you have no town, it will cost nothing, and {refugees:,} refugees will come.",
            )
        elif settlers < towns.settlers:
            raise Refusal(
                Reason.SHORT,
                f"{force.label} has {settlers:,} population, and a town needs {towns.settlers:,}. "
                f"Bring more with {cure_by('T9')}, or DISBAND soldiers above this line.",
            )
        else:
            afford(force, force.items, towns.founding, 1, "town")
            turn.use(force.items, towns.founding)
            cost = f"It {tense('cost', 'will cost')} {goods(towns.founding)}."
        town = turn.new_force(TOWN, context.player, force.place, self.name)
        town.population, force.population = force.population, {}
        for kind, count in town.population.items():
            turn.hardships.move(Group(force.id, LOOSE, kind), Group(town.id, LOOSE, kind), count)
        town.counts_from = context.world.turn + towns.founded_turns
        context.founded[town.place] = town
        alias = context.aliases[context.outcome.line]
        context.formed[alias].force, context.outcome.made = town, town.id
        people = several(town.people, "person", "people")
        context.done(
            f"{force.label} {tense('founded', 'will found')} a town of {people} at "
            f"{at(town.place)}: {alias} is {town.label}. {cost}"
        )
        context.warn_if_stuck(force)


def forfeit_refuge(context: Context, ceded: Force) -> None:
    """Refugees come to the beaten, and not to one who lends a last town to a friend."""
    if (
        ceded.is_town
        and context.rules.campaign.towns
        and not any(map(context.owns, _own_towns(context)))
    ):
        me = context.world.players[context.player]
        context.world.players[me.id] = replace(me, resettled=True)


def _check_site(context: Context, force: Force) -> None:
    """Only a town that the force can see is in the way, so the answer tells no secret."""
    survey, here = context.turn.survey, force.place
    if survey.is_sea(here):
        raise Refusal(Reason.AT_SEA, f"{force.label} is at sea. Found the town on land.")
    seen = (survey.at(place) for place in context.world.map.around(here))
    near = [context.world.forces[t.id] for each in seen if each for t in each.towns]
    near += [f for f in _own_towns(context) if distance(f.place, here) <= 1]
    if near:
        raise Refusal(
            Reason.RANGE,
            f"{context.label(near[0])} stands at {at(near[0].place)}, and a new town needs a "
            "province with none in it or beside it. Go further, and put this line below the MOVE.",
        )


def _own_towns(context: Context) -> list[Force]:
    return [f for f in context.world.forces.values() if f.is_town and f.owner == context.player]


def _is_homeless(context: Context) -> bool:
    """With no town now or when the turn began, and not yet helped by refugees."""
    began = context.turn.start.forces.values()
    had = any(force.is_town and force.owner == context.player for force in began)
    return not (had or _own_towns(context) or context.world.players[context.player].resettled)


def _race(context: Context, force: Force) -> str | None:
    races = [*sorted(force.population), *(company.race for company in force.companies)]
    races += [c.race for c in force.characters.values() if context.owns(c) and not c.dead]
    return races[0] if races else None
