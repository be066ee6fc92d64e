"""Holds players' papers from when they are drawn until they can be written."""

from collections import deque
from contextlib import ExitStack, suppress
from functools import cached_property
from os import SEEK_END
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, NamedTuple

from msgspec import msgpack

_IN_MEMORY = 24  # players


class Papers(NamedTuple):
    player: int
    pdf: bytes
    xml: bytes
    form: bytes


class Tray(ExitStack):
    """First in, first out, from one thread to another. A long queue waits in a nameless file."""

    def __init__(self) -> None:
        super().__init__()
        self._queue: deque[Papers | range] = deque()  # or their place in the file
        self._seeking = Lock()

    def __len__(self) -> int:
        return len(self._queue)

    def put(self, papers: Papers) -> None:
        if len(self._queue) >= _IN_MEMORY:
            with suppress(OSError), self._seeking:  # with no room on the disk, they stay in memory
                packed, start = msgpack.encode(papers), self._file.seek(0, SEEK_END)
                if self._file.write(packed) == len(packed):
                    self._queue.append(range(start, start + len(packed)))
                    return
        self._queue.append(papers)

    def take(self) -> Papers:
        first = self._queue.popleft()
        if isinstance(first, Papers):
            return first
        with self._seeking:
            self._file.seek(first.start)
            return msgpack.decode(self._file.read(len(first)), type=Papers)

    @cached_property
    def _file(self) -> IO[bytes]:
        return self.enter_context(TemporaryFile(buffering=0, prefix="legends-"))
