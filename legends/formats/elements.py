"""Adds elements to an lxml tree, and writes the tree as a file."""

from collections.abc import Callable, Iterable
from copy import copy  # of an lxml element, with all that it holds
from functools import cache, lru_cache

from lxml.etree import Element, ProcessingInstruction, SubElement, indent, tostring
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
    file = tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
    # These enclose what `Recent` has added. No text can hold them, since its `<` is escaped.
    return file.replace(b"<?written ", b"").replace(b"<end?>", b"")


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
    """The latest elements that other players' results may hold too, as lxml has written them."""

    def __init__(self, most: int, depth: int) -> None:
        """They stand so many levels below a result's root."""
        self._kept: Callable[[bytes], list[str]] = lru_cache(most)(lambda _: [])
        self._depth, self._new_line = depth, "\n" + "  " * depth

    def written(self, data: object, build: Callable[[], Iterable[Element]]) -> str:
        """`data` must be all that `build` reads, or one player would get another's elements."""
        if not (kept := self._kept(msgpack.encode(data))):
            kept.append(self._new_line.join(map(self._write, build())))
        return kept[0]

    def add(self, parent: Element, *written: str) -> None:
        """Only `as_file` makes them children of `parent`. Until then they are one instruction."""
        if text := self._new_line.join(written):
            parent.append(ProcessingInstruction("written", f"{text}<end"))

    def _write(self, element: Element) -> str:
        indent(element, level=self._depth)
        return tostring(element, encoding="unicode")
