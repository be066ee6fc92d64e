"""The `[backup]` table: where copies go, so that they outlive this machine's disk."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct


class BackupSettings(Struct, frozen=True):
    folder: Annotated[str, Meta(min_length=1)] | None = None
    command: tuple[str, ...] | None = None  # sends {file}
    check_command: tuple[str, ...] | None = None  # prints the copy called {name}
    keep: Annotated[int, Meta(ge=2, le=1000)] = 5  # the last turns that each have a copy

    @property
    def is_set(self) -> bool:
        return bool(self.folder or self.command)

    def place(self, beside: Path) -> Path | None:
        """The folder, where `beside` holds the settings file."""
        return (beside / Path(self.folder).expanduser()).resolve() if self.folder else None

    def misfits(self) -> Iterator[tuple[str, str]]:
        if self.folder and self.command:
            yield "backup.command", "give either folder or command, and not both."
        if self.command is not None and not any("{file}" in word for word in self.command):
            example = '["rclone", "copy", "{file}", "remote:legends"]'
            yield "backup.command", f"say where the file's name goes, as in {example}."
        if self.check_command and not self.command:
            yield "backup.check_command", "it goes with command. A folder is checked without it."
        try:
            self.place(Path())
        except (RuntimeError, ValueError, OSError):  # no such home, or no such name
            yield "backup.folder", "that is no path. Write the folder's path in full."
