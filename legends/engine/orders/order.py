"""What every order provides."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import reduce
from typing import ClassVar, Self

from msgspec import Struct

from legends.engine.orders.context import Context
from legends.engine.orders.needs import Need
from legends.language.ids import SlotId
from legends.language.parameters import Parameter, Repeated, Values, read_all, usages, write_all
from legends.language.vocabulary import ORDER_WORDS
from legends.language.words import Ref, Words
from legends.world.force import Force, Kind
from legends.world.rules.rule_set import Rules

MOBILE: tuple[Kind, ...] = ("legion", "fleet", "cloud-castle")

_WORDS = {each.word: each for each in ORDER_WORDS}


class Order(Struct):
    """It has a field for each of its `parameters`."""

    word: ClassVar[str]
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    example: ClassVar[str]
    summary: ClassVar[str]
    rule: ClassVar[str | None] = None  # its key in the rules file, if a game can lack the order
    forms: ClassVar[bool] = False  # whether lines below call what it makes NEW1 and so on
    # Whether it draws on the player's town where its first parameter stands, without naming it.
    paid_by_town: ClassVar[bool] = False
    # For a client, if `run` refuses every other kind of force as the line's first parameter.
    only_for: ClassVar[tuple[Kind, ...]] = ()
    needs: ClassVar[tuple[Need, ...]] = ()  # for a client: what else `run` asks of that parameter

    # These follow from the above.
    code: ClassVar[str | None]
    usage: ClassVar[str]
    _ids: ClassVar[list[tuple[Parameter, Parameter]]]  # each field's parameter, and its kind of id

    def __init_subclass__(cls) -> None:
        if cls.word not in _WORDS:
            raise TypeError(f"Add {cls.word} to ORDER_WORDS in legends/language/vocabulary.py.")
        cls.code = _WORDS[cls.word].code
        forms = (f"{cls.code or cls.word} {each}".strip() for each in usages(cls.parameters))
        cls.usage = ", or ".join(forms)
        cls._ids = [
            (leaf, part)
            for each in cls.parameters
            for leaf in each.leaves()
            for part in (leaf.parts if isinstance(leaf, Repeated) else [leaf])
            if part.names_force or part.names_character
        ]

    @classmethod
    def spellings(cls) -> list[str]:
        return _WORDS[cls.word].spellings()

    @classmethod
    def is_offered(cls, rules: Rules) -> bool:
        """Whether a game under these rules has this order. If not, its word is unknown there."""
        if not cls.rule:
            return True
        keys = cls.rule.split(".")
        return bool(reduce(lambda table, key: table and getattr(table, key), keys, rules))

    @classmethod
    def takes_new(cls, words: Sequence[str], rules: Rules) -> bool:
        """Whether a line with these parameters takes up a NEW number, even if it is faulty."""
        return cls.forms

    @classmethod
    def read(cls, words: Words) -> Self:
        values: Values = {}
        read_all(cls.parameters, words, values)
        words.end()
        return cls(**values)

    @classmethod
    def write(cls, values: Values) -> str:
        """The line that reads as these values. Reading it is what checks them."""
        return f"{cls.code or cls.word} {write_all(cls.parameters, values)}".strip()

    @classmethod
    def describe(cls, rules: Rules) -> Values:
        """The whole declaration as plain data, with the choices that these rules give."""
        texts = {key: getattr(cls, key) for key in ("word", "code", "usage", "example", "summary")}
        parameters = [each.describe(rules) for each in cls.parameters]
        return texts | {"spellings": cls.spellings(), "forms": cls.forms, "parameters": parameters}

    def named(self, rules: Rules) -> tuple[Sequence[Ref], Sequence[Ref]]:
        """The ids in the line that may be forces, and those that may be characters."""
        forces: list[Ref] = []
        characters: list[Ref] = []
        for leaf, part in self._ids:
            value = getattr(self, leaf.field)
            refs = value if leaf is not part else () if value is None else (value,)
            if part.names_force:
                forces += refs
            if part.names_character and not (
                isinstance(part, SlotId) and getattr(self, part.slot_field) is not None
            ):
                characters += refs
        return forces, characters

    def can_pay_alone(self, context: Context, town: Force) -> bool:
        """Whether a line that is `paid_by_town` would, if run now, need nothing of that town."""
        return False

    @abstractmethod
    def run(self, context: Context) -> None:
        """Raises Refusal before changing anything, or else acts and says so with `context.done`."""
