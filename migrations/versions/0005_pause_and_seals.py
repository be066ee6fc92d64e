"""A clock that the GM has stopped, and the digests of report files."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "mail_pauses",
        sa.Column("snapshot", sa.Integer(), sa.ForeignKey("turns.snapshot"), primary_key=True),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "report_seals",
        sa.Column("snapshot", sa.Integer(), sa.ForeignKey("turns.snapshot"), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("digest", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
