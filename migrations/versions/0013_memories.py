"""What the autoplayer remembers of each position."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "memories",
        sa.Column("player", sa.Integer(), primary_key=True),
        sa.Column("snapshot", sa.Integer(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
    )
