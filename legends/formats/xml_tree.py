"""An XML file as elements that keep their own typing, so that an edit changes nothing around it.

Every character of the file belongs to the `State` of one element, and the file is those states in
order. Whatever is done to an element, even adding or removing it, is a change of its state.
"""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape, unescape

from legends.common.prose import clean
from legends.formats.xml_file import parse_text

# The parser has passed the text, so this need only find where each tag stands.
_MARKUP = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|(?P<tag><(?:[^>"']++|"[^"]*"|'[^']*')++>)""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""(\s+)([^\s=]+)(\s*=\s*)("[^"]*"|'[^']*')""")
_REMARK = re.compile(r"[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*\n)")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_LINE, _STEP = 100, "  "


class State(NamedTuple):
    lead: str  # the space and comments before it
    start: str  # its tag, as typed
    values: Mapping[str, str]
    text: str = ""  # as it is read
    inner: str = ""  # what is typed after its last child
    end: str = ""  # none if the start tag closes itself
    remark: str = ""  # a comment after it on the same line
    gone: bool = False


class Element:
    """Its children are a chain, so that adding one costs the same among any number."""

    __slots__ = ("first", "last", "next", "node", "parent", "state", "tag")

    def __init__(self, node: int, tag: str, parent: "Element | None", state: State) -> None:
        self.node, self.tag, self.parent, self.state = node, tag, parent, state
        self.first: Element | None = None
        self.next: Element | None = None
        self.last: dict[str, Element] = {}  # child of each tag, and under "" of any

    @property
    def values(self) -> Mapping[str, str]:
        return self.state.values

    @property
    def is_present(self) -> bool:
        return not self.state.gone and (self.parent is None or self.parent.is_present)

    @property
    def indent(self) -> str:
        return _STEP if self.parent is None else self.parent.indent + _STEP

    def chain(self) -> Iterator["Element"]:
        """Its children, with those that are gone."""
        child = self.first
        while child:
            yield child
            child = child.next

    def children(self, *tags: str) -> Iterator["Element"]:
        return (c for c in self.chain() if not c.state.gone and (not tags or c.tag in tags))

    def walk(self) -> Iterator["Element"]:
        """Itself and all within it, in the order of the file."""
        yield self
        for child in self.children() if self.first else ():
            yield from child.walk()

    def xml(self) -> str:
        state, pieces, line_start = self.state, list[str](), ""
        for child in self.chain():
            lead, remark = child.state.lead, child.state.remark
            if not child.state.gone:
                lead = lead if "\n" in lead or not line_start else line_start + lead.lstrip()
                pieces += lead, child.xml(), remark
                line_start = ""
            else:  # its comments stay, and one that shared its line moves up to its place
                comments = lead + remark.lstrip() if remark else lead.rstrip()
                pieces.append(comments)
                line_start = lead[len(lead.rstrip()) :] if "\n" in lead else line_start
        return "".join([state.start, *pieces, state.inner, state.end])


class Tree:
    def __init__(self, text: str, file: str) -> None:
        self.elements: list[Element] = []  # by node
        # It is called before each change of state.
        self.on_change: Callable[[Element], None] = lambda element: None
        read = parse_text(text, file).contents()
        within: Element | None = None
        closed: Element | None = None
        at = 0
        for found in (each for each in _MARKUP.finditer(text) if each["tag"]):
            typed, between, at = found["tag"], text[at : found.start()], found.end()
            if closed and (remark := _REMARK.match(between)):
                closed.state = closed.state._replace(remark=remark[0])
                between = between[remark.end() :]
            if within and typed.startswith("</"):
                within.state = within.state._replace(inner=between, end=typed)
                closed, within = within, within.parent
            else:
                tag, values, words = next(read)
                anchor = within.last.get("") if within else None
                new = self._link(tag, within, anchor, State(between, typed, values, words))
                closed, within = (new, within) if typed.endswith("/>") else (None, new)
        self.root, self._rest = self.elements[0], text[at:]

    def text(self) -> str:
        return self.root.state.lead + self.root.xml() + self._rest

    def set(self, element: Element, values: Mapping[str, object]) -> None:
        """None or "" takes an attribute out. The others keep their places and their quotes."""
        given = {name: _one_line(value) for name, value in values.items()}
        changed = {name: new for name, new in given.items() if new != element.values.get(name)}
        changed = {name: new for name, new in changed.items() if new or name in element.values}
        if not changed:
            return

        def retyped(found: re.Match[str]) -> str:
            space, name, equals, quoted = found.groups()
            if name not in changed:
                return found[0]
            return changed[name] and space + name + equals + _quoted(changed[name], quoted[0])

        start = _ATTRIBUTE.sub(retyped, element.state.start)
        head = start.rstrip("/> \t\n")
        more = "".join(f" {n}={_quoted(v)}" for n, v in changed.items() if n not in element.values)
        kept = {n: v for n, v in {**element.values, **changed}.items() if v or n not in changed}
        self.change(element, start=head + more + start[len(head) :], values=kept)

    def write(self, element: Element, text: str, *, prose: bool = True) -> None:
        """Prose that is long stands indented on lines of its own, wrapped as a person would."""
        comments = "".join(_COMMENT.findall(element.state.inner))
        if not prose:
            self._open(element, text=text, inner=escape(text) + comments)
        elif (text := plain(text)) != unwrapped(element.state.text):
            wrapper = textwrap.TextWrapper(
                _LINE - len(element.indent), break_long_words=False, break_on_hyphens=False
            )
            inner = "\n".join(map(wrapper.fill, escape(text).split("\n")))
            text, pad = unescape(inner), "\n" + element.indent
            if "\n" in text or len(pad + element.state.start + inner + element.tag) > _LINE:
                lines = textwrap.indent(inner, element.indent)
                inner = f"\n{lines}{pad.removesuffix(_STEP)}"
            self._open(element, text=text, inner=comments + inner)

    def add(self, parent: Element, tag: str, order: Sequence[str] = ()) -> Element:
        """After the last of its like, or of the tags before it in `order`, or else at the end."""
        earlier = order[: order.index(tag) + 1] if tag in order else [""]
        anchor = next(
            (parent.last[each] for each in reversed(earlier) if each in parent.last), None
        )
        pad = "\n" + parent.indent
        if "\n" not in parent.state.inner and not any(parent.children()):
            self._open(parent, inner=parent.state.inner + pad.removesuffix(_STEP))
        new = self._link(tag, parent, anchor, State("", f"<{tag}/>", {}, gone=True))
        is_set_apart = anchor is not None and anchor.tag == tag and "\n\n" in anchor.state.lead
        self.change(new, lead="\n" * is_set_apart + pad, gone=False)
        return new

    def copy(self, element: Element, after: Element | None, lead: str | None = None) -> Element:
        """A twin under the same parent, after that sibling or else first."""
        assert element.parent
        new = self._twin(element, element.parent, after)
        new.state = new.state._replace(lead="", remark="", gone=True)
        self.change(new, lead=lead or "\n" + element.parent.indent, gone=False)
        return new

    def change(self, element: Element, **fields: object) -> None:
        self.on_change(element)
        element.state = element.state._replace(**fields)  # type: ignore[arg-type]

    def _open(self, element: Element, **fields: str) -> None:
        if not element.state.end:
            fields |= {"start": element.state.start[:-2].rstrip() + ">", "end": f"</{element.tag}>"}
        self.change(element, **fields)

    def _twin(self, element: Element, parent: Element, after: Element | None) -> Element:
        new = self._link(element.tag, parent, after, element.state)
        for child in element.chain():
            if child.state.lead or not child.state.gone:
                self._twin(child, new, new.last.get(""))
        return new

    def _link(
        self, tag: str, parent: Element | None, after: Element | None, state: State
    ) -> Element:
        new = Element(len(self.elements), tag, parent, state)
        self.elements.append(new)
        if parent:
            if after:
                new.next, after.next = after.next, new
            else:
                new.next, parent.first = parent.first, new
            if new.next is None:
                parent.last[""] = new
            if new.next is None or parent.last.get(tag, after) is after:
                parent.last[tag] = new
        return new


def plain(text: str) -> str:
    """Prose as the world's reader takes it."""
    return "\n".join(clean(line).strip() for line in text.splitlines()).strip()


def unwrapped(text: str) -> str:
    """Prose as a player reads it, where only an empty line breaks it."""
    return re.sub(r"(?<!\n)\n(?!\n)", " ", plain(text))


def _one_line(value: object) -> str:
    return "" if value is None else " ".join(clean(str(value)).split())


def _quoted(value: str, quote: str = '"') -> str:
    return quote + escape(value, {quote: "&quot;" if quote == '"' else "&apos;"}) + quote
