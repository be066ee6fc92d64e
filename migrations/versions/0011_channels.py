"""The outbox has a row for each notice and channel, and deadlines are not the mail's."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

COLUMNS = (
    "id, kind, recipient, subject, body, message_id, queued_at, thread, player, tenure, snapshot, "
    "once, state, attempts, trouble"
)


def upgrade() -> None:
    for name in "deadlines", "pauses", "outages", "outbox":
        op.rename_table(f"mail_{name}", name)  # which mends the keys that refer to it
    op.execute("UPDATE outages SET job = 'mail' WHERE job = 'send'")
    op.create_table(
        "new_outbox",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("recipient", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("message_id", sa.Text(), nullable=False, unique=True),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("thread", sa.JSON(), nullable=False),
        sa.Column("player", sa.Integer()),
        sa.Column("tenure", sa.Integer()),
        sa.Column("snapshot", sa.Integer(), sa.ForeignKey("turns.snapshot")),
        sa.Column("once", sa.Text()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("trouble", sa.Text()),
        sa.UniqueConstraint("once", "channel"),
    )
    op.execute(f"INSERT INTO new_outbox (channel, {COLUMNS}) SELECT 'mail', {COLUMNS} FROM outbox")
    op.drop_table("outbox")
    op.rename_table("new_outbox", "outbox")
    op.create_index("outbox_by_state", "outbox", ["state"])
    op.create_index("outbox_by_kind", "outbox", ["kind", "player"])
    # Only its Message-ID showed that such a mail was queued before the game could send any.
    op.execute(
        "UPDATE outbox SET trouble = 'no server was set' WHERE state = 'queued' AND attempts = 0 "
        "AND message_id LIKE '%@legends.invalid>'"
    )
