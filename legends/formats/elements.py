"""Adds elements to an lxml tree, and writes the tree as a file."""

from functools import cache

from lxml.etree import Element, SubElement, indent, tostring


def add(parent: Element, tag: str, text: str | None = None, /, **values: object) -> Element:
    """A new last child of `parent`."""
    child = SubElement(parent, tag, _written(values))
    if text is not None:
        child.text = text
    return child


def put(element: Element, /, **values: object) -> Element:
    """Sets attributes."""
    element.attrib.update(_written(values))
    return element


def as_file(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def _written(values: dict[str, object]) -> dict[str, str]:
    """None and False are left out, and `next_id` is written `next-id`."""
    return {
        _hyphenated(name): "true" if value is True else f"{value}"
        for name, value in values.items()
        if value is not None and value is not False
    }


@cache
def _hyphenated(name: str) -> str:
    return name.replace("_", "-")
