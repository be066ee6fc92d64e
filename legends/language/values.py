"""The parameters that are a number, a place, a name, or a word from a list."""

import re

from legends.common import limits
from legends.language.parameters import Parameter, Values
from legends.language.words import Words
from legends.world.places import Place
from legends.world.rules.rule_set import Rules

_NEEDS_NO_QUOTES = re.compile(r"\w[\w' -]*")


class Number(Parameter):
    kind = "number"
    least: int = 0
    most: int = limits.ID

    def take(self, words: Words) -> int:
        return words.number(self.what, self.least, self.most)


class PlayerNumber(Number):
    kind = "player"
    label: str = "player"
    what: str = "the player's number"
    least: int = 1


class Count(Parameter):
    """None stands for `all`."""

    kind = "count"
    field: str = "count"
    label: str = "count"

    def take(self, words: Words) -> int | None:
        return words.count()

    def is_given(self, values: Values) -> bool:
        return self.field in values

    def spell(self, value: int | None) -> str:
        return "all" if value is None else str(value)


class Coordinates(Parameter):
    kind = "place"
    label: str = "x y"

    def take(self, words: Words) -> Place:
        return words.number("the province's x"), words.number("the province's y")

    def spell(self, value: Place) -> str:
        return " ".join(map(str, value))


class FreeName(Parameter):
    """A name of the player's choosing: the rest of the line."""

    kind = "name"
    field: str = "name"
    label: str = "name"

    def take(self, words: Words) -> str:
        return words.name()

    def spell(self, value: str) -> str:
        return value if _NEEDS_NO_QUOTES.fullmatch(value) else '"' + value.replace('"', '""') + '"'


class Choice(Parameter):
    kind = "choice"
    options: tuple[str, ...] = ()

    def take(self, words: Words) -> str:
        return words.choice(self.what, self.options)

    def choices(self, rules: Rules) -> list[str]:
        return list(self.options)

    def usage(self) -> str:
        return super().usage() if self.label else f"{self.keyword} {'|'.join(self.options)}".strip()


class Flag(Parameter):
    """Its keyword alone."""

    kind = "flag"

    def take(self, words: Words) -> bool:
        return True

    def is_given(self, values: Values) -> bool:
        return bool(values.get(self.field))

    def spell(self, value: bool) -> str:
        return ""


class _Numbered(Parameter):
    """An entry in the rule set's table of its kind, by name or number."""

    def take(self, words: Words) -> str:
        return words.named(self.kind)

    def choices(self, rules: Rules) -> list[str]:
        return list(self.among(rules) if self.among else rules.numbered[self.kind])


class ItemName(_Numbered):
    kind = "item"
    field: str = "item"
    label: str = "item"


class RaceName(_Numbered):
    kind = "race"
    field: str = "race"
    label: str = "race"


class SpellName(_Numbered):
    kind = "spell"
    field: str = "spell"
    label: str = "spell"


def items_of(rules: Rules, *kinds: str) -> list[str]:
    return [name for name, item in rules.items.items() if item.kind in kinds]
