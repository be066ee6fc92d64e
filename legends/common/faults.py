"""Errors that a person can mend, as opposed to bugs."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import NamedTuple

# Whether this thread's words answer someone at a page in the browser.
ON_PAGE = ContextVar("on_page", default=False)


def worded(usual: str, *, page: str) -> str:
    """A cure for the place where it is read: a page has buttons, where others have commands.

    It is only for words that go straight back to whoever asked, and not for any that are kept.
    """
    return page if ON_PAGE.get() else usual


class Fault(NamedTuple):
    """One thing wrong with a file. The message gives the cause and the cure."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{where}: {self.message}"


class LegendsError(Exception):
    """The job could not be done, and nothing was changed (exit status 2)."""


class UnfinishedError(LegendsError):
    """The job stopped part-way with nothing lost, and should be run again (exit status 3)."""


class InputError(LegendsError):
    """One or more files are faulty."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def faulty(file: str, line: int | None, message: str) -> InputError:
    return InputError([Fault(file, line, message)])


class RequestError(LegendsError):
    """The request is at fault, and not the game or the disk. The words give the cause and cure."""
