"""The XML forms of single values: an attribute, a place, and prose."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from enum import Enum
from typing import Any, Literal, NamedTuple

from lxml import etree
from msgspec import Struct, inspect

from legends.common import limits
from legends.common.prose import clean, shorten
from legends.formats.xml_file import Node
from legends.world.force import Force
from legends.world.map import Map
from legends.world.places import Place
from legends.world.rules.rule_set import Rules
from legends.world.world import NOBODY

LARGEST_STACK = 10**12  # stacks merge, so one may outgrow any count in an order

Hints = dict[str, Any]
WriteForce = Callable[[etree.Element, Force], object]


class Scope(NamedTuple):
    """What the values in a world file are checked against."""

    rules: Rules
    size: Map
    players: Collection[int | None] | None  # None in a view, which may name players it lacks
    read_force: Callable[["Scope", Node], Force]

    def place(self, node: Node, prefix: str = "") -> Place:
        x = node.number(f"{prefix}x", None, 1, self.size.width)
        return x, node.number(f"{prefix}y", None, 1, self.size.height)

    def player(self, node: Node, name: str, default: int | None) -> int:
        number = node.number(name, default)
        known = number == NOBODY or self.players is None or number in self.players
        if node.has(name) and not known:
            node.fault(f'{name} {number} is no player. Add <player id="{number}"/>, or use 0.')
        return number

    def named(self, node: Node, attribute: str, kind: str) -> str:
        """A required race, item or spell; empty if it is faulty."""
        word = node.get(attribute, required=True)
        name = word and self.rules.find(kind, word)
        if word and not name:
            node.unknown(attribute, word, self.rules.numbered[kind])
        return name or ""


class Field(Struct):
    """An attribute, as a person is asked for it."""

    name: str
    type: Literal["number", "text", "flag", "choice"] = "text"
    required: bool = False
    default: str | None = None
    least: int | None = None
    most: int | None = None
    choices: Sequence[str] | None = None
    list: str | None = None  # the name of choices that follow from the world or its rules
    open: bool = False  # other words than the choices will do


class Shape(NamedTuple):
    """All that an element may hold."""

    fields: Sequence[Field] = ()
    children: Sequence[tuple[str, "Shape | None", bool]] = ()  # None is a force; True is many
    text: bool = False

    def beside(self, other: "Shape") -> "Shape":
        fields, children = [*self.fields, *other.fields], [*self.children, *other.children]
        return Shape(fields, children, self.text or other.text)


class Form(ABC):
    """How a value stands in an element: in which attributes and children, or as its text."""

    attributes = tags = ""
    text = False

    @abstractmethod
    def read(self, node: Node, scope: Scope) -> Any: ...

    @abstractmethod
    def write(self, element: etree.Element, value: Any, force: WriteForce) -> None: ...

    def shape(self) -> Shape:
        return Shape(text=self.text)

    def stands_in(self, node: Node) -> bool:
        if self.tags:
            return any(node.children(*self.tags.split()))
        return any(map(node.has, self.attributes.split()))


class Attribute(Form):
    def __init__(self, name: str, kind: inspect.Type, hints: Hints) -> None:
        self.attributes, self._kind, self._hints = name, kind, hints

    def read(self, node: Node, scope: Scope) -> Any:
        name, hint = self.attributes, self._hints.get
        match self._kind, hint("names"):
            case _, "player":
                return scope.player(node, name, None)
            case _, "terrain":
                return node.choice(name, [*scope.rules.terrain])
            case _, str(kind):
                return scope.named(node, name, kind)
            case inspect.BoolType(), _:
                return node.flag(name)
            case inspect.IntType(), _:
                return node.number(name, None, hint("least", 0), hint("most", LARGEST_STACK))
            case inspect.LiteralType(values=choices), _:
                return node.choice(name, [str(choice) for choice in choices])
            case inspect.EnumType(cls=members), _:
                return members[node.choice(name, [each.name.lower() for each in members]).upper()]
        text = " ".join((node.get(name, required=not node.has(name)) or "").split())
        if isinstance(self._kind, inspect.DecimalType):
            if re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]{1,28})?", text):
                return Decimal(text)
            node.fault(f'{name}="{shorten(text)}": give a number such as 1.5.')
        elif len(text) > (most := hint("most", limits.NAME_LENGTH)):
            node.fault(f"has a {name} over the limit of {most:,} characters. Shorten it.")
        return text

    def write(self, element: etree.Element, value: Any, force: WriteForce) -> None:
        element.set(self.attributes, spelt(value))

    def shape(self) -> Shape:
        name, hint = self.attributes, self._hints.get
        match self._kind, hint("names"):
            case _, str(kind):
                field = Field(name, "choice", list=kind)
            case inspect.BoolType(), _:
                field = Field(name, "flag")
            case inspect.IntType(), _:
                field = Field(name, "number", least=hint("least", 0), most=hint("most"))
            case inspect.LiteralType(values=choices), _:
                field = Field(name, "choice", choices=[str(choice) for choice in choices])
            case inspect.EnumType(cls=members), _:
                field = Field(name, "choice", choices=[spelt(each) for each in members])
            case _:
                field = Field(name, most=hint("most", limits.NAME_LENGTH))
        return Shape([field])


def spelt(value: object) -> str:
    if isinstance(value, bool | Enum):
        return str(getattr(value, "name", value)).lower()
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


class Point(Form):
    def __init__(self, prefix: str) -> None:
        self.attributes, self._prefix = f"{prefix}x {prefix}y", prefix

    def read(self, node: Node, scope: Scope) -> Place:
        return scope.place(node, self._prefix)

    def write(self, element: etree.Element, value: Any, force: WriteForce) -> None:
        element.attrib.update(dict(zip(self.attributes.split(), map(str, value), strict=True)))

    def shape(self) -> Shape:
        return Shape([Field(name, "number", least=1) for name in self.attributes.split()])


class Text(Form):
    text = True

    def __init__(self, most: int) -> None:
        self._most = most

    def read(self, node: Node, scope: Scope) -> str:
        text = "\n".join(clean(line).strip() for line in node.text.splitlines()).strip()
        if len(text) > self._most:
            node.fault(f"is over the limit of {self._most:,} characters. Shorten it.")
        return text

    def write(self, element: etree.Element, value: Any, force: WriteForce) -> None:
        element.text = "\n".join(map(clean, value.splitlines()))
