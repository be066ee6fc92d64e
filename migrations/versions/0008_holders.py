"""Who has held each position, whose each text and set of orders is, and absences with a date."""

import json
import re
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_STILL = 999_999_999  # `until`, for a row of the present world
_CHANGED_HANDS = re.compile(r"(?:.* \(player (\d+)\)|Player (\d+)) has changed hands\.")


def upgrade() -> None:
    op.create_table(
        "tenures",
        sa.Column("player", sa.Integer(), primary_key=True),
        sa.Column("tenure", sa.Integer(), primary_key=True),
        sa.Column("since", sa.Integer(), sa.ForeignKey("snapshots.id"), nullable=False),
        sa.Column("until", sa.Integer(), sa.ForeignKey("snapshots.id")),
        sa.Column("lapsed", sa.JSON(none_as_null=True)),
    )
    op.add_column("club_members", sa.Column("away_date", sa.DateTime()))
    for table, column in ("club_texts", "snapshot"), ("submissions", "tenure"):
        op.add_column(table, sa.Column(column, sa.Integer(), nullable=False, server_default="1"))
    db = op.get_bind()
    _record_tenures(db)
    _date_texts(db)
    _assign_orders(db)
    _lapse(db)
    _stand_down(db)


def _record_tenures(db: sa.Connection) -> None:
    """One began wherever a player appeared, and wherever an edit says that it changed hands."""
    run = db.exec_driver_sql
    starts: dict[int, set[int]] = defaultdict(set)
    for player, since in run(
        "SELECT id, since FROM players EXCEPT SELECT id, until FROM players"
    ).all():
        starts[player].add(since)
    for snapshot, text in run(
        "SELECT snapshot, text FROM edits JOIN snapshots ON id = snapshot "
        "WHERE number = 1 AND cause = 'players'"
    ).all():
        if found := _CHANGED_HANDS.fullmatch(text):
            starts[int(found[1] or found[2])].add(snapshot)
    left = run("SELECT player, snapshot FROM departures").all()
    for player, latest in run("SELECT player, tenure FROM accounts").all():
        ends = [*starts[player], *(snapshot for gone, snapshot in left if gone == player)]
        newest_first = sorted(starts[player], reverse=True)
        for tenure, since in zip(range(latest, 0, -1), newest_first, strict=False):
            until = min((end for end in ends if end > since), default=None)
            run("INSERT INTO tenures VALUES (?, ?, ?, ?, NULL)", (player, tenure, since, until))


def _date_texts(db: sa.Connection) -> None:
    db.exec_driver_sql(
        """UPDATE club_texts SET snapshot = coalesce(
            (SELECT max(id) FROM snapshots s
                WHERE s.turn = club_texts.turn - 1 AND s.made_at <= written_at),
            (SELECT min(id) FROM snapshots s WHERE s.turn = club_texts.turn - 1), 1)"""
    )


def _assign_orders(db: sa.Connection) -> None:
    run = db.exec_driver_sql
    run(
        """UPDATE submissions SET tenure = coalesce(
            (SELECT max(t.tenure) FROM tenures t JOIN snapshots s ON s.id = t.since
                WHERE t.player = submissions.player AND s.made_at <= received_at), 1)
        WHERE player IN (SELECT player FROM accounts WHERE tenure > 1)"""
    )
    # Standing orders are stored afresh in each turn, but are those of whoever sent the last ones.
    writers: dict[int, int] = {}
    for id, player, tenure, source in run(
        "SELECT s.id, s.player, s.tenure, source FROM submissions s "
        "JOIN order_files f ON f.id = s.file ORDER BY s.turn, s.received_at"
    ).all():
        if source == "standing" and writers.get(player, tenure) != tenure:
            run("UPDATE submissions SET tenure = ? WHERE id = ?", (writers[player], id))
        elif source not in ("standing", "stand-in", "autoplay"):
            writers[player] = tenure


def _lapse(db: sa.Connection) -> None:
    """What an earlier holder left for turns still to come."""
    run = db.exec_driver_sql
    last = run("SELECT turn FROM snapshots ORDER BY id DESC LIMIT 1").scalar() or 0
    for player, tenure, since, turn in run(
        "SELECT player, tenure, since, turn FROM tenures JOIN snapshots ON id = since "
        "WHERE tenure > 1 AND until IS NULL"
    ).all():
        orders = run(
            "UPDATE submissions SET lapsed = 1 WHERE player = ? AND tenure < ? AND turn > ?",
            (player, tenure, last),
        )
        lapsed = ["The orders that were stored for coming turns."] * bool(orders.rowcount)
        run(
            "UPDATE club_texts SET withheld = 1 WHERE writer = ? AND snapshot < ? "
            "AND kind IN ('press', 'rumour') AND printed IS NULL",
            (player, since),
        )
        if turn >= last:
            run(
                "UPDATE tenures SET lapsed = ? WHERE player = ? AND tenure = ?",
                (json.dumps(lapsed), player, tenure),
            )


def _stand_down(db: sa.Connection) -> None:
    """Ends the guards and sieges that dropped players left to no one, in a snapshot of its own."""
    run = db.exec_driver_sql
    rows = run(
        """SELECT DISTINCT e.holder, e.field FROM departures d
        JOIN forces was ON was.until = d.snapshot AND was.owner = d.player
        JOIN forces f ON f.until = ? AND f.id = was.id AND f.owner = 0
        JOIN extras e ON e.until = f.until AND e.holder = 'world/forces/' || f.id
        WHERE e.field IN ('guarding', 'besieging') AND e.since < d.snapshot""",
        (_STILL,),
    ).all()
    if not rows:
        return
    kept = "rule_set, name, turn, width, height, next_id, seed, winners"
    snapshot = run(
        f"INSERT INTO snapshots (parent, cause, made_at, {kept}) "
        f"SELECT id, 'players', made_at, {kept} FROM snapshots ORDER BY id DESC LIMIT 1"
    ).lastrowid
    words = "The guards and sieges of dropped players have ended."
    run("INSERT INTO edits VALUES (?, 1, ?)", (snapshot, words))
    for row in rows:
        run(
            "UPDATE extras SET until = ? WHERE until = ? AND holder = ? AND field = ?",
            (snapshot, _STILL, *row),
        )
