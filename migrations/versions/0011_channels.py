"""The outbox has a row for each notice and channel, and deadlines are not the mail's."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for name in "deadlines", "pauses", "outages", "outbox":
        op.rename_table(f"mail_{name}", name)  # which mends the keys that refer to it
    op.execute("UPDATE outages SET job = 'mail' WHERE job = 'send'")
    naming = {"uq": "unique_%(column_0_name)s"}  # or a constraint with no name cannot be dropped
    with op.batch_alter_table("outbox", recreate="always", naming_convention=naming) as outbox:
        channel = sa.Column("channel", sa.Text(), nullable=False, server_default="mail")
        outbox.add_column(channel, insert_after="id")
        outbox.drop_constraint("unique_once")
        outbox.create_unique_constraint("once_a_channel", ["once", "channel"])
        outbox.drop_index("mail_outbox_by_state")
        outbox.drop_index("mail_outbox_by_kind")
    op.create_index("outbox_by_state", "outbox", ["state"])
    op.create_index("outbox_by_kind", "outbox", ["kind", "player"])
    # Only its Message-ID showed that such a mail was queued before the game could send any.
    op.execute(
        "UPDATE outbox SET trouble = 'no server was set' WHERE state = 'queued' AND attempts = 0 "
        "AND message_id LIKE '%@legends.invalid>'"
    )
