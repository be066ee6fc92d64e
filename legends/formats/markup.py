"""XML as text, laid out as lxml lays it out.

What a turn writes by the hundred thousand is put together as strings, which is several times
quicker than a tree. The rest is built with lxml and set among them. `pad` is a line's indent.
"""

import re

from lxml import etree
from lxml.etree import _Element as Element

DECLARATION = "<?xml version='1.0' encoding='utf-8'?>\n"

_ILLEGAL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escaped(text: str) -> str:
    """For the text of an element."""
    if not text.isprintable():
        if _ILLEGAL.search(text):
            raise ValueError(f"XML cannot hold {text!r}")
        return _plain(text).replace("\r", "&#13;")
    return _plain(text) if "&" in text or "<" in text or ">" in text else text


def quoted(text: str) -> str:
    """For the value of an attribute, between double quotes."""
    if text.isprintable() and not ("&" in text or "<" in text or ">" in text or '"' in text):
        return text
    return escaped(text).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def given(**values: object) -> str:
    """Attributes, each after a space. None and False are left out; `next_id` is `next-id`."""
    text = ""
    for name, value in values.items():
        if value is not None and value is not False:
            shown = quoted(value) if type(value) is str else "true" if value is True else value
            text += f' {name.replace("_", "-")}="{shown}"'
    return text


def element(pad: str, tag: str, attributes: str = "", children: str = "") -> str:
    if children:
        return f"{pad}<{tag}{attributes}>\n{children}{pad}</{tag}>\n"
    return f"{pad}<{tag}{attributes}/>\n"


def worded(pad: str, tag: str, text: str, attributes: str = "") -> str:
    return f"{pad}<{tag}{attributes}>{escaped(text)}</{tag}>\n"


def from_tree(pad: str, tree: Element) -> str:
    etree.indent(tree, level=len(pad) // 2)
    return f"{pad}{etree.tostring(tree, encoding='unicode', with_tail=False)}\n"


def _plain(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
