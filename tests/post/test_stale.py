"""Mail that was queued with no server, and what of it goes once one is set."""

from legends.service.admin.announcements import say_at_once
from legends.service.notices.of_turns import DeadlineMoved, OrdersMissing, ScheduleChanged
from legends.service.notices.queue import Outbox, queued_for
from tests.mail.office import ADDRESSES, body, orders_mail, server


def tell_of_deadline(game, now, words):
    Outbox(game, now).tell(game.player(1), DeadlineMoved(2, words), snapshot=game.turn().snapshot)


def test_only_what_is_still_true_goes_when_a_server_is_set(office, postman, authority):
    office.configure()
    assert "queued" not in office.do(queued_for, 3)
    office.take(orders_mail(1, "WAIT"))
    office.do(say_at_once, "Hurry up", [1], office.now)
    office.wait(days=1)
    office.run()
    office.wait(days=1)
    for words in "Monday", "Tuesday":
        office.do(tell_of_deadline, office.now, words)
    office.do(say_at_once, "Well played", [1], office.now)
    office.configure(gm=None, smtp=server(postman.port, authority))
    assert office.do(queued_for, 3) == "Mail is queued for 3 players."
    office.send()
    *words, report = postman.to(ADDRESSES[1])
    assert [body(each).split()[-1] for each in words] == ["Tuesday.", "played"]
    assert "turn 1: report" in report["Subject"]


def test_mail_that_waited_for_a_server_that_was_set_still_goes(office, postman, authority):
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.do(say_at_once, "Hurry up", [1], office.now)
    office.wait(days=1)
    office.run()
    office.send()
    assert body(postman.to(ADDRESSES[1])[0]) == "Hurry up"


def test_a_deadline_that_moved_again_and_a_reminder_that_was_heeded_do_not_go(
    office, postman, authority
):
    def post(game, player, notice):
        outbox, snapshot = Outbox(game, office.now), game.turn().snapshot
        outbox.tell(game.player(player), notice, snapshot=snapshot)

    office.configure()
    for player in 1, 2:
        for day in "Monday", "Tuesday":
            office.do(post, player, ScheduleChanged(1, day))
            office.do(post, player, OrdersMissing(1, day, "you"))
    office.take(orders_mail(1, "WAIT"))
    office.configure(gm=None, smtp=server(postman.port, authority))
    office.send()
    mails = [postman.to(ADDRESSES[n]) for n in (1, 2)]
    news = [[body(mail) for mail in each if not mail["In-Reply-To"]] for each in mails]
    assert [["no orders" in words for words in each] for each in news] == [[False], [False, True]]
    assert all("Tuesday" in words for each in news for words in each)
