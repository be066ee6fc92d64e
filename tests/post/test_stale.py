"""Mail that was queued with no server, and what of it goes once one is set."""

from legends.service.admin.announcements import say_by_mail
from legends.service.notices.queue import Outbox, queued_for
from tests.mail.office import ADDRESSES, body, orders_mail, server


def tell_of_deadline(game, now, words):
    Outbox(game, now).post("delay", game.player(1), words, words, snapshot=game.turn().snapshot)


def test_only_what_is_still_true_goes_when_a_server_is_set(office, postman, authority):
    office.configure()
    assert "queued" not in office.do(queued_for, 3)
    office.take(orders_mail(1, "WAIT"))
    office.do(say_by_mail, "Hurry up", [1], office.now)
    office.wait(days=1)
    office.run()
    office.wait(days=1)
    for words in "Due on Monday", "Due on Tuesday":
        office.do(tell_of_deadline, office.now, words)
    office.do(say_by_mail, "Well played", [1], office.now)
    office.configure(gm=None, smtp=server(postman.port, authority))
    assert office.do(queued_for, 3) == "Mail is queued for 3 players."
    office.send()
    *words, report = postman.to(ADDRESSES[1])
    assert [body(each) for each in words] == ["Due on Tuesday", "Well played"]
    assert "turn 1: report" in report["Subject"]


def test_mail_that_waited_for_a_server_that_was_set_still_goes(office, postman, authority):
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.do(say_by_mail, "Hurry up", [1], office.now)
    office.wait(days=1)
    office.run()
    office.send()
    assert body(postman.to(ADDRESSES[1])[0]) == "Hurry up"


def test_a_deadline_that_moved_again_and_a_reminder_that_was_heeded_do_not_go(
    office, postman, authority
):
    def post(game, kind, player, words):
        outbox, snapshot = Outbox(game, office.now), game.turn().snapshot
        outbox.post(kind, game.player(player), "News", words, snapshot=snapshot)

    office.configure()
    for kind in "notice", "reminder":
        for player in 1, 2:
            office.do(post, kind, player, f"Old {kind}")
            office.do(post, kind, player, f"New {kind}")
    office.take(orders_mail(1, "WAIT"))
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.send()
    news = [[body(m) for m in postman.to(ADDRESSES[n]) if m["Subject"] == "News"] for n in (1, 2)]
    assert news == [["New notice"], ["New notice", "New reminder"]]
