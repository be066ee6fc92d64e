"""The tables that hold the world. A row is written only when it changes.

Each row holds from snapshot `since` up to, but not including, snapshot `until`. Rows lie in the
file in order of `until`, so the present world is one short run of pages however old the game is.
"""

from typing import Any

from sqlalchemy import Column, Integer, LargeBinary, PrimaryKeyConstraint, Table, Text

from legends.store.tables import metadata

STILL = 999_999_999  # `until`, for a row of the present world

WORLD_TABLES: list[Table] = []


def _table(name: str, key: str, *columns: Column[Any]) -> Table:
    table = Table(
        name,
        metadata,
        # The key's columns come first, or SQLite 3.40's integrity check reports false damage.
        *_numbers("until"),
        *columns,
        *_numbers("since"),
        PrimaryKeyConstraint("until", *key.split()),
        sqlite_with_rowid=False,
    )
    WORLD_TABLES.append(table)
    return table


def _numbers(names: str, optional: bool = False) -> list[Column[Any]]:
    return [Column(name, Integer, nullable=optional) for name in names.split()]


def _words(names: str, optional: bool = False) -> list[Column[Any]]:
    return [Column(name, Text, nullable=optional) for name in names.split()]


def _tactics() -> list[Column[Any]]:
    return [*_words("stance", optional=True), *_numbers("retreat risk", optional=True)]


factions = _table("factions", "id", *_numbers("id"), *_words("name"))
players = _table(
    "players",
    "id",
    *_numbers("id"),
    *_words("name"),
    *_numbers("faction", optional=True),
    *_words("email", optional=True),
    *_numbers("missed"),
)
forces = _table(
    "forces",
    "id",
    *_numbers("id owner"),
    *_words("kind name"),
    *_numbers("x y charmed stealthy"),
    *_numbers("journey_mode goal_x goal_y", optional=True),
)
characters = _table(
    "characters",
    "id",
    *_numbers("id force owner"),
    *_words("name race"),
    *_numbers("level slot dead"),
    *_words("weapon armour mount augment", optional=True),
    *_tactics(),
)
# `sort` is skill, stat, spell (its value is 1 if memorised) or special.
abilities = _table(
    "abilities",
    "character sort name",
    *_numbers("character"),
    *_words("sort name"),
    *_numbers("value"),
)
injuries = _table(
    "injuries",
    "character number",
    *_numbers("character number"),
    *_words("part kind"),
    *_numbers("turns"),
)
slots = _table(
    "slots",
    "force number",
    *_numbers("force number"),
    *_words("race", optional=True),
    *_numbers("count"),
    *_words("weapon armour mount", optional=True),
    *_tactics(),
)
# `holder` is a force or a character; `slot` is 0 but for ships in a fleet's slot.
items = _table(
    "items", "holder slot kind", *_numbers("holder slot"), *_words("kind"), *_numbers("count")
)
population = _table(
    "population", "force race", *_numbers("force"), *_words("race"), *_numbers("count")
)
map_rows = _table("map_rows", "y", *_numbers("y"), *_words("terrain"))
map_features = _table("map_features", "x y feature", *_numbers("x y"), *_words("feature"))
enchantments = _table(
    "enchantments",
    "number",
    *_numbers("number"),
    *_words("effect"),
    *_numbers("x y marches caster"),
)
atlas_patches = _table(
    "atlas_patches",
    "side across down",
    *_words("side"),
    *_numbers("across down"),
    Column("packed", LargeBinary, nullable=False),
)
# `value` is a plain number or text, or else packed: SQLite lets one column hold all three.
extras = _table(
    "extras", "holder field", *_words("holder field"), Column("value", LargeBinary, nullable=False)
)
