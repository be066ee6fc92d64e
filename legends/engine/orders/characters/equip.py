"""EQUIP: a character takes up a weapon, armour or mount, or puts one away."""

from legends.engine.hardships import IN_PERSON, LOOSE, Group
from legends.engine.orders.context import Context
from legends.engine.orders.order import Order
from legends.engine.wording import cure_by, tense
from legends.language.ids import CharacterId
from legends.language.parameters import Either
from legends.language.reasons import Reason
from legends.language.values import Choice, ItemName, items_of
from legends.language.words import Refusal, Words
from legends.world.character import KIT
from legends.world.stacks import add, take

_VERBS = {"weapon": "wield", "armour": "wear", "mount": "ride"}


class _KitItem(ItemName):
    def take(self, words: Words) -> str:
        item = super().take(words)
        if item and words.rules.items[item].kind not in KIT:
            words.fail(f"No one can wield, wear or ride {item}. Name a weapon, armour or mount.")
        return item


class _Use(Choice):
    def take(self, words: Words) -> str:
        return "armour" if words.skip("armor") else super().take(words)


class Equip(Order):
    word = "EQUIP"
    parameters = (
        CharacterId(),
        Either(
            forms=(
                (_KitItem(among=lambda rules: items_of(rules, *KIT)),),
                (_Use("use", what="weapon, armour or mount", keyword="no", options=KIT),),
            )
        ),
    )
    example = "EQUIP 5 sword"
    summary = "Wields, wears or rides one of the character's own possessions, or puts it away."

    character: int
    item: str | None = None
    use: str = ""  # what to put away, if there is no item

    def run(self, context: Context) -> None:
        character = context.character(self.character)
        use = context.rules.items[self.item].kind if self.item else self.use
        old = getattr(character, use)
        if self.item and self.item != old and self.item not in character.items:
            home = context.home(character)
            giver = context.ref(home) if context.owns(home) else "(your force)"
            line = f": T6 {giver} {character.id} {self.item} 1"
            raise Refusal(
                Reason.SHORT,
                f"{character.label} has no {self.item} among its own possessions. Give it one "
                f"first{cure_by(line, ', with the Load button.')}",
            )
        if old:
            add(character.items, old, 1)
        if self.item:
            take(character.items, self.item, 1)
        for item, source, target in (old, IN_PERSON, LOOSE), (self.item, LOOSE, IN_PERSON):
            if item and old != self.item:
                group = Group(character.id, source, item)
                context.turn.hardships.move(group, group._replace(slot=target), 1)
        setattr(character, use, self.item)
        away = f", and {tense('keeps', 'will keep')} the {old} among its possessions"
        away = away if old and old != self.item else ""
        uses = tense(f"now {_VERBS[use]}s", f"will {_VERBS[use]}")
        context.done(f"{character.label} {uses} {self.item or 'no ' + use}{away}.")
        context.warn_if_stuck(context.home(character))
