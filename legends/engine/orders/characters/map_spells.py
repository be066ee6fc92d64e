"""What each map spell does, once its caster is known to be able."""

from msgspec.structs import replace

from legends.common.prose import plain, several
from legends.engine.facts.dealings import ForceCharmed
from legends.engine.orders.context import Context
from legends.engine.orders.transfer import check_together, receiving_force
from legends.engine.wording import cure_by, tense
from legends.language.reasons import Reason
from legends.language.words import Ref, Refusal
from legends.world.character import Character
from legends.world.force import TOWN
from legends.world.map import Enchantment
from legends.world.places import Place, at, distance
from legends.world.rules.rule_set import Rules, Spell


def check_range(context: Context, caster: Character, spell: Spell, place: Place) -> None:
    here, size = context.home(caster).place, context.world.map
    if not size.holds(place):
        message = f"{at(place)} is off the map, which runs from 1,1 to {size.width},{size.height}."
        raise Refusal(Reason.RANGE, f"{message} Give x, then y.")
    if distance(here, place) > spell.range:
        raise Refusal(
            Reason.RANGE,
            f"{at(place)} is {distance(here, place)} from {caster.label} at {at(here)}, and the "
            f"spell reaches {spell.range}. Choose a nearer province, or cast it below a MOVE.",
        )


def charm(context: Context, caster: Character, target: Ref) -> None:
    force = receiving_force(context, target)
    check_together(context, caster, force)
    context.turn.later(lambda: setattr(force, "charmed", True))
    bonus, late = context.rules.movement.charm_bonus, context.outcome.when == "after"
    context.done(
        f"{caster.label} {tense('charmed', 'will charm')} {context.label(force)}: "
        f"+{plain(bonus)} points in the next march."
    )
    if late:
        context.warn(
            f"This {tense('ran', 'will run')} after the march, so it serves next turn. "
            "Cast it above the MOVE for this."
        )
    if force.kind in (TOWN, "cloud-castle"):
        context.warn(f"A charm does nothing for a {force.kind.replace('-', ' ')}.")
    if not context.owns(force):
        who = context.turn.who(context.player)
        context.turn.tell(force.owner, ForceCharmed(who, context.named(force), bonus, late))


def enchant(context: Context, caster: Character, spell: Spell, place: Place) -> None:
    marches = f"for the next {several(spell.marches, 'march', 'marches')}"
    if spell.effect == "barrier":
        _forget_barrier(context, caster)
        context.turn.enchant(Enchantment("barrier", place, spell.marches, caster.id))
        # The same words whether it took hold or not: a town there may be a secret.
        context.done(
            f"{caster.label} {tense('barred', 'will bar')} {at(place)} {marches}, unless a "
            "location stands there. Any earlier barrier of this caster's "
            f"{tense('is ended', 'will end')}."
        )
        return
    easing = spell.effect == "ease"
    context.turn.enchant(
        Enchantment("ease" if easing else "hinder", place, spell.marches, caster.id)
    )
    change = context.rules.move_cost.eased if easing else context.rules.move_cost.hindered
    changed = tense("changed", "will change")
    context.done(f"{caster.label} {changed} the move cost of {at(place)} by {change:+} {marches}.")


def _forget_barrier(context: Context, caster: Character) -> None:
    """A view's map shows a barrier as last seen, so a forecast must rub out one that it ends."""
    if not context.turn.is_forecast:
        return
    atlas = context.world.atlases[context.world.side(context.player)]
    ended = {
        old.place: replace(atlas[old.place], barrier=False)
        for old in context.world.map.enchantments
        if old.effect == "barrier" and old.caster == caster.id and old.place in atlas
    }
    context.turn.later(lambda: atlas.update(ended))


def teleport(
    context: Context, caster: Character, spell: Spell, place: Place, into: Ref | None
) -> None:
    load, carry = _teleport_weight(caster, context.rules)
    if load > carry:
        raise Refusal(
            Reason.OVERLOADED,
            f"{caster.label} would take {load:,} of weight and can carry {carry:,}. "
            f"Hand over {load - carry:,} with {cure_by('T6')} first.",
        )
    province = context.turn.survey.at(place)
    if province and province.barrier:
        context.spend(caster, spell.actions)  # the one refusal that costs: it tells something
        message = f"A Barrier of Nature closes {at(place)}. The actions are spent; try elsewhere."
        raise Refusal(Reason.BARRIER, message)
    home, force = context.home(caster), None if into is None else context.find_force(into)
    found = force is not None and force.place == place
    if force is None or not found:
        force = context.turn.new_force("legion", context.player, place)
        context.outcome.made = force.id
    context.relocate(caster, force)
    teleported, was = tense("teleported", "will teleport"), tense("was", "is known to be")
    message = f"{caster.label} {teleported} from {at(home.place)} to {at(place)}, into "
    missed = "" if into is None or found else f" No force {into} {was} there."
    if alias := context.aliases.get(context.outcome.line):
        context.formed[alias].force = force
        missed += f" Lines below may call it {alias}."
    context.done(f"{message}{'' if found else 'a new legion, '}{context.label(force)}.{missed}")
    context.warn_if_stuck(home, force)
    if province is None:
        context.outcome.uncertain = True
        context.turn.uncertain.add(force.id)


def _teleport_weight(caster: Character, rules: Rules) -> tuple[int, int]:
    race, items = rules.races[caster.race], rules.items
    load = sum(items[kind].weight * count for kind, count in caster.items.items())
    load += sum(items[kind].weight for kind in (caster.weapon, caster.armour) if kind)
    if caster.mount:
        return load + race.weight, race.carry + items[caster.mount].carry
    return load, race.carry
