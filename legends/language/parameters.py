"""How an order declares its parameters: the base of every kind, and the ways to group them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import asdict

from legends.common import limits
from legends.language.words import Words
from legends.world.rules.rule_set import Rules, spelling

Values = dict[str, Any]  # by field: numbers, words, and sequences of them


class Parameter(Struct):
    kind: ClassVar[str]  # tells an editor what to ask for
    names_force: ClassVar[bool] = False  # whether the line involves the force that it names
    names_character: ClassVar[bool] = False

    field: str = ""  # of the order, which takes the value
    label: str = ""  # in the usage
    what: str = ""  # in a message
    optional: bool = False
    keyword: str = ""  # stands before the value, and marks it out in an `Either` or `AnyOrder`
    among: Callable[[Rules], Iterable[str]] | None = None  # narrows the choices on offer

    def take(self, words: Words) -> Any:
        """Reads the value. Raises Refusal."""
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        """The opposite of `take`."""
        return str(value)

    def choices(self, rules: Rules) -> list[str]:
        """The words that will do, if the rule set alone can tell."""
        return list(self.among(rules)) if self.among else []

    def read(self, words: Words, values: Values) -> None:
        values[self.field] = self.take(words)

    def write(self, values: Values) -> str:
        """Nothing, if the value is missing: reading the line will say so."""
        return self.spell(values[self.field]) if self.is_given(values) else ""

    def is_given(self, values: Values) -> bool:
        return values.get(self.field) not in (None, "", (), [])

    def usage(self) -> str:
        text = f"{self.keyword} {self.label}".strip()
        return f"[{text}]" if self.optional else text

    def leaves(self) -> Iterator["Parameter"]:
        """The parameters that fill a field."""
        yield self

    def describe(self, rules: Rules) -> Values:
        """Plain data, ready for JSON."""
        own = {key: _plain(value, rules) for key, value in asdict(self).items() if key != "among"}
        return {"kind": self.kind, **own, "choices": self.choices(rules)}


def _plain(value: object, rules: Rules) -> object:
    if isinstance(value, tuple):
        return [_plain(each, rules) for each in value]
    return value.describe(rules) if isinstance(value, Parameter) else value


def read_all(parameters: Iterable[Parameter], words: Words, values: Values) -> None:
    for each in parameters:
        if not each.optional or words:
            each.read(words, values)


def write_all(parameters: Iterable[Parameter], values: Values) -> str:
    written = (
        f"{each.keyword} {each.write(values)}"
        for each in parameters
        if each.is_given(values) or not each.optional
    )
    return " ".join(" ".join(written).split())  # so no value can start another line


def usages(parameters: Sequence[Parameter]) -> list[str]:
    """One for each form that the line may take."""
    last = parameters[-1] if parameters else None
    if isinstance(last, Either) and not last.label:
        shown = (form for form in last.forms if form[0].usage())
        return [usage for form in shown for usage in usages([*parameters[:-1], *form])]
    return [" ".join(each.usage() for each in parameters)]


class Repeated(Parameter):
    """Its parts over and over, to the end of the line. The value lists one part, or tuples."""

    kind = "repeated"
    parts: tuple[Parameter, ...] = ()
    distinct: bool = False
    until: str = ""  # a word that ends the list
    before: tuple[str, ...] = ()  # words that end it, and open what follows

    def take(self, words: Words) -> tuple[Any, ...]:
        rows = [] if self.optional else [self._row(words)]
        while (word := words.peek()) and not (self.until and words.skip(self.until)):
            if self.ends_before(word) and not self._reopens(words):
                break
            if len(rows) == limits.LIST_LENGTH:
                words.fail(f"The list is over the limit of {limits.LIST_LENGTH}. Make two lines.")
            rows.append(self._row(words))
        return tuple(dict.fromkeys(rows) if self.distinct else rows)

    def ends_before(self, word: str) -> bool:
        return bool(self.before) and spelling(word) in self.before

    def _reopens(self, words: Words) -> bool:
        """Its own keyword may be said again, as in `SLOT 1 5 SLOT 2 5`."""
        return bool(self.keyword) and words.skip(spelling(self.keyword))

    def _row(self, words: Words) -> Any:
        row = [part.take(words) for part in self.parts]
        return tuple(row) if len(row) > 1 else row[0]

    def spell(self, value: Sequence[Any]) -> str:
        rows = value if len(self.parts) > 1 else zip(value)
        return " ".join(
            part.spell(each) for row in rows for part, each in zip(self.parts, row, strict=True)
        )

    def usage(self) -> str:
        (once,) = usages(self.parts)
        if self.optional:
            return f"[{self.keyword} {once} …]".replace("[ ", "[")
        if self.before:
            return f"{once} …"
        return f"{once} [{self.parts[0].keyword or once} …]"


class AnyOrder(Parameter):
    """Optional parts, each at most once and behind its keyword."""

    kind = "any-order"
    parts: tuple[Parameter, ...] = ()

    def read(self, words: Words, values: Values) -> None:
        for part in self.parts:
            if part.field not in values and words.skip(spelling(part.keyword)):
                part.read(words, values)
                self.read(words, values)

    def write(self, values: Values) -> str:
        return write_all(self.parts, values)

    def usage(self) -> str:
        return usages(self.parts)[0]

    def leaves(self) -> Iterator[Parameter]:
        return iter(self.parts)


class Either(Parameter):
    """The forms that the rest of a line may take. All but the first open with a keyword."""

    kind = "either"
    forms: tuple[tuple[Parameter, ...], ...] = ()

    def read(self, words: Words, values: Values) -> None:
        marked = (form for form in self.forms[1:] if words.skip(spelling(form[0].keyword)))
        read_all(next(marked, self.forms[0]), words, values)

    def write(self, values: Values) -> str:
        def fit(form: tuple[Parameter, ...]) -> int:
            return sum(leaf.is_given(values) for each in form for leaf in each.leaves())

        return write_all(max(self.forms, key=fit), values)

    def leaves(self) -> Iterator[Parameter]:
        return (leaf for form in self.forms for each in form for leaf in each.leaves())
