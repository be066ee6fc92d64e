"""Play by mail: what came in, the outbox and the deadlines."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "mail_taken",
        sa.Column("fingerprint", sa.Text(), primary_key=True),
        sa.Column("arrived_at", sa.DateTime(), nullable=False),
        sa.Column("sender", sa.Text()),
        sa.Column("fate", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("file", sa.Text()),
    )
    op.create_table("mail_places", sa.Column("place", sa.Text(), primary_key=True))
    op.create_table(
        "mail_guesses",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("sender", sa.Text(), nullable=False),
        sa.Column("player", sa.Integer(), nullable=False),
        sa.Column("arrived_at", sa.DateTime(), nullable=False),
    )
    op.create_index("mail_guesses_by_sender", "mail_guesses", ["sender", "arrived_at"])
    op.create_table(
        "mail_outbox",
        sa.Column("id", sa.Integer(), primary_key=True),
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
        sa.Column("once", sa.Text(), unique=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("trouble", sa.Text()),
    )
    op.create_index("mail_outbox_by_state", "mail_outbox", ["state"])
    op.create_index("mail_outbox_by_kind", "mail_outbox", ["kind", "player"])
    op.create_table(
        "mail_passwords",
        sa.Column("mail", sa.Integer(), sa.ForeignKey("mail_outbox.id"), primary_key=True),
        sa.Column("password_hash", sa.Text(), primary_key=True),
    )
    op.create_table(
        "mail_deadlines",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("snapshot", sa.Integer(), sa.ForeignKey("turns.snapshot"), nullable=False),
        sa.Column("schedule", sa.Text(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=False),
        sa.Column("held", sa.Text()),
    )
    op.create_table(
        "mail_outages",
        sa.Column("job", sa.Text(), primary_key=True),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
    )
