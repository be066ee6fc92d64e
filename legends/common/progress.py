"""Lets a caller follow long work: for a progress bar, or to time each stage."""


class Watch:
    """Does nothing. Override what you need."""

    def stage(self, name: str, steps: int | None = None) -> None:
        """A stage begins, and the one before it has ended."""

    def step(self) -> None:
        """One of the stage's steps is done."""


UNWATCHED = Watch()
