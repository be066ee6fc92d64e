"""Page one as plain text, for the body of a mail."""

from collections.abc import Iterator
from textwrap import fill

from legends.engine.record import Result
from legends.present.blocks import NewsItem, Subheading
from legends.present.briefing import Briefing
from legends.present.header import notes
from legends.present.news import labels
from legends.present.sections.post import remarks_for
from legends.present.sections.standings import ordinal, ranked
from legends.present.sections.story import story
from legends.world.rules.rule_set import in_own_words

_MOST = 20  # items under each heading
_LEADERS = 5  # sides listed beside the reader's own


@in_own_words
def summary_text(result: Result) -> str:
    return "\n\n".join(_paragraphs(Briefing(result))) + "\n"


def _paragraphs(briefing: Briefing) -> Iterator[str]:
    result, world = briefing.result, briefing.world
    yield f"{world.name}, turn {world.turn}\n{briefing.title}"
    said = [f"{n.label}: {n.words}" if n.label else n.words for n in notes(result.header)]
    for words in (*said, briefing.ending, briefing.next_orders, *remarks_for(briefing)):
        if words:
            yield "\n".join(_fill(line) for line in words.splitlines())
    if world.turn and result.outcomes:
        yield f"You gave {briefing.tally}."
    yield _section("NEEDS YOUR ATTENTION", briefing.attention, "Nothing.")
    if world.turn or briefing.news:
        yield _section("WHAT HAPPENED", briefing.news, "A quiet turn.")
    for section in story(briefing):
        yield section.title.upper()
        for block in section.blocks:
            yield _fill(
                block.title if isinstance(block, Subheading) else str(getattr(block, "text", ""))
            )
    if result.standings and result.standings.sides:
        lines = [
            f"- {ordinal(rank)}, {side.name}: towns {side.towns:,}, score {side.score:,}"
            for index, (rank, side) in enumerate(ranked(result.standings))
            if index < _LEADERS or side.side == briefing.player.side
        ]
        yield "\n".join(["STANDINGS", *lines])


def _section(title: str, items: list[NewsItem], empty: str) -> str:
    lines = [
        _fill(f"- {item.label}{f' ({item.order})' if item.order else ''}: {item.words}", "  ")
        for item in items[:_MOST]
    ]
    if len(items) > _MOST:
        lines.append(f"- And {len(items) - _MOST:,} more, in the PDF: {labels(items[_MOST:])}.")
    return "\n".join([title, *(lines or [empty])])


def _fill(words: str, indent: str = "") -> str:
    return fill(words, 76, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
