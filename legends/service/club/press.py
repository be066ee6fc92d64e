"""Takes articles and rumours for the next newspaper, and makes up its pages."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal, get_args

from legends.common import limits
from legends.common.faults import RequestError
from legends.common.prose import one_line
from legends.engine.club import Article, Paper
from legends.engine.record import TurnRecord
from legends.language.sections import Block
from legends.records import Kind, Written
from legends.service.club.messages import left_out
from legends.service.club.prose import checked, echoed
from legends.service.club.redaction import screened
from legends.service.game import Game
from legends.service.notices.notice import paragraphs
from legends.service.notices.queue import Outbox
from legends.store.club import texts
from legends.world.rules.rule_set import NewsKind

if TYPE_CHECKING:
    from legends.present.blocks import Report


def contribute(
    outbox: Outbox, writer: int, kind: Literal["press", "rumour"], headline: str, text: str
) -> str:
    """For a form. Gives words for the writer, or raises the cause and cure."""
    try:
        headline, text = headline * (kind == "press"), text[: 5 * limits.ARTICLE_LENGTH]
        return accept(outbox, writer, screened(outbox.game, writer, kind.upper(), headline, text))
    except RequestError as error:
        raise RequestError(f"It will NOT be printed: {error}") from None


def accept(outbox: Outbox, writer: int, block: Block) -> str:
    """The block has been screened."""
    game, signed = outbox.game, block.word == "PRESS"
    kind: Kind = "press" if signed else "rumour"
    what, headline = "article" if signed else "rumour", one_line(block.heading) * signed
    text = checked(block.text, what, limits.ARTICLE_LENGTH if signed else limits.RUMOUR_LENGTH)
    if len(headline) > limits.HEADLINE_LENGTH:
        raise RequestError(
            f"the headline is over the limit of {limits.HEADLINE_LENGTH} characters. Shorten it, "
            "and start the text on the next line."
        )
    if game.settings.club.messages == "none":
        raise RequestError("in this game players may not write for the newspaper. Take it out.")
    with game.writing("submit") as db:
        if game.present().winners:
            raise RequestError("the game is over, and there will be no more newspapers.")
        turn, earlier = game.present().turn + 1, unprinted(game, writer)
        if any((e.kind, e.heading, e.text) == (kind, headline, text) for e in earlier):
            return f"The newspaper has had this {what} before, and will not print it twice."
        if len(earlier) >= limits.ARTICLES:
            raise RequestError(
                f"you may send {limits.ARTICLES} articles and rumours a turn. Keep it for the next."
            )
        name = game.player(writer).label
        texts.add(db, Written(kind, turn, outbox.now, writer, name, text, headline))
    how = "with your name" if signed else "unsigned"
    head = f"Your {what} goes in the newspaper of turn {turn}, {how}"
    return paragraphs(echoed(head, f"{headline}\n\n{text}".lstrip()), left_out(block)).rstrip()


def unprinted(game: Game, writer: int) -> list[Written]:
    """The present holder's articles and rumours that wait for the next newspaper."""
    with game.reading() as db:
        mine = texts.since(db, game.present().turn + 1, writer)
    return [each for each in mine if each.kind in ("press", "rumour")]


def withdraw(game: Game, writer: int, id: int) -> None:
    with game.writing("submit") as db:
        if id not in (each.id for each in unprinted(game, writer)):
            raise RequestError("That has been printed or withdrawn already. Load the page again.")
        texts.withdraw(db, id)


def make_up(record: TurnRecord, written: Sequence[Written]) -> Paper:
    signed = [
        Article(each.heading, each.text, each.name) for each in written if each.kind == "press"
    ]
    # By their words, since the order in which they came might tell who wrote them.
    rumours = sorted(each.text for each in written if each.kind == "rumour")
    column = [*filter(None, [record.header.note]), *(e.text for e in written if e.kind == "column")]
    return Paper(
        [Article("", text) for text in column],
        list(_news(record)),
        signed,
        [Article("", text) for text in rumours],
    )


def newspaper(game: Game, turn: int | None = None) -> "Report":
    """Anyone may be shown it."""
    from legends.present.newspaper import newspaper as as_blocks

    return as_blocks(game.record(turn))


def _news(record: TurnRecord) -> Iterator[Article]:
    """Within a kind it goes by its words, since the order of the facts follows the map."""
    public = record.rules.news.public if record.rules.news else []
    for kind in filter(public.__contains__, get_args(NewsKind)):
        stories = {fact.as_news() for fact in record.events.facts if fact.news == kind}
        yield from (Article(*story) for story in sorted(filter(None, stories)))
