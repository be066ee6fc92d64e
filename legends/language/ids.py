"""The parameters that name a force, a character or a slot."""

import re

from legends.common import limits
from legends.common.prose import shorten
from legends.language.parameters import Parameter, Values
from legends.language.tokens import whole
from legends.language.words import Ref, Words
from legends.world.force import SLOTS

_NEW = re.compile(r"NEW([1-9][0-9]{0,3})")


def _ref(words: Words, word: str, what: str) -> Ref:
    number = whole(word)
    if number is not None and number <= limits.ID:
        return number
    if _NEW.fullmatch(word.upper()):
        return word.upper()
    words.fail(f'"{shorten(word)}" will not do for {what}: give its id, or NEW1 and so on.')


class CharacterId(Parameter):
    kind, names_character = "character", True
    field: str = "character"
    label: str = "character"
    what: str = "the character's id"

    def take(self, words: Words) -> int:
        return words.number(self.what)


class ForceId(Parameter):
    """One of the player's own forces."""

    kind, names_force = "own-force", True
    field: str = "force"
    label: str = "force"
    what: str = "the force"

    def take(self, words: Words) -> Ref:
        return _ref(words, words.word(self.what), self.what)


class TownId(ForceId):
    kind = "town"
    label: str = "town"
    what: str = "the town"


class AnyForceId(ForceId):
    kind = "any-force"


class FoeId(ForceId):
    """Another player's force, which never makes a line wait."""

    kind, names_force = "foe", False


class HolderId(ForceId):
    """One of the player's own forces or characters."""

    kind, names_character = "holder", True


class SlotId(ForceId):
    """`1001/2`. The force goes into `field`, and the number into `slot_field`."""

    kind = "slot"
    label: str = "force/slot"
    what: str = "the slot"
    slot_field: str = "slot"
    least: int = SLOTS[0]
    most: int = SLOTS[-1]

    def read(self, words: Words, values: Values) -> None:
        word = words.word(self.what)
        force, stroke, slot = word.partition("/")
        number = whole(slot)
        if not stroke:
            words.fail(
                f'"{shorten(word)}" lacks a slot: write {self.what} as 1001/1, with no spaces.'
            )
        if number is None or not self.least <= number <= self.most:
            words.fail(f'There is no slot "{shorten(slot)}": use {self.least} to {self.most}.')
        values[self.field], values[self.slot_field] = _ref(words, force, self.what), number

    def write(self, values: Values) -> str:
        slot = values.get(self.slot_field)
        return super().write(values) + ("" if slot is None else f"/{slot}")


class HolderOrSlotId(SlotId):
    """A slot; or, with no stroke, a force or character."""

    kind, names_character = "holder-or-slot", True
    what_alone: str = ""  # `what`, when there is no stroke

    def read(self, words: Words, values: Values) -> None:
        if "/" in words.peek():
            super().read(words, values)
        else:
            what = self.what_alone or self.what
            values[self.field], values[self.slot_field] = _ref(words, words.word(what), what), None
