"""Adds elements to an lxml tree, and writes the tree as a file."""

from collections.abc import Callable
from functools import cache, lru_cache

from lxml.etree import Element, HTMLParser, ProcessingInstruction, SubElement, indent, tostring
from msgspec import msgpack

# Unlike `Element`, it does not check that names are fit for XML, which would double the time. They
# are all our own. Values are still checked and escaped, and the tree is written as XML.
new_element = HTMLParser().makeelement


def add(parent: Element, tag: str, text: str | None = None, /, **values: object) -> Element:
    """A new last child of `parent`. The commonest are made by SubElement, for speed."""
    child = set_attributes(SubElement(parent, tag), values)
    if text is not None:
        child.text = text
    return child


def put(element: Element, /, **values: object) -> Element:
    """Sets attributes."""
    return set_attributes(element, values)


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
        self._kept: Callable[[bytes], list[bytes]] = lru_cache(most)(lambda _: [])
        self._depth = depth

    def written(self, data: object, build: Callable[[Element], object]) -> bytes:
        """What `build` adds to a parent.

        `data` must be all that it reads, or one player would get another's elements.
        """
        if not (kept := self._kept(msgpack.encode(data))):
            build(parent := new_element("parent"))
            indent(parent, level=self._depth - 1)
            within = tostring(parent, encoding="utf-8").partition(b">")[2].rpartition(b"<")[0]
            kept.append(within.strip())
        return kept[0]


class Output:
    """Writes one tree as a file, with the parts that lxml has written already."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def add(self, parent: Element, written: bytes) -> None:
        """Until the file is made, a numbered instruction keeps its place in `parent`."""
        if written:
            parent.append(ProcessingInstruction("part", f"{len(self._parts)}"))
            self._parts.append(written)

    def file(self, root: Element) -> bytes:
        file = tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)
        # No text can pass for an instruction, since its `<` is escaped.
        first, *rest = file.split(b"<?part ")
        pieces = [first]
        for piece in rest:
            number, _, after = piece.partition(b"?>")
            pieces += self._parts[int(number)], after
        return b"".join(pieces)
