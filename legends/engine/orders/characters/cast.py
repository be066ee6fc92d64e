"""CAST: works a memorised spell on the map."""

from collections.abc import Sequence

from msgspec.structs import replace

from legends.common.prose import listing, plain, several
from legends.engine.facts.dealings import ForceCharmed
from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE, MAP_SPELL
from legends.engine.orders.order import Order
from legends.engine.orders.transfer import check_together, receiving_force
from legends.engine.wording import cure_by, tense
from legends.language.ids import AnyForceId, CharacterId
from legends.language.parameters import Either, Values, read_all
from legends.language.reasons import Reason
from legends.language.values import Coordinates, SpellName
from legends.language.words import Ref, Refusal, Words
from legends.world.character import Character
from legends.world.force import TOWN
from legends.world.map import Enchantment
from legends.world.places import Place, at, distance
from legends.world.rules.rule_set import MAGIC, Rules, Spell


def _spell(*effects: str) -> SpellName:
    def having(rules: Rules) -> list[str]:
        return [name for name, spell in rules.spells.items() if spell.effect in effects]

    return SpellName(among=having)


class _SpellAndTarget(Either):
    """The spell picks the form."""

    def read(self, words: Words, values: Values) -> None:
        spell = values["spell"] = words.named("spell")
        for first, *target in self.forms:
            if spell in first.choices(words.rules):
                read_all(target, words, values)
                return
        if spell:
            words.fail(f"{spell} is a battle spell: MEMORISE it, and it is cast when needed.")
        words.word("the target")  # an unknown spell's may be anything
        while words:
            words.word("the target")


class Cast(Order):
    word = "CAST"
    parameters = (
        CharacterId(),
        _SpellAndTarget(
            label="spell target (a force, or x y; Teleport takes x y [force])",
            forms=(
                (_spell("charm"), AnyForceId()),
                (_spell("ease", "hinder", "barrier"), Coordinates("place")),
                (_spell("teleport"), Coordinates("place"), AnyForceId(optional=True)),
            ),
        ),
    )
    example = "CAST 5 charm-of-movement 1001"
    summary = "Casts a memorised map spell. It always works."
    needs = (LIFE, MAP_SPELL)

    character: int
    spell: str
    place: Place | None = None
    force: Ref | None = None

    @classmethod
    def takes_new(cls, words: Sequence[str], rules: Rules) -> bool:
        spells = (rules.spells[name] for word in words[1:2] if (name := rules.find("spell", word)))
        return rules.campaign.shortcuts and any(spell.effect == "teleport" for spell in spells)

    def run(self, context: Context) -> None:
        spell = context.rules.spells[self.spell]
        caster = context.actor(self.character, spell.actions)
        self._check_caster(caster, spell)
        if self.place is None:
            assert self.force is not None
            _charm(context, caster, self.force)
        else:
            _check_range(context, caster, spell, self.place)
            if spell.effect == "teleport":
                _teleport(context, caster, spell, self.place, self.force)
            else:
                _enchant(context, caster, spell, self.place)
        context.spend(caster, spell.actions)

    def _check_caster(self, caster: Character, spell: Spell) -> None:
        if not caster.spells.get(self.spell):
            held = [name for name, memorised in sorted(caster.spells.items()) if memorised]
            cure = f"It is not in its book; it holds {listing(held)}."
            if self.spell in caster.spells:
                cure = f"Put this above: MEMORISE {caster.id} {' '.join([self.spell, *held])}"
            raise Refusal(
                Reason.NOT_MEMORISED, f"{caster.label} has not memorised {self.spell}. {cure}"
            )
        magic = caster.skills.get(MAGIC, 0)
        if caster.level < spell.level or magic < spell.magic:
            raise Refusal(
                Reason.TOO_WEAK,
                f"{self.spell} needs level {spell.level} and magic {spell.magic}; {caster.label} "
                f"has level {caster.level} and magic {magic}. TRAIN it, or use another caster.",
            )


def _check_range(context: Context, caster: Character, spell: Spell, place: Place) -> None:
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


def _charm(context: Context, caster: Character, target: Ref) -> None:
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


def _enchant(context: Context, caster: Character, spell: Spell, place: Place) -> None:
    assert spell.effect in ("ease", "hinder", "barrier")
    context.turn.enchant(Enchantment(spell.effect, place, spell.marches, caster.id))
    marches = f"for the next {several(spell.marches, 'march', 'marches')}"
    if spell.effect == "barrier":
        _forget_barrier(context, caster)
        # The same words whether it took hold or not: a town there may be a secret.
        context.done(
            f"{caster.label} {tense('barred', 'will bar')} {at(place)} {marches}, unless a "
            "location stands there. Any earlier barrier of this caster's "
            f"{tense('is ended', 'will end')}."
        )
        return
    costs = context.rules.move_cost
    change = costs.eased if spell.effect == "ease" else costs.hindered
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


def _teleport(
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
