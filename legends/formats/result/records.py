"""Reads an element of a result into the record whose fields its attributes are named after."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert, structs

from legends.common.prose import shorten
from legends.formats.xml_file import Node
from legends.world.places import Place

R = TypeVar("R", bound=Struct)
CURE = "Use the file as it came."
_fields = cache(structs.fields)


def read_record(node: Node, record: type[R], **given: Any) -> R:
    """`given` are the fields that no attribute of that name holds. A place is `x` and `y`."""
    for field in _fields(record):
        is_place = field.name == "place"
        name = "x" if is_place else field.name.replace("_", "-")
        if field.name not in given and (field.required or node.has(name)):
            given[field.name] = place_of(node) if is_place else read_value(node, name, field.type)
    return record(**given)


def read_value(node: Node, name: str, hint: Any) -> Any:
    """An attribute that is left out is None, or false."""
    value = (node.get(name) or "") if node.has(name) else False if hint is bool else None
    try:
        return convert(value, hint, strict=False)
    except ValidationError:
        wrong = (
            f'cannot have {name}="{shorten(str(value))}"'
            if value
            else f"needs the attribute {name}"
        )
        node.refuse(f"{wrong}. {CURE}")


def place_of(node: Node) -> Place:
    return read_value(node, "x", int), read_value(node, "y", int)


def named_counts(node: Node, tag: str, name: str, count: str = "count") -> dict[str, int]:
    return {read_value(n, name, str): read_value(n, count, int) for n in node.children(tag)}
