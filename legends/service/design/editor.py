"""A draft that is kept on disk edit by edit, until it is saved.

The journal holds the texts that were opened and all that was done since, so playing it again gives
the same draft, with its undo and redo. It exists only while there is work to lose.
"""

import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, Protocol

from msgspec import DecodeError, Struct, json

from legends.common.disk import digest, write_whole
from legends.common.faults import LegendsError, RequestError
from legends.common.prose import listing
from legends.service.design.draft import Draft, Step
from legends.service.design.edits import Edit
from legends.service.design.folder import ScenarioFolder, Texts
from legends.service.design.parts import RULES, WORLD
from legends.world.rules.rule_set import Rules

JOURNAL = ".unsaved"


class ConflictError(LegendsError):
    """Someone else has changed the draft or its files, so nothing was done."""


class Source(Protocol):
    base: Rules

    def read(self) -> Texts | None: ...


class _Opened(Struct, tag="opened"):
    key: str
    texts: Texts
    digests: dict[str, str]


class _Did(Struct, tag="did"):
    what: list[Edit] | Literal["undo", "redo"]


class _Saved(Struct, tag="saved"):
    digests: dict[str, str]


_Entry = _Opened | _Did | _Saved


class Editor:
    """Hold `lock` while using it."""

    def __init__(self, journal: Path, source: Source) -> None:
        self.source, self.lock = source, threading.RLock()
        self._journal = journal
        self._lines: list[bytes] = []
        self._size: int | None = None  # of the journal, as it was last left
        self._draft: Draft | None = None
        self._saved: Step | None = None
        self._key, self._digests = "", dict[str, str]()
        self.opened = Texts("", "")  # what the draft began from
        self._resume()

    @property
    def id(self) -> str:
        """The same whenever this draft's folder is opened, and it tells nothing of the path."""
        return digest(bytes(self._journal.resolve()))[:16]

    @property
    def is_started(self) -> bool:
        return self._draft is not None

    @property
    def draft(self) -> Draft:
        if self._draft is None:
            raise RequestError("There is no world here yet. Start one first.")
        return self._draft

    @property
    def revision(self) -> str:
        return f"{self._key}-{len(self._lines)}"

    @property
    def is_unsaved(self) -> bool:
        return self._draft is not None and self._last_step is not self._saved

    @property
    def _last_step(self) -> Step | None:
        return self.draft.done[-1] if self.draft.done else None

    def do(self, revision: str, what: Sequence[Edit] | Literal["undo", "redo"]) -> Step:
        self.catch_up()
        if revision != self.revision:
            raise ConflictError("The world was changed in another window, so that was not done.")
        entry = _Did(what if what == "undo" or what == "redo" else list(what))
        step = self._do(entry)
        try:
            self._keep(json.encode(entry) + b"\n")
        except OSError as error:
            self._play(self._lines)
            raise LegendsError(f"That could not be kept on disk ({error.strerror}).") from None
        if not self.is_unsaved:
            self._forget()
        return step

    def revert(self) -> None:
        """Drops what is unsaved, and opens the source as it now stands."""
        digests = self._source_digests()
        texts = self.source.read()
        self._play(
            [json.encode(_Opened(secrets.token_hex(4), texts, digests)) + b"\n"] if texts else []
        )
        self._forget()

    def catch_up(self) -> None:
        """Another server may be at work on the same draft."""
        if self._journal_size() != self._size:
            self._resume()

    def changed_on_disk(self) -> list[str]:
        return [n for n, now in self._source_digests().items() if now != self._digests.get(n)]

    def _source_digests(self) -> dict[str, str]:
        return {}

    def _resume(self) -> None:
        if (size := self._journal_size()) is None:
            self.revert()
            return
        # A last line with no end was never answered.
        *lines, rest = self._journal.read_bytes().split(b"\n")
        try:
            self._play([line + b"\n" for line in lines])
        except (DecodeError, LegendsError):
            raise LegendsError(
                f"{self._journal}, which holds unsaved work, cannot be read. Move it away."
            ) from None
        if rest:
            write_whole(self._journal, b"".join(self._lines), self._journal)
        self._size = size - len(rest)

    def _play(self, lines: list[bytes]) -> None:
        for entry in map(json.Decoder(_Entry).decode, lines):
            if isinstance(entry, _Opened):
                self._draft, self._key = Draft(*entry.texts, self.source.base), entry.key
                self.opened = entry.texts
            if isinstance(entry, _Did):
                self._do(entry)
            else:
                self._saved, self._digests = self._last_step, entry.digests
        self._lines, self._draft = lines, self._draft if lines else None

    def _do(self, entry: _Did) -> Step:
        if isinstance(entry.what, list):
            return self.draft.apply(entry.what)
        return self.draft.undo() if entry.what == "undo" else self.draft.redo()

    def _keep(self, line: bytes) -> None:
        if self._size is None:
            self._journal.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self._journal, b"".join([*self._lines, line]), self._journal.parent / WORLD)
        else:
            with self._journal.open("ab") as file:
                file.write(line)
        self._lines.append(line)
        self._size = self._journal_size()

    def _forget(self) -> None:
        self._journal.unlink(missing_ok=True)
        self._size = None

    def _journal_size(self) -> int | None:
        with suppress(FileNotFoundError):
            return self._journal.stat().st_size
        return None


class FolderEditor(Editor):
    """The editor of a scenario's folder."""

    def __init__(self, path: Path) -> None:
        self.folder = ScenarioFolder(path)
        super().__init__(path / JOURNAL, self.folder)

    def start(self, texts: Texts) -> None:
        """A rules file that is already there stays."""
        if self.is_started or self.folder.read():
            raise ConflictError("There is a world here already. Load the page again.")
        if not (self.folder.path / RULES).exists():
            self.folder.write(RULES, texts.rules)
        self.folder.write(WORLD, texts.world)
        self.revert()

    def save(self, *, overwrite: bool = False) -> None:
        """With `overwrite`, a file that someone else changed is kept beside it as a .bak."""
        draft, changed = self.draft, self.changed_on_disk()
        if changed and not overwrite:
            raise ConflictError(f"{listing(changed)} changed on disk, so nothing was saved.")
        for name, text in (RULES, draft.rules_text()), (WORLD, draft.world_text()):
            self.folder.write(name, text, keep_old=name in changed)
            self._digests = self._digests | {name: self.folder.digests()[name]}
        self._saved = self._last_step
        self._lines.append(json.encode(_Saved(self._digests)) + b"\n")
        self._forget()

    def _source_digests(self) -> dict[str, str]:
        return self.folder.digests()
