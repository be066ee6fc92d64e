"""The style in which the autoplayer holds a position."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("club_members", sa.Column("style", sa.Text()))
