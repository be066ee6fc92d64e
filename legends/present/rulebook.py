"""A rule set's rulebook as Markdown, filled in from the chapters in templates/rulebook."""

import re
from decimal import Decimal

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined

from legends.battle.field import LEGEND
from legends.common import limits
from legends.common.bundled import bundled
from legends.common.prose import goods, listing, one_line, plain, several, tenths
from legends.engine.orders import offered_orders
from legends.world.places import DIRECTIONS
from legends.world.rules.rule_set import Rules, in_own_words
from legends.world.rules.values import Edge

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#]")


class _Written(str):
    """Text that is Markdown already, and so is not escaped."""


@in_own_words
def rulebook(rules: Rules) -> str:
    """The chapters in the order of their file names. One that comes out empty is left out."""
    jinja = Environment(
        loader=FileSystemLoader(bundled("templates/rulebook")),
        undefined=StrictUndefined,
        finalize=_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(goods=goods, listing=listing, several=several, plain=plain, tenths=tenths)
    jinja.filters.update(signed=_signed, edge=_edge, code=_code, markdown=_markdown)
    jinja.globals.update(
        orders=offered_orders(rules), limits=limits, directions=DIRECTIONS, squares=LEGEND
    )
    names = jinja.list_templates(filter_func=lambda name: bool(re.fullmatch(r"\d.*\.md", name)))
    chapters = [jinja.get_template(name).render(rules=rules) for name in names]
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(chapters)).strip() + "\n"


def _text(value: object) -> str:
    """What `{{ value }}` prints. Names come from a GM's file, so none may be read as markup."""
    if isinstance(value, _Written | Undefined):
        return str(value)
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, int):
        return f"{value:,}"
    words = plain(value) if isinstance(value, Decimal) else one_line(str(value))
    return _MARKUP.sub(r"\\\g<0>", words)


def _markdown(words: str) -> str:
    """The engine's own Markdown, fit for a table's cell."""
    return _Written(words.replace("|", "\\|"))


def _code(words: str) -> str:
    """Something to be typed, fit for a table's cell."""
    fence = "`" * (words.count("`") + 1)
    return _markdown(f"{fence} {words} {fence}" if "`" in words else f"`{words}`")


def _signed(figure: Decimal | int) -> str:
    return f"−{plain(-figure)}" if figure < 0 else f"+{plain(figure)}"


def _edge(edge: Edge) -> str:
    changes = {"AV": edge.attack, "DV": edge.defence, "MOV": edge.mov}
    return ", ".join(f"{_signed(n)} {name}" for name, n in changes.items() if n) or "nothing"
