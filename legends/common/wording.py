"""Marks the fields of a record that are wording: a release may change them, and no fact changes."""

from typing import Annotated

WORDING = "wording"
Prose = Annotated[str, WORDING]
