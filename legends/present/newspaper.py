"""The newspaper: the same for everyone, and made only of what is public."""

from collections.abc import Iterator, Sequence

from legends.engine.club import Article, Paper
from legends.engine.record import Standings, TurnRecord
from legends.engine.victory.standings import standings
from legends.present.blocks import (
    Block,
    Bullets,
    Callout,
    Column,
    Masthead,
    Paragraph,
    Report,
    Section,
    Subheading,
    Table,
    quiet,
)
from legends.present.header import footer
from legends.present.sections.standings import ordinal, ranked, victory_words

_STORIES = 8  # told under headlines; the rest of the news goes in brief
_COLUMNS = [
    Column("", 14),
    Column("Side", 44),
    Column("Towns", 21, "right"),
    Column("Score", 21, "right"),
]
_HOW = (
    "To be printed here, send PRESS and a headline, your article and END PRESS, under your PLAYER "
    "line. RUMOUR and END RUMOUR do the same without your name."
)


def newspaper(record: TurnRecord) -> Report:
    """Its lead is the front-page story: a headline, and the words under it."""
    world, header, paper = record.world, record.header, record.club.paper
    table = standings(world, record.rules) if record.rules.can_be_won else None
    news = [*_ending(record), *paper.news]
    first = news.pop(0) if news else _no_news(record, table)
    due = f"Orders are due by {header.deadline}" if header.deadline and not world.winners else ""
    marks = f"Revision {header.revision}" if header.revision else ""
    sections = list(_sections(paper, news))
    if table:
        rows = [
            (ordinal(rank), side.name, f"{side.towns:,}", f"{side.score:,}")
            for rank, side in ranked(table)
        ]
        how = Paragraph(quiet(victory_words(table, record.rules, record.world)), "minor")
        sections.append(Section("standings", "The standings", [Table(_COLUMNS, rows), how]))
    sections.append(Section("notice", "Write for us", [Callout(_HOW)]))
    title = f"The {world.name.removeprefix('The ')} Herald"
    return Report(
        Masthead(title, due, f"Turn {world.turn}", marks),
        footer(world, "The newspaper", header),
        list(_told([first])),
        sections,
    )


def _sections(paper: Paper, news: Sequence[Article]) -> Iterator[Section]:
    if paper.column:
        yield Section("column", "From the GM", list(_told(paper.column)))
    if news:
        yield Section("news", "The news", list(_told(news[:_STORIES])))
    if brief := [each.text for each in news[_STORIES:]]:
        yield Section("brief", "In brief", [Bullets(brief)])
    if paper.articles:
        yield Section("articles", "From our readers", list(_told(paper.articles)))
    if paper.rumours:
        blocks: list[Block] = [Paragraph(quiet("Unsigned, and quite possibly untrue."), "minor")]
        yield Section("rumours", "Rumours", [*blocks, Bullets([r.text for r in paper.rumours])])


def _told(articles: Sequence[Article]) -> Iterator[Block]:
    for article in articles:
        if article.headline or article.author:
            yield Subheading(article.headline or "To the editor")
        if article.author:
            yield Paragraph(quiet(f"By {article.author}"), "minor")
        yield from (Paragraph(part) for part in article.text.split("\n\n"))


def _ending(record: TurnRecord) -> Iterator[Article]:
    world = record.world
    if world.winners:
        winners = " and ".join(map(world.side_name, world.winners))
        yield Article(f"Victory for {winners}", f"The game is over. It is won by {winners}.")


def _no_news(record: TurnRecord, table: Standings | None) -> Article:
    world = record.world
    if not world.turn:
        words = "Every realm has its first report. What each will do with it, none has yet said."
        return Article(f"A new age opens in {world.name}", words)
    leaders = [side for rank, side in ranked(table) if rank == 1] if table else []
    if table and len(leaders) == 1:
        leader = leaders[0]
        held = f"{leader.towns:,} of the {table.towns:,} towns and a score of {leader.score:,}"
        return Article(f"{leader.name} in the lead", f"{leader.name} stands first, with {held}.")
    return Article(
        f"No word of great deeds in {world.name}", "Whatever was done, was done quietly."
    )
