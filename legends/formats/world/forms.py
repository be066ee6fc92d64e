"""The XML form of the world's extras, which follows from their types.

A number, word or flag is an attribute, and a place is `x` and `y`. Prose and a struct are elements.
A collection is an element for each member, named in the singular or by the member's struct tag.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from lxml import etree
from msgspec import NODEFAULT, Struct, inspect

from legends.formats.world.values import (
    Attribute,
    Form,
    Hints,
    Point,
    Scope,
    Shape,
    Text,
    WriteForce,
    spelt,
)
from legends.formats.xml_file import Node
from legends.world.extras import extras, extras_set
from legends.world.force import Force


def allow(node: Node, kind: type[Struct], attributes: str, children: str = "") -> None:
    """Allows in an element what is named, and the extras of its struct."""
    form = _extras(kind)
    node.allow(f"{attributes} {form.attributes}", f"{children} {form.tags}")


def read_extras(node: Node, kind: type[Struct], scope: Scope) -> dict[str, Any]:
    return _extras(kind).values(node, scope)


def write_extras(element: etree.Element, thing: Struct, force: WriteForce) -> None:
    for name, value in extras_set(thing).items():
        _extras(type(thing)).parts[name].write(element, value, force)


def extras_shape(kind: type[Struct]) -> Shape:
    return _extras(kind).shape()


class _Record(Form):
    """Several values side by side in one element: a struct's fields, or a key and its value."""

    def __init__(self, parts: dict[str, Form], make: Callable[..., Any], defaults: Hints) -> None:
        self.parts, self._make, self._defaults = parts, make, defaults
        self.attributes = " ".join(part.attributes for part in parts.values())
        self.tags = " ".join(part.tags for part in parts.values())
        self.text = any(part.text for part in parts.values())

    def values(self, node: Node, scope: Scope) -> dict[str, Any]:
        return {
            name: part.read(node, scope)
            for name, part in self.parts.items()
            if name not in self._defaults or part.stands_in(node)
        }

    def read(self, node: Node, scope: Scope) -> Any:
        return self._make(**self.values(node, scope))

    def write(self, element: etree.Element, value: Any, force: WriteForce) -> None:
        for number, (name, part) in enumerate(self.parts.items()):
            inner = getattr(value, name) if isinstance(value, Struct) else value[number]
            if inner is not None and inner != self._defaults.get(name):
                part.write(element, inner, force)

    def shape(self) -> Shape:
        whole = Shape()
        for name, part in self.parts.items():
            shape, default = part.shape(), self._defaults.get(name)
            for field in shape.fields:
                field.required = name not in self._defaults
                field.default = None if default in (None, "", NODEFAULT) else spelt(default)
            whole = whole.beside(shape)
        return whole


class _Force(Form):
    """A force that is not yet in the world, written like one that is."""

    def read(self, node: Node, scope: Scope) -> Force:
        return scope.read_force(scope, node)

    def write(self, element: etree.Element, value: Any, force: WriteForce) -> None:
        force(element, value)


class _Children(Form):
    """Child elements: the members of a collection, or with no `gather` just one."""

    def __init__(self, forms: dict[str, Form], gather: type | None, keyed: bool = False) -> None:
        self._forms, self._gather, self._keyed = forms, gather, keyed
        self.tags = " ".join(forms)

    def read(self, node: Node, scope: Scope) -> Any:
        found: dict[Any, Any] = {}
        for number, child in enumerate(node.children(*self._forms)):
            form = self._forms[child.tag]
            if not isinstance(form, _Force):
                child.allow(form.attributes, form.tags, text=form.text)
            key, value = number if self._gather else 0, form.read(child, scope)
            if self._gather is dict:
                key, value = (value.id, value) if self._keyed else value
            if key in found:
                child.fault(f"is given twice in <{node.tag}>. Keep one.")
            found[key] = value
        if self._gather:
            return found if self._gather is dict else self._gather(found.values())
        if not found:
            node.fault(f"needs <{'> or <'.join(self._forms)}> inside it. Add one.")
        return found.get(0)

    def write(self, element: etree.Element, value: Any, force: WriteForce) -> None:
        members: Iterable[Any] = value if self._gather else [value]
        if self._gather is dict:
            members = value.values() if self._keyed else value.items()
        for member in sorted(members) if self._gather in (set, frozenset) else members:
            tag = member.__struct_config__.tag if len(self._forms) > 1 else self.tags
            self._forms[tag].write(etree.SubElement(element, tag), member, force)

    def shape(self) -> Shape:
        inner = {t: None if isinstance(f, _Force) else f.shape() for t, f in self._forms.items()}
        return Shape(children=[(tag, shape, bool(self._gather)) for tag, shape in inner.items()])


@cache
def _extras(kind: type[Struct]) -> _Record:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return _struct(kind, [field for field in info.fields if field.name in extras(kind)])


def _struct(kind: type, fields: Iterable[inspect.Field]) -> _Record:
    parts = {field.name: _field(field.name.replace("_", "-"), field.type) for field in fields}
    return _Record(parts, kind, {f.name: f.default for f in fields if not f.required})


def _field(name: str, declared: inspect.Type) -> Form:
    """The form of a value that shares its element with others."""
    kind, hints = _bare(declared)
    if hints.get("inline"):
        return Text(hints["most"])
    if isinstance(kind, inspect.TupleType):
        return Point("" if name == "place" else f"{name}-")
    if not isinstance(kind, inspect.DictType | inspect.CollectionType):
        alone = hints.get("prose") or isinstance(kind, inspect.StructType | inspect.UnionType)
        return _Children(_members(name, declared), None) if alone else Attribute(name, kind, hints)
    tag = hints.get("tag") or re.sub("s$", "", re.sub("ies$", "y", name))
    if isinstance(kind, inspect.CollectionType):
        gather = {inspect.ListType: list, inspect.VarTupleType: tuple, inspect.SetType: set}
        members = _members(tag, kind.item_type, hints.get("value"))
        return _Children(members, gather.get(type(kind), frozenset))
    if any(field.name == "id" for field in getattr(kind.value_type, "fields", ())):
        return _Children(_members(tag, kind.value_type), dict, keyed=True)
    key = _whole(kind.key_type, hints.get("key"), "key")
    entry = {"key": key, "value": _whole(kind.value_type, hints.get("value"))}
    return _Children({tag: _Record(entry, lambda key, value: (key, value), {})}, dict)


def _members(tag: str, declared: inspect.Type, name: str | None = None) -> dict[str, Form]:
    kind, _ = _bare(declared)
    if isinstance(kind, inspect.UnionType):
        tagged = [each for each in kind.types if isinstance(each, inspect.StructType)]
        return {str(each.tag): _whole(each) for each in tagged}
    return {tag: _whole(declared, name)}


def _whole(declared: inspect.Type, name: str | None = None, otherwise: str = "value") -> Form:
    """The form of a value that has an element to itself."""
    kind, hints = _bare(declared)
    if isinstance(kind, inspect.StructType):
        return _Force() if kind.cls is Force else _struct(kind.cls, kind.fields)
    if hints.get("prose"):
        return Text(hints["most"])
    usual = "place" if isinstance(kind, inspect.TupleType) else hints.get("names", otherwise)
    return _field(name or usual, declared)


def _bare(kind: inspect.Type) -> tuple[inspect.Type, Hints]:
    """A type without its `| None`, and the hints that `written` gave it."""
    if isinstance(kind, inspect.Metadata):
        inner, hints = _bare(kind.type)
        return inner, hints | (kind.extra or {})
    if isinstance(kind, inspect.UnionType) and len(kind.types) == 2 and kind.includes_none:
        return _bare(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))
    return kind, {}
