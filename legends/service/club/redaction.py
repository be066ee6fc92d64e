"""Keeps a writer's password, address and comments out of what others read, by any door."""

from collections.abc import Iterable
from functools import partial

from legends.common.faults import RequestError
from legends.engine.lines.reading import read_order
from legends.language.passwords import BLANK, finder, in_talk
from legends.language.sections import Block, Line, OrderSection
from legends.language.talk.privacy import MOST_CHECKS, Screen, blanked
from legends.language.tokens import tokens
from legends.language.words import Refusal
from legends.records import Submission
from legends.service.accounts.passwords import LENGTH, matches, valid_hashes
from legends.service.game import Game


def screen_for(
    game: Game,
    player: int,
    passwords: Iterable[str] = (),
    addresses: Iterable[str | None] = (),
    quick: bool = False,
    also: Iterable[str] = (),
    most_checks: int = MOST_CHECKS,
) -> Screen:
    """With no password at hand it asks the hash, which is slow, so use it before taking the lock.

    If `quick`, it does not try plain words, unless they are as long as one that the game makes.
    `also` are words that were offered as the password, and not checked.
    """
    known, writer = list(passwords), game.players().get(player)
    hashes = [] if known else valid_hashes(game, player)

    def is_password(word: str) -> bool:
        return not (quick and word.isalpha() and len(word) != LENGTH) and _fits(hashes, word)

    return Screen(
        [*known, *also],
        [*addresses, writer.email if writer else None],
        is_password if hashes else None,
        most_checks,
    )


def screened(game: Game, player: int, word: str, heading: str, text: str) -> Block:
    """The block that a form's fields make. It goes whole, or is held for its writer to mend."""
    typed = Block(0, word, heading, tuple(Line(*each) for each in enumerate(text.splitlines(), 1)))
    block = screen_for(game, player).block(typed)
    changed = [line.number for line in typed.lines if line not in block.lines]
    if changed or block.heading != heading:
        where = f"line {changed[0]}" if changed else "the heading"
        raise RequestError(
            f"{where} holds your address, or what may be a password, and neither is ever passed "
            "on. Take that out, and send it again."
        )
    return block


def screen_section(game: Game, section: OrderSection, text: str, quick: bool = False) -> str:
    """Screens the blocks of a file's section. Gives the file's `text` without what they lost."""
    if not section.blocks:
        return text
    screen = screen_for(game, section.player, quick=quick, also=[section.password or ""])
    quoted = {number for block in section.blocks for number in block.withheld}
    section.blocks = list(map(screen.block, section.blocks))
    lost = {number for block in section.blocks for number in block.withheld} - quoted
    return "\n".join(BLANK if n in lost else line for n, line in enumerate(text.split("\n"), 1))


def for_the_gm(game: Game, players: Iterable[int], text: str) -> str:
    """The text with those players' passwords blanked, and whatever else looks like one."""
    text = blanked("\n".join(map(in_talk, text.split("\n"))))
    hashes = [hashed for player in players for hashed in valid_hashes(game, player)]
    found: list[str] = []
    if hashes:
        lines = [Line(*each) for each in enumerate(text.replace(BLANK, " ").split("\n"), 1)]
        Screen(is_password=partial(_noted, found, hashes)).lines(lines)
    return finder(found).sub(BLANK, text)


def for_the_holder(game: Game, orders: Submission | None) -> Submission | None:
    """An undo can bring back an earlier holder's orders, whose comments and talk are their own."""
    if orders is None or orders.tenure == game.tenure(orders.player):
        return orders
    rules = game.rules()
    read = (
        line for line in orders.lines if not isinstance(read_order(line.text, rules).order, Refusal)
    )
    return orders._replace(lines=[Line(n, text[: tokens(text)[-1].end]) for n, text in read])


def _noted(found: list[str], hashes: list[str], word: str) -> bool:
    found += [word] * _fits(hashes, word)
    return word in found


def _fits(hashes: list[str], word: str) -> bool:
    return any(matches(word, hashed) for hashed in hashes)
