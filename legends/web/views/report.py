"""A player's report as a page shows it."""

import re

from msgspec import Raw, json

from legends.engine.record import Result
from legends.present.blocks import Report, Section
from legends.present.briefing import Briefing
from legends.present.player_report import player_report

_CURING = ("attention", "orders", "forces")  # the sections that say how to mend a fault
# A turn's words are stored as a mail gives them, and a page has a button for these codes.
_CODE = re.compile(rb'(?<= with )(T6|T9|L1)(?=[.,"]| first)')


def on_a_page(result: Result, chronicle: Report | None) -> dict[str, object]:
    told = player_report(Briefing(result, can_fold=True))
    sections = [*map(_in_a_pages_words, told.sections)]
    return {
        "masthead": told.masthead,
        "lead": told.lead,
        "sections": sections,
        "chronicle": chronicle.sections if chronicle else [],
    }


def _in_a_pages_words(section: Section) -> Section | Raw:
    if section.kind not in _CURING:
        return section
    return Raw(_CODE.sub(b"the Load button", json.encode(section)))
