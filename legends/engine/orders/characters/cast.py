"""CAST: works a memorised spell on the map."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from legends.common.prose import listing
from legends.engine.context import Context
from legends.engine.orders.characters import map_spells
from legends.engine.orders.order import CharacterOrder
from legends.language.words import Ref, Refusal, Words
from legends.world.character import Character
from legends.world.places import Place
from legends.world.rules.rule_set import MAGIC, Spell


@dataclass(slots=True)
class Cast(CharacterOrder):
    word = "CAST"
    usage = "CAST character spell target (a force, or x y; Teleport takes x y [force])"
    example = "CAST 5 charm-of-movement 1001"
    summary = "Casts a memorised map spell. It always works."

    character: int
    spell: str
    place: Place | None = None
    force: Ref | None = None

    @classmethod
    def read(cls, words: Words) -> Self:
        character, spell = words.character(), words.named("spell")
        if not spell:
            words.word("the target")
            while words:
                words.word("the target")
            return cls(character, spell)
        effect = words.rules.spells[spell].effect
        if effect in ("damage", "heal"):
            words.fail(f"{spell} is a battle spell: MEMORISE it, and it is cast when needed.")
        if effect == "charm":
            return cls(character, spell, force=words.ref("the force"))
        place = words.place()
        into = words.ref("the force") if words and effect == "teleport" else None
        return cls(character, spell, place, into)

    def forces(self) -> Iterable[Ref]:
        return () if self.force is None else (self.force,)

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
            raise Refusal("not-memorised", f"{caster.label} has not memorised {self.spell}. {cure}")
        magic = caster.skills.get(MAGIC, 0)
        if caster.level < spell.level or magic < spell.magic:
            raise Refusal(
                "too-weak",
                f"{self.spell} needs level {spell.level} and magic {spell.magic}; {caster.label} "
                f"has level {caster.level} and magic {magic}. TRAIN it, or use another caster.",
            )
