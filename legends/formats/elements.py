"""Adds elements to an lxml tree, and writes the tree as a file."""

from collections.abc import Callable
from copy import copy  # of an lxml element, with all that it holds
from functools import cache, lru_cache

from lxml.etree import Element, SubElement, indent, tostring
from msgspec import msgpack


def add(parent: Element, tag: str, text: str | None = None, /, **values: object) -> Element:
    """A new last child of `parent`."""
    child = SubElement(parent, tag, attributes(values))
    if text is not None:
        child.text = text
    return child


def put(element: Element, /, **values: object) -> Element:
    """Sets attributes."""
    element.attrib.update(attributes(values))
    return element


def as_file(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def attributes(values: dict[str, object], *, with_false: bool = False) -> dict[bytes, str]:
    """None is left out, as False usually is, and `next_id` is written `next-id`."""
    return {
        _hyphenated(name): "true" if value is True else "false" if value is False else f"{value}"
        for name, value in values.items()
        if value is not None and (with_false or value is not False)
    }


@cache
def _hyphenated(name: str) -> bytes:
    return name.replace("_", "-").encode()


class Recent:
    """The latest elements that other players' results may hold too: a copy is far quicker."""

    def __init__(self, most: int) -> None:
        self._kept: Callable[[bytes], list[Element]] = lru_cache(most)(lambda _: [])

    def copy_of(self, data: object, build: Callable[[], Element]) -> Element:
        """`data` must be all that `build` reads, or one player would get another's element."""
        if not (kept := self._kept(msgpack.encode(data))):
            kept.append(build())
        return copy(kept[0])
