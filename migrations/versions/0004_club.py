"""The club: what people write, what each player has asked for, and its part of each turn."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "club_texts",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("written_at", sa.DateTime(), nullable=False),
        sa.Column("writer", sa.Integer()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("heading", sa.Text(), nullable=False),
        sa.Column("recipients", sa.JSON(), nullable=False),
        sa.Column("address", sa.Text()),
        sa.Column("waiting", sa.Boolean(), nullable=False),
        sa.Column("withheld", sa.Boolean(), nullable=False),
        sa.Column("printed", sa.Integer(), sa.ForeignKey("turns.snapshot")),
    )
    op.create_index("club_texts_by_turn", "club_texts", ["turn", "writer"])
    op.create_index("club_texts_by_printed", "club_texts", ["printed"])
    op.create_table(
        "club_members",
        sa.Column("player", sa.Integer(), primary_key=True),
        sa.Column("tenure", sa.Integer(), primary_key=True),
        sa.Column("away_until", sa.Integer(), nullable=False),
        sa.Column("ready_for", sa.Integer(), nullable=False),
        sa.Column("muted", sa.JSON(), nullable=False),
    )
    op.create_table(
        "club_turns",
        sa.Column("snapshot", sa.Integer(), sa.ForeignKey("turns.snapshot"), primary_key=True),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
    )
