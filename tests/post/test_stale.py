"""Mail that was queued with no server, and what of it goes once one is set."""

from legends.service.gm.saying import say_by_mail
from legends.service.mail.queue import Outbox, queued_for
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
