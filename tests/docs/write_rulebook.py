"""Writes docs/rulebook.md from templates/rulebook: python -m tests.docs.write_rulebook"""

from pathlib import Path

from legends.common.bundled import bundled
from legends.formats.rules_file import load_rules
from legends.present.rulebook import rulebook

COMMAND = "python -m tests.docs.write_rulebook"
PAGE = Path(__file__).parents[2] / "docs" / "rulebook.md"
CLUB_PAGE = PAGE.with_name("club.md")
HEAD = f"""\
<!-- Edit templates/rulebook/, then run: {COMMAND} -->
# The player's rulebook

This is the rulebook of a [generated campaign](campaign.md#the-campaigns-rules). Other games \
differ, and `legends rulebook GAME` prints a game's own.

"""


def page():
    return HEAD + rulebook(load_rules(bundled("templates/campaign.toml")))


def club_page():
    """The rulebook's chapter by itself, to hand to players."""
    chapter = page().partition("\n## The club\n")[2].partition("\n## ")[0]
    return f"{HEAD.splitlines()[0]}\n# The club\n{chapter}"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
    CLUB_PAGE.write_text(club_page(), "utf-8", newline="\n")
