"""Adds elements to an lxml tree, and writes the tree as a file."""

from collections.abc import Callable
from copy import copy  # of an lxml element, with all that it holds
from functools import cache, lru_cache

from lxml.etree import Element, SubElement, tostring
from msgspec import msgpack


def add(parent: Element, tag: str, text: str | None = None, /, **values: object) -> Element:
    """A new last child of `parent`."""
    child = set_attributes(SubElement(parent, tag), values)
    if text is not None:
        child.text = text
    return child


def add_common(parent: Element, tag: str, /, **values: object) -> None:
    """The same, for an empty child that recurs: a copy takes less than half the time."""
    parent.append(copy(_common(tag, **values)))


@lru_cache(maxsize=1024, typed=True)
def _common(tag: str, /, **values: object) -> Element:
    return set_attributes(Element(tag), values)


def put(element: Element, /, **values: object) -> Element:
    """Sets attributes."""
    return set_attributes(element, values)


def as_file(root: Element) -> bytes:
    return tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def set_attributes(element: Element, values: dict[str, object], false: str = "") -> Element:
    """None is left out, as False is unless it is given a word. `next_id` is written `next-id`."""
    for name, value in values.items():
        if value is not None and (false or value is not False):
            text = "true" if value is True else false if value is False else f"{value}"
            element.set(_hyphenated(name), text)
    return element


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
