"""The tables that hold the world. A row is written only when it changes.

Each row holds from snapshot `since` up to, but not including, snapshot `until`. Rows lie in the
file in order of `until`, so the present world is one short run of pages however old the game is.
"""

from typing import Any

from sqlalchemy import Column, Integer, LargeBinary, PrimaryKeyConstraint, Table, Text

from legends.store.tables import metadata

STILL = 999_999_999  # `until`, for a row of the present world

WORLD_TABLES: list[Table] = []

_TEXTS = """
    name email kind race weapon armour mount augment stance sort part terrain feature effect side
"""
_KIT, _TACTICS = "weapon? armour? mount?", "stance? retreat? risk?"


def _table(name: str, key: str, rest: str = "", **special: Any) -> Table:
    """A column holds numbers, unless `_TEXTS` or `special` names it. With a ? it may be empty."""
    types = dict.fromkeys(_TEXTS.split(), Text) | special
    table = Table(name, metadata, sqlite_with_rowid=False)
    # The key's columns come first, or SQLite 3.40's integrity check reports false damage.
    for word in f"until {key} {rest} since".split():
        column = word.removesuffix("?")
        table.append_column(Column(column, types.get(column, Integer), nullable=word != column))
    table.append_constraint(PrimaryKeyConstraint("until", *key.split()))
    WORLD_TABLES.append(table)
    return table


factions = _table("factions", "id", "name")
players = _table("players", "id", "name faction? email? missed")
forces = _table(
    "forces", "id", "owner kind name x y charmed stealthy journey_mode? goal_x? goal_y?"
)
characters = _table(
    "characters", "id", f"force owner name race level slot dead {_KIT} augment? {_TACTICS}"
)
# `sort` is skill, stat, spell (its value is 1 if memorised) or special.
abilities = _table("abilities", "character sort name", "value")
injuries = _table("injuries", "character number", "part kind turns")
slots = _table("slots", "force number", f"race? count {_KIT} {_TACTICS}")
# `holder` is a force or a character; `slot` is 0 but for ships in a fleet's slot.
items = _table("items", "holder slot kind", "count")
population = _table("population", "force race", "count")
map_rows = _table("map_rows", "y", "terrain")
map_features = _table("map_features", "x y feature")
enchantments = _table("enchantments", "number", "effect x y marches caster")
atlas_patches = _table("atlas_patches", "side across down", "packed", packed=LargeBinary)
# `value` is a plain number or text, or else packed: SQLite lets one column hold all three.
extras = _table("extras", "holder field", "value", holder=Text, field=Text, value=LargeBinary)
