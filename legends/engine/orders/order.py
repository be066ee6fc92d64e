"""What every order provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Self

from legends.engine.context import Context
from legends.language.words import Ref, Words


class Order(ABC):
    word: ClassVar[str]
    code: ClassVar[str | None] = None  # the published game's, where it has one
    also: ClassVar[tuple[str, ...]] = ()  # other spellings of the word
    usage: ClassVar[str]
    example: ClassVar[str]
    summary: ClassVar[str]
    forms: ClassVar[bool] = False  # whether lines below call what it makes NEW1 and so on

    @classmethod
    def spellings(cls) -> list[str]:
        return [word for word in (cls.word, cls.code, *cls.also) if word]

    @classmethod
    @abstractmethod
    def read(cls, words: Words) -> Self:
        """Takes its parameters. The caller refuses any that are left over."""

    def forces(self) -> Iterable[Ref]:
        """The forces that it names. With `characters`, this decides whether the line waits."""
        return ()

    def characters(self) -> Iterable[Ref]:
        return ()

    @abstractmethod
    def run(self, context: Context) -> None:
        """Raises Refusal before changing anything, or else acts and says so with `context.done`."""


class CharacterOrder(Order):
    """An order to one character."""

    character: int

    def characters(self) -> Iterable[Ref]:
        return (self.character,)


class ForceOrder(Order):
    """An order to one force."""

    force: Ref

    def forces(self) -> Iterable[Ref]:
        return (self.force,)
