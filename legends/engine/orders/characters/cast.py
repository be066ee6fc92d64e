"""CAST: works a memorised spell on the map."""

from collections.abc import Sequence
from dataclasses import dataclass

from legends.common.prose import listing
from legends.engine.orders.characters import map_spells
from legends.engine.orders.context import Context
from legends.engine.orders.needs import LIFE, MAP_SPELL
from legends.engine.orders.order import Order
from legends.language.ids import AnyForceId, CharacterId
from legends.language.parameters import Either, Values, read_all
from legends.language.reasons import Reason
from legends.language.values import Coordinates, SpellName
from legends.language.words import Ref, Refusal, Words
from legends.world.character import Character
from legends.world.places import Place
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


@dataclass(slots=True)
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
            map_spells.charm(context, caster, self.force)
        else:
            map_spells.check_range(context, caster, spell, self.place)
            if spell.effect == "teleport":
                map_spells.teleport(context, caster, spell, self.place, self.force)
            else:
                map_spells.enchant(context, caster, spell, self.place)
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
