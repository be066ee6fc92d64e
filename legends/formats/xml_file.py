"""Reads XML safely, and gathers every fault in it by line."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NoReturn, TypeVar

from lxml import etree

from legends.common import limits
from legends.common.faults import Fault, InputError, faulty
from legends.common.files import decode, named_charset
from legends.common.prose import clean, shorten, suggest
from legends.language.tokens import whole

S = TypeVar("S", bound=str)

_Faults = list[tuple[Fault, etree.Element]]

_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)["']""")
_DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>\n]*\?>")
_PROLOG = re.compile(r"(?:\s+|<!--.*?-->|<\?.*?\?>)*+", re.DOTALL)
_MOST_FAULTS = 500
_WITHIN_A_VALUE = "ERR_NAME_REQUIRED", "ERR_ENTITYREF_SEMICOL_MISSING", "ERR_ATTRIBUTE_REDEFINED"
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def parse(data: bytes, file: str) -> "Node":
    return parse_text(xml_text(data, file), file)


def xml_text(data: bytes, file: str) -> str:
    # An editor saves a file as UTF-8 and leaves its declaration, so that is only the fallback.
    return decode(data, file, fallback=declared_charset(data) or "cp1252")


def declared_charset(data: bytes) -> str | None:
    """The older character set that its first line names, if any."""
    return named_charset(found[1].decode()) if (found := _DECLARED.match(data[:200])) else None


def parse_text(text: str, file: str) -> "Node":
    try:
        return Node(etree.fromstring(_body(text, file), _parser(recover=False)), file, [])
    except etree.XMLSyntaxError as error:
        raise InputError([_not_xml(text, file, error.lineno or 1, error.msg)]) from None


def broken_lines(text: str, file: str) -> "tuple[list[Fault], Node | None]":
    """Each line that is not XML, and the root if those have left every tag where it was meant."""
    parser, root, faults, is_whole = _parser(recover=True), None, dict[int, Fault](), True
    with suppress(InputError, etree.XMLSyntaxError):
        root = etree.fromstring(_body(text, file), parser)
    for error in parser.error_log.filter_from_errors():
        # Once one tag is broken, those around it cannot match.
        if error.line not in faults and (is_whole or not error.type_name.startswith("ERR_TAG")):
            faults[error.line] = _not_xml(text, file, error.line, error.message)
        is_whole &= error.type_name in _WITHIN_A_VALUE
    if root is None or not (is_whole and faults):
        return list(faults.values()), None
    return list(faults.values()), Node(root, file, [])


def _body(text: str, file: str) -> bytes:
    text = _DECLARATION.sub(r"\1", text)
    prolog = _PROLOG.match(text)
    start = prolog.end() if prolog else 0
    if text[start : start + 9].upper() == "<!DOCTYPE":
        line = text.count("\n", 0, start) + 1
        raise faulty(file, line, "XML with a DOCTYPE is refused. Remove that line.")
    if not text.strip():
        raise faulty(file, 1, "the file is empty.")
    return text.encode()


def _parser(*, recover: bool) -> etree.XMLParser:
    return etree.XMLParser(
        resolve_entities=False, remove_comments=True, remove_pis=True, recover=recover
    )


def _not_xml(text: str, file: str, line: int, why: str) -> Fault:
    cause = shorten(why.partition(", line ")[0].strip(), 120)
    source = "".join(text.split("\n", line)[line - 1 : line])
    return Fault(file, line, f"this is not XML: {cause}. {_cure(source)}")


def _cure(source: str) -> str:
    if re.search("=\\s*[“”„‘’]", source):
        return 'Replace the curly quotes with straight ones (").'
    if re.search(r"&(?!#?\w+;)", source):
        return "Write & as &amp;."
    if "\xa0" in source:
        return "Replace the no-break spaces on this line with ordinary ones."
    return 'Close each tag, put each value in "quotes", and write < in a name as &lt;.'


class Node:
    """An element. A faulty attribute is noted and read as its default, so that reading goes on."""

    def __init__(self, element: etree.Element, file: str, faults: _Faults) -> None:
        self._element, self._file, self._faults = element, file, faults
        self.tag = str(element.tag)
        self.line = element.sourceline
        self.text = element.text or ""
        if len(element.attrib) > limits.ATTRIBUTES:  # reading them costs the square of their number
            self.refuse(f"is over the limit of {limits.ATTRIBUTES} attributes. Remove the rest.")
        self._attributes = dict(element.attrib)

    def fault(self, message: str) -> None:
        fault = Fault(self._file, self.line, f"<{shorten(self.tag)}> {message}")
        self._faults.append((fault, self._element))
        if len(self._faults) >= _MOST_FAULTS:
            self.raise_faults()

    def refuse(self, message: str) -> NoReturn:
        """A fault past which nothing can be read."""
        self.fault(message)
        raise self._error()

    def raise_faults(self) -> None:
        if self._faults:
            raise self._error()

    def _error(self) -> InputError:
        return InputError(sorted((fault for fault, _ in self._faults), key=lambda f: f.line or 0))

    def contents(self) -> Iterator[tuple[str, dict[str, str], str]]:
        """The tag, attributes and text of itself and all within it, in the order of the file."""
        for element in self._element.iter():
            node = Node(element, self._file, self._faults)
            yield node.tag, node._attributes, node.text

    def placed_faults(self) -> list[tuple[Fault, int]]:
        """Each fault so far, with the place of its element in `contents`."""
        return [(fault, self._places[element]) for fault, element in self._faults]

    def place_of(self, xpath: str) -> int | None:
        return None if (first := self._first(xpath)) is None else self._places[first]

    @cached_property
    def _places(self) -> dict[etree.Element, int]:
        return {element: number for number, element in enumerate(self._element.iter())}

    def allow(self, attributes: str, children: str = "", *, text: bool = False) -> None:
        """A misspelt attribute or element is a fault, never passed over."""
        names, tags = attributes.split(), children.split()
        for name in self._attributes:
            if name not in names and not name.startswith("{"):
                cure = suggest(name, names) if names else "Remove it."
                self.fault(f"has no attribute {shorten(name)}. {cure}")
        loose = "" if text else self.text
        for child in self._element:
            loose += child.tail or ""
            if child.tag not in tags:
                cure = suggest(str(child.tag), tags) if tags else "Move or remove it."
                Node(child, self._file, self._faults).fault(f"cannot stand in <{self.tag}>. {cure}")
        if loose := clean(loose).strip():
            self.fault(f'holds the loose text "{shorten(loose)}". Put remarks in <!-- and -->.')

    def children(self, *tags: str) -> Iterator["Node"]:
        for child in self._element.iterchildren(*tags):
            yield Node(child, self._file, self._faults)

    def child(self, tag: str) -> "Node | None":
        found = list(self.children(tag))
        for other in found[1:]:
            other.fault(f"may stand only once in <{self.tag}>. Keep one.")
        return found[0] if found else None

    def line_of(self, xpath: str) -> int | None:
        return None if (first := self._first(xpath)) is None else first.sourceline

    def _first(self, xpath: str) -> etree.Element | None:
        found = self._element.xpath(xpath)
        first = found[0] if isinstance(found, list) and found else None
        return first if isinstance(first, etree.Element) else None

    def has(self, name: str) -> bool:
        return name in self._attributes

    def get(self, name: str, *, required: bool = False) -> str | None:
        value = clean(self._attributes.get(name, "")).strip()
        if required and not value:
            self.fault(f'needs the attribute {name}. Add {name}="…".')
        return value or None

    def name(self, default: str) -> str:
        name = " ".join((self.get("name") or default).split())
        if len(name) > limits.NAME_LENGTH:
            self.fault(f"has a name over the limit of {limits.NAME_LENGTH} characters. Shorten it.")
        return name

    def number(self, name: str, default: int | None, least: int = 0, most: int = limits.ID) -> int:
        """With no default, the attribute is required."""
        value = self.get(name, required=default is None)
        negative = least < 0 and value is not None and value.startswith("-")
        number = None if value is None else whole(value[negative:])
        number = -number if number and negative else number
        if number is not None and least <= number <= most:
            return number
        if value is not None:
            self.fault(
                f'{name}="{shorten(value)}": give a whole number from {least:,} to {most:,}.'
            )
        return least if default is None else default

    def flag(self, name: str) -> bool:
        value = (self.get(name) or "false").lower()
        if value not in _TRUTHS:
            self.fault(f'{name}="{shorten(value)}": give true or false.')
        return _TRUTHS.get(value, False)

    def choice(self, name: str, choices: Sequence[S]) -> S:
        """A required attribute."""
        value = self.get(name, required=True)
        for choice in choices:
            if choice == value or (value and choice == value.lower()):
                return choice
        if value:
            self.unknown(name, value, choices)
        return choices[0]

    def unknown(self, name: str, value: str, choices: Collection[str]) -> None:
        self.fault(f'{name}="{shorten(value)}" is unknown. {suggest(value, choices)}')
