"""Makes a person's text fit to keep and to print, and holds it to the club's limits."""

from textwrap import wrap

from legends.common import limits
from legends.common.faults import RequestError, worded
from legends.common.prose import one_line
from legends.language.sections import paragraphs_of

_WIDTH = 70  # so that no mail program breaks a line, and leaves part of it without its bar


def tidied(text: str) -> str:
    return paragraphs_of(map(one_line, text.splitlines()))


def checked(text: str, what: str, most: int, lines: int = limits.TEXT_LINES) -> str:
    """The text, tidied, if it is neither empty nor too long."""
    if len(text) > 4 * most or len(text := tidied(text)) > most:
        raise RequestError(
            f"the {what} has {len(text):,} characters, and the limit is {most:,}. Shorten it."
        )
    if text.count("\n") >= lines:
        raise RequestError(f"the {what} is over the limit of {lines} lines. Join some.")
    if not text:
        raise RequestError(f"the {what} has no text that may be passed on. Write some in it.")
    return text


def barred(text: str) -> str:
    """Set off as a quotation, so that no line of it is ever read as the reader's own order."""
    lines = (wrap(line, _WIDTH, break_on_hyphens=False) or [""] for line in text.split("\n"))
    return "\n".join(f"| {part}".rstrip() for parts in lines for part in parts)


def echoed(head: str, text: str) -> str:
    """Repeats the text to its writer, except on a page, which shows it already."""
    return worded(f"{head}, exactly as follows.\n{barred(text)}", page=f"{head}.")
