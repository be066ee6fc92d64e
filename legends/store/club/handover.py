"""The club's part of a turn, as those who hold the positions today may read it."""

from msgspec.structs import replace
from sqlalchemy import Connection

from legends.engine.club import Club, Handover, Post
from legends.records import GM
from legends.store import holders, snapshots, submissions
from legends.store.club import texts


def for_holders(db: Connection, club: Club, snapshot: int) -> Club:
    """`snapshot` is the turn's. Nothing that an earlier holder wrote or was sent is left in it."""
    if not (successors := holders.successors(db)):
        return club
    present, turn = snapshots.present(db), snapshots.snapshot(db, snapshot).turn
    players, posts = snapshots.load_players(db, present.id), dict(club.posts)
    written, ran = texts.printed_in(db, snapshot), submissions.used_in(db, snapshot)
    for player, held in successors.items():
        theirs = {(w.writer or GM, w.heading, w.text) for w in written if w.snapshot >= held.since}
        post = posts.get(player, Post())
        post = replace(
            post, messages=[m for m in post.messages if (m.writer, m.to, m.text) in theirs]
        )
        # A turn that is taken back and run again still runs the orders that it had.
        if snapshot < held.since or (player in ran and ran[player].tenure != held.tenure):
            post = Post(post.messages, inherited=True, past=post.past, dealings=post.dealings)
        if held.lapsed is not None and player in players and turn == min(held.turn, present.turn):
            post.handover = Handover(players[player].name, held.lapsed)
        posts[player] = post
    return replace(club, posts=posts)
