"""The lines of an HTML mail, with its quotations and signature marked as plain text marks them."""

import re
from collections.abc import Iterator, Sized
from typing import Any

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml import etree, html

from legends.common.faults import faulty
from legends.common.files import check_size
from legends.common.limits import ORDER_FILE_BYTES

STRUCK = "# Text that was struck through is left out."

_MOST_ATTRIBUTES = 200
_LAYOUT = {"table", "tbody", "thead", "tfoot", "tr", "caption", "ul", "ol", "li", "dl", "dd", "dt"}
_QUOTED = {"yahoo_quoted", "zmail_extra", "OLK_SRC_BODY_SECTION"}
# Outlook wraps only the heading of the old mail: the old text follows it unmarked.
_OLD_MAIL_FOLLOWS = {"divRplyFwdMsg", "appendonsend", "mail-editor-reference-message-container"}
_KEPT_STYLE = re.compile(r"white-space:\s*pre[\w-]*|display:\s*(?:none|block)", re.IGNORECASE)
_SIGNATURE = re.compile(r"--\s")
_INDENT = re.compile(r"border:\s*none(?!.*border-left)", re.IGNORECASE)  # Gmail's and Apple's
# Lines that stand for what the layout would lose. No mail holds them: they are not characters.
_QUOTE_OPENS, _QUOTE_CLOSES, _DASHES = "\ufdd0", "\ufdd1", "\ufdd2"
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0-\ufdd2\ufffe\uffff]")
_UNSHOWN = re.compile(rf"</(?:html|body)\s*>|{_NOT_TEXT.pattern}")


class _AttributeCounter:
    """A first pass that builds no tree: lxml takes minutes over a tag of 100,000 attributes."""

    most = 0

    def start(self, tag: str, attributes: Sized) -> None:
        self.most = max(self.most, len(attributes))

    def close(self) -> None:
        pass


def html_text(markup: str, name: str) -> str:
    tangled = faulty(name, None, "its formatting is too tangled to read. Send plain text.")
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # What follows a stray closing tag is still shown by mail programs, but not kept by lxml.
    markup = _UNSHOWN.sub("", markup)
    try:
        counter: Any = _AttributeCounter()
        etree.fromstring(markup.encode(), etree.HTMLParser(encoding="utf-8", target=counter))
        if counter.most > _MOST_ATTRIBUTES:
            raise tangled
        root = html.document_fromstring(markup.encode(), parser=parser)
    except etree.LxmlError:
        return ""
    # Past its limits the parser drops the rest, which would lose orders without a word.
    if parser.error_log.filter_from_fatals():
        raise tangled
    elements = list(root.iter(etree.Element))
    for element in elements:  # what was written as &#12; is there only now
        element.text = element.text and _NOT_TEXT.sub("", element.text)
        element.tail = element.tail and _NOT_TEXT.sub("", element.tail)
    struck = [STRUCK] * any(map(_is_struck, elements))
    for element in elements:
        _simplify(element)
    check_size(len(root.text_content()), ORDER_FILE_BYTES, name, "an order file")
    # The strict profile adds no spaces round a <span>, which may start in the middle of a word.
    text: str = Inscriptis(root, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    return "\n".join([*_marked(text.splitlines()), *struck])


def _marked(lines: list[str]) -> Iterator[str]:
    depth = 0
    for line in lines:
        shown = line.strip().replace("\xa0", " ").replace(_DASHES, "-- ")
        if _QUOTE_OPENS in line or _QUOTE_CLOSES in line:
            depth = max(0, depth + line.count(_QUOTE_OPENS) - line.count(_QUOTE_CLOSES))
        else:
            yield "> " * min(depth, 2) + shown


def _simplify(element: html.HtmlElement) -> None:
    marks = {*element.get("class", "").split(), element.get("id", "").removeprefix("x_")}
    if _is_quotation(element, marks):
        _open_with(element, _QUOTE_OPENS)
        etree.SubElement(element, "div").text = _QUOTE_CLOSES
    elif marks & _OLD_MAIL_FOLLOWS:
        _open_with(element, "-----Original Message-----")
    elif _is_struck(element):
        for inner in element.iter():  # its line breaks stay, lest other lines run together
            inner.text = None
            inner.tail = inner.tail if inner is element else None
    elif element.tag in _LAYOUT or element.tag == "blockquote":
        element.tag = "div"
    elif element.tag in ("td", "th"):
        # A row pasted from a spreadsheet is one order, though each cell may hold a paragraph.
        blocks = list(element.iter("p", "div", "br", "tr"))
        if len(blocks) == 1 and blocks[0].tag != "br" and not (element.text or "").strip():
            blocks[0].tag = "span"
        element.tag, element.tail = "span", " "
    elif _SIGNATURE.fullmatch(element.text or ""):
        element.text = _DASHES  # the space that makes it a signature would be trimmed
    # Margins become spaces, as many as a mail cares to ask for.
    style = ";".join(_KEPT_STYLE.findall(element.get("style", "")))
    for key in {"style", "align", "valign", "class", "id"}.intersection(element.keys()):
        del element.attrib[key]
    if style:
        element.set("style", " ".join(style.split()))


def _is_struck(element: html.HtmlElement) -> bool:
    return element.tag in ("s", "strike", "del") or "line-through" in element.get("style", "")


def _open_with(element: html.HtmlElement, line: str) -> None:
    first = html.Element("div")
    first.text, first.tail, element.text = line, element.text, None
    element.tag = "div"
    element.attrib.clear()
    element.insert(0, first)


def _is_quotation(element: html.HtmlElement, marks: set[str]) -> bool:
    if element.tag == "blockquote":
        return element.get("type") == "cite" or not _INDENT.search(element.get("style", "")[:500])
    if marks & _QUOTED:
        return True
    if "gmail_quote" not in marks or element.find(".//blockquote") is not None:
        return False
    return not element.text_content().lstrip().startswith("-----")  # that is a forwarded mail
