import textwrap

import pytest

from legends.common.faults import InputError
from legends.language.scanner import read_order_file
from legends.mail.reading.letter import read_letter
from legends.mail.reading.mime import envelope_of, fingerprint, parse, parse_head
from tests.mail.mails import HEADING, HTML, ORDERS, TEXT, enclosed, mail, multipart, part

OLD = f"{HEADING}\nMOVE 1001 1 W\n"
OLD_HTML = f"<div>{HEADING}</div><div>MOVE 1001 1 W</div>"


def letter(body, fallback="cp1252"):
    return read_letter(parse(mail(body)), fallback)


def lines(body, fallback="cp1252"):
    ((name, text),) = letter(body, fallback).texts
    (section,) = read_order_file(text, name).sections
    assert section.password == "tern-oak-42"
    return section.lines


def orders(body, fallback="cp1252"):
    return [" ".join(line.text.split()) for line in lines(body, fallback)]


@pytest.mark.parametrize(
    "heading",
    [
        "On Thursday, Avalon wrote:",
        "On Thu, 24 Dec 2026 at 18:00, Avalon the Game <\navalon@example.org> wrote:",
        "Am 24.12.2026 um 18:00 schrieb Avalon:",
        "Le jeu. 24 déc. 2026 à 18:00, Avalon a écrit :",
        "чт, 24 дек. 2026 г. в 18:00, Avalon <avalon@example.org>:",
        "-----Original Message-----\nFrom: Avalon",
        "-------- Ursprüngliche Nachricht --------",
        "________________________________\nFrom: Avalon\nSent: Thursday\nSubject: Turn 1",
        "*From:* Avalon\n*Sent:* Thursday",
        "Lähettäjä: A <a@example.org>\nLähetetty: 24.12.2026\nVastaanottaja: B\nAihe: Turn 1",
        "---------- Forwarded message ---------\nFrom: Me\nDate: Thursday",
    ],
)
@pytest.mark.parametrize("mark", ["", "> "])
def test_old_orders_below_a_reply_are_not_read(heading, mark):
    assert orders(f"{TEXT}\n{heading}\n\n{textwrap.indent(OLD, mark)}") == ORDERS


def test_a_reply_that_only_quotes_old_orders_holds_none_and_says_why():
    found = letter(f"Thanks!\n\nOn Thursday, Avalon wrote:\n{OLD}")
    assert found.texts == []
    assert "quoted" in found.notes[0]


def test_orders_written_below_or_between_the_quotations_are_read():
    body = f"On Thursday, Avalon wrote:\n> old\n{HEADING}\n{ORDERS[0]}\n> MOVE 1001 1 W\n"
    assert orders(body + "\n".join(ORDERS[1:])) == ORDERS


@pytest.mark.parametrize(
    "greeting", ["Here is what I wrote:", "Orders for 2026, at 18:00:", "From: Saltmarch"]
)
def test_a_greeting_is_not_taken_for_the_start_of_an_old_mail(greeting):
    assert orders(f"{greeting}\n{TEXT}") == ORDERS


def test_orders_passed_on_after_going_to_the_wrong_address_are_read():
    heading = "---------- Forwarded message ---------\nFrom: Me\nDate: Thursday\nTo: x\n\n"
    assert orders(heading + TEXT) == ORDERS
    assert orders(multipart("mixed", part("Oops."), enclosed(mail(TEXT)))) == ORDERS
    assert orders(multipart("mixed", part(TEXT), enclosed(mail(OLD)))) == ORDERS


@pytest.mark.parametrize(
    "signature",
    [
        "\nCheers,\nBob\nTel 555 1234",
        "Thanks\nBob",
        "Sent from my iPhone",
        "\nBob",
        "--\nSaltmarch\nmove fast and break castles",
        "\nGive my regards to the orcs",
        "\nBob Smith\nAddress: 1 High Street\nGame on!",
        "-- \nRESEND",
    ],
)
def test_a_signature_is_not_read_as_orders(signature):
    assert orders(TEXT + signature) == ORDERS


@pytest.mark.parametrize("rule", ["--", "---", "________________________________", "* * *", "—"])
def test_orders_after_a_row_of_dashes_are_kept(rule):
    assert orders(TEXT.replace("MOVE", f"{rule}\nMOVE")) == ORDERS


def test_an_order_lost_in_a_signature_is_pointed_out():
    found = letter(f"{TEXT}-- \nMOVE 1002 1 W\n")
    assert "1002" not in found.texts[0][1]
    assert found.notes[0].startswith("Line 6 was not read")


@pytest.mark.parametrize("botched", ["MVOE 1002 1 E", "march 1002 E", "MOVE Grey Gull E", "T7 x"])
def test_a_botched_last_order_is_kept_to_be_refused_and_not_dropped_as_talk(botched):
    assert orders(f"{TEXT}\n{botched}\n\nBob") == [*ORDERS, botched]


@pytest.mark.parametrize("width", range(64, 81, 4))
def test_hard_wrapped_lines_are_joined_and_the_player_is_told(width):
    march = "MOVE 1002 1" + " NE E" * 40
    body = "\n".join(textwrap.fill(line, width) for line in [HEADING, *ORDERS, march])
    assert orders(body) == [*ORDERS, march]
    assert "lines 4, 7" in letter(body).notes[0]


def test_lines_keep_the_numbers_that_they_had_in_the_mail():
    body = f"Hi\n> old\n{HEADING}\n{textwrap.fill(ORDERS[1], 72)}\n-----\n{ORDERS[2]}"
    assert [line.number for line in lines(body)] == [4, 7]


def test_nothing_is_joined_to_a_short_line_nor_a_misspelt_order_to_a_long_one():
    sent = ["T6 2001 1001 food 100", "iron 10", ORDERS[1], "MVOE 1001 1 E"]
    assert orders("\n".join([HEADING, *sent])) == sent


def test_the_rest_of_a_wrapped_comment_stays_a_comment():
    comment = textwrap.fill("# Grey Gull (1001), a fleet at 1,1 with " + "many things, " * 9, 72)
    assert orders(TEXT.replace("MOVE", f"{comment}\nMOVE")) == ORDERS


def test_a_long_comment_does_not_swallow_a_botched_order():
    assert orders(f"{HEADING}\n# {'x' * 66}\nGOTO 1001 E") == ["GOTO 1001 E"]


@pytest.mark.parametrize(
    ("ending", "note"),
    [("\ngo east too", "From line 6 on"), (f"Bob wrote:\n{OLD}", "From line 5 on")],
)
def test_the_player_is_told_where_reading_stopped_whenever_that_was_a_guess(ending, note):
    assert letter(TEXT + ending).notes[0].startswith(note)


def test_flowed_text_is_unfolded_without_swallowing_an_order():
    kind = "text/plain; format=flowed"
    assert orders(part(TEXT.replace("\n", " \n").replace("wagon", "\nwagon"), kind)) == ORDERS
    assert orders(part(TEXT.replace("wagon", "wag \non"), f"{kind}; delsp=yes")) == ORDERS


@pytest.mark.parametrize(
    "markup",
    [
        TEXT.replace("\n", "<br>"),
        f"<pre>{TEXT}</pre>",
        f'<div style="white-space: pre-wrap; margin-left: 999999999em">{TEXT}</div>',
        HTML.replace("div>", "p>").replace("</p>", "<o:p></o:p></p>").replace("iron ", "iron\n"),
        HTML.replace("tern-oak", "<span>te</span><span class=x>rn</span>-<b>oak</b>"),
        "<ol>" + HTML.replace("div>", "li>") + "</ol>",
        f"<table><tr><td>{HTML}</td></tr></table>",
        "<table>"
        + "".join(
            "<tr>" + "".join(f"<td><p>{word}</p></td>" for word in line.split()) + "</tr>"
            for line in TEXT.splitlines()
        ),
        f"<html><head><title>WAIT</title><style>p {{}}</style></head><body></body></html>{HTML}",
        f'<?xml version="1.0" encoding="latin-1"?>{HTML}<!-- WAIT --><script>WAIT</script>',
        f'{HTML}<div class="gmail_quote"><div>On Thu, A wrote:</div><blockquote>{OLD_HTML}',
        f'{HTML}<div class="gmail_quote">{OLD_HTML}</div>',
        f'{HTML}<p><s>WAIT <b>1</b> 2</s></p><p style="text-decoration: line-through">WAIT</p>',
        f'{HTML}<div class="yahoo_quoted">{OLD_HTML}</div>',
        f'{HTML}<hr><div id="divRplyFwdMsg"><b>From:</b> Avalon</div>{OLD_HTML}',
        f"{HTML}<p><b>From:</b> Avalon<br><b>Sent:</b> Thursday</p>{OLD_HTML}",
        f"<div>On Thu, A wrote:</div><blockquote>{OLD_HTML}</blockquote>{HTML}",
        f'{HTML}<span class="gmail_signature_prefix">-- </span><br><div>WAIT</div>',
    ],
)
def test_html_is_read_line_by_line_as_the_player_saw_it(markup):
    assert orders(part(markup, "text/html")) == ORDERS


@pytest.mark.parametrize("code", ["&#12;", "&#1;", "&#xFFFF;", "&#xFDD0;", "&#xFDD1;"])
def test_a_control_code_in_html_neither_stops_the_reading_nor_moves_a_quotation(code):
    markup = f"<p>{code}</p>{HTML}<blockquote>{code}<br>{OLD_HTML}</blockquote>"
    assert orders(part(markup, "text/html")) == ORDERS


@pytest.mark.parametrize(
    "plain",
    [
        "This mail needs a program that shows HTML.",
        TEXT.replace("wagon", "\nwagon"),
        TEXT.replace("MOVE", "*MOVE*"),
        TEXT + OLD,
    ],
)
def test_the_html_part_is_preferred_where_the_plain_one_lost_something(plain):
    markup = f"{HTML}<blockquote>{OLD_HTML}</blockquote>"
    body = multipart("alternative", part(plain), part(markup, "text/html"))
    assert orders(body) == ORDERS
    assert letter(body).notes == []


@pytest.mark.parametrize(
    "tangle", ["<div>" * 3000, f"<p {' '.join(f'a{n}' for n in range(900))}>"], ids=["deep", "wide"]
)
def test_html_too_tangled_for_the_parser_is_refused_and_not_cut_short(tangle):
    found = letter(part(f"{HTML}{tangle}WAIT", "text/html"))
    assert found.texts == []
    assert "Send plain text" in found.unread[0]


@pytest.mark.parametrize(
    ("name", "charset", "label"),
    [
        ("Дружина", "koi8-r", "KOI8-R"),
        ("Дружина", "cp1251", "x-cp1251"),
        ("Φάλαγξ", "iso-8859-7", "iso-8859-7"),
        ("กองทัพ", "cp874", "windows-874"),
        ("艦隊", "iso-2022-jp", "ISO-2022-JP"),
        ("艦隊", "gbk", "gb2312"),
        ("함대", "cp949", "ks_c_5601-1987"),
        ("Œuvre", "cp1252", "iso-8859-1"),
        ("Rød", "utf-8", "iso-8859-1"),
        ("Rød", "utf-8", "us-ascii"),
        ("Rød", "cp1252", "utf-8"),
        ("Rød", "cp1252", ""),
        ("Rød", "utf-16", "utf-8"),
        ("Rød", "utf-16-be", "utf-16"),
        ("Rød", "utf-16-le", ""),
        ("Rød", "utf-8", "base64"),
        ("Rød", "utf-8", "unicode_escape"),
    ],
)
def test_any_character_set_is_read_however_it_is_labelled(name, charset, label):
    body = part(f"{HEADING}\nNAME 1001 {name}\n", charset=charset, label=label)
    assert orders(body) == [f"NAME 1001 {name}"]


@pytest.mark.parametrize("end", ["&#13;", "&#x2028;"])
def test_an_escaped_line_end_does_not_end_a_quotation(end):
    quoted = f"<blockquote><pre>Last week:{end}MOVE 1001 E</pre></blockquote>"
    assert orders(part(f"<pre>{HEADING}\nWAIT</pre>{quoted}", "text/html")) == ["WAIT"]


def test_unlabelled_mail_falls_back_on_the_character_set_that_the_gm_chose():
    body = part(f"{HEADING}\nNAME 1001 Дружина\n", charset="cp1251", label="")
    assert orders(body, fallback="cp1251") == ["NAME 1001 Дружина"]


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("application/octet-stream", "orders"),
        ("application/vnd.ms-excel", "orders.csv"),
        ("text/plain", "=?utf-8?q?ordrer_p=C3=A5.txt?="),
    ],
)
def test_an_attachment_is_found_at_any_depth_whatever_its_type(kind, name):
    inner = multipart("related", part(b"\x89PNG", "image/png"), part(TEXT, kind, name=name))
    body = multipart("signed", multipart("mixed", part("Attached."), inner))
    assert orders(body) == ORDERS
    assert letter(body).unread == []


@pytest.mark.parametrize(
    ("name", "kind", "data", "advice"),
    [
        ("orders.docx", "application/octet-stream", b"PK\x03\x04", "Word document"),
        ("orders.rtf", "text/rtf", b"{\\rtf1 PLAYER 1 x}", "save them as plain text (.txt)"),
        ("winmail.dat", "application/ms-tnef", b"x\x9f>\x22", "Format Text, then Plain Text"),
        ("orders.txt", "text/plain", b"{\\rtf1 PLAYER 1 x}", "Save it as plain text"),
        ("orders.txt", "text/plain", b"MOVE 1001 1 E", "no PLAYER line"),
        ("orders.txt", "text/plain", b"WAIT\n" * 220_000, "1 MB"),
        ("orders.txt", "text/plain", b"x\n" * 220_000, "100,000 lines"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_attachment_that_cannot_be_read_is_named_with_the_cure(name, kind, data, advice):
    (problem,) = letter(multipart("mixed", part("Hi"), part(data, kind, name=name))).unread
    assert name in problem
    assert advice in problem


@pytest.mark.parametrize(
    "body",
    [
        lambda: b"\n" + b"x" * 25 * 2**20,
        lambda: b"\n" * 2_000_000,
        lambda: multipart("mixed", *[b"\nx"] * 50_000),
        lambda: b"Content-Type: message/rfc822\n\n" * 5000,
    ],
)
def test_a_mail_past_a_limit_is_refused_but_its_sender_is_still_known(body):
    raw = mail(body())
    with pytest.raises(InputError, match=r"25 MB|too many parts or lines"):
        parse(raw)
    assert envelope_of(parse_head(raw)).sender == "saltmarch@example.org"


def test_a_mail_is_known_again_by_another_route_but_not_by_its_id_alone():
    raw = mail(TEXT, id="same")
    assert fingerprint(b"Received: by mx2\n" + raw.replace(b"\n", b"\r\n")) == fingerprint(raw)
    assert fingerprint(mail(OLD, id="same")) != fingerprint(raw)


OUTLOOK = "From: Avalon <a@example.org>\nSent: 24 December 2026 18:00\nTo: Me\nSubject: Orders\n\n"


@pytest.mark.parametrize(
    "heading",
    [
        "W dniu 24.12.2026 o 18:00, Avalon pisze:",
        "Op 24 dec. 2026 om 18:00 heeft Avalon het volgende geschreven:",
        "---- On Thu, 24 Dec 2026 18:00:00 +0000 Avalon wrote ----",
        "Lähettäjä: A\nLähetetty: torstai 24. joulukuuta 2026 18.00\nVastaanottaja: B\nAihe: C",
        "Gesendet: 24. Dezember 2026 um 18:00 Uhr\nVon: A\nAn: B\nBetreff: C",
    ],
)
def test_thanks_above_unmarked_old_orders_does_not_send_them_again(heading):
    assert letter(f"Thanks\n\n{heading}\n\n{OLD}").texts == []
    assert orders(f"{TEXT}{heading}\n\n{OLD}") == ORDERS


def test_orders_below_a_quotation_with_both_a_banner_and_marks_are_read():
    heading = "------- Original Message -------\nOn Thursday, Avalon wrote:\n\n"
    assert orders(heading + textwrap.indent(OLD, "> ") + TEXT) == ORDERS


@pytest.mark.parametrize(
    "body",
    [
        f"Wrong address, sorry\n\n{OUTLOOK}{TEXT}",
        f"-----Original Message-----\n{OUTLOOK}{TEXT}\n{OUTLOOK}{OLD}",
        textwrap.indent(f"Begin forwarded message:\n\n{OUTLOOK}{TEXT}", "> ", bool),
        "Begin forwarded message:\n\n" + textwrap.indent(OUTLOOK + TEXT, "> ", bool),
        part(f'<hr><div id="divRplyFwdMsg">From: A<br>Sent: Friday</div>{HTML}', "text/html"),
        part(f'<blockquote type="cite">Begin forwarded message:{HTML}</blockquote>', "text/html"),
        multipart("mixed", part("Oops."), enclosed(mail(TEXT))),
    ],
    ids=["outlook", "thread", "apple", "iphone", "outlook html", "apple html", "attached"],
)
def test_forwarded_orders_are_read_whichever_program_forwards_them_and_the_player_is_told(body):
    found = read_letter(parse(mail(body, subject="FW: Orders")), "cp1252")
    ((name, text),) = found.texts
    assert [line.text for line in read_order_file(text, name).sections[0].lines] == ORDERS
    assert "forwarded" in found.notes[0]


def test_an_enclosed_old_mail_does_not_stand_in_for_new_orders_that_cannot_be_read():
    found = letter(multipart("mixed", part(ORDERS[2]), enclosed(mail(OLD))))
    assert found.texts == []
    assert "no PLAYER line" in found.unread[0]


@pytest.mark.parametrize(
    "body",
    [
        TEXT.replace(ORDERS[2], "| MOVE | 1001 | 1 | E | E |\n|---|---|"),
        TEXT.replace("PLAYER", "\u200bPLAYER").replace("MOVE", "\ufeffMOVE"),
        part(
            HTML.replace("<div>MOVE", '<blockquote style="margin:0 40px;border:none"><div>MOVE'),
            "text/html",
        ),
    ],
    ids=["table", "pasted", "indented"],
)
def test_a_table_row_a_pasted_line_and_an_indented_one_are_orders(body):
    assert orders(body) == ORDERS


@pytest.mark.parametrize(
    "body",
    [
        f"{TEXT}> MOVE 1002 1 W\n",
        f"{TEXT}Thanks. PS: move 1002 1 W\n",
        f"{TEXT}Bye *MOVE* 1002 1 W\n",
        part(f"{HTML}<blockquote>MOVE 1002 1 W</blockquote>", "text/html"),
    ],
    ids=range(4),
)
def test_a_line_that_may_be_meant_as_an_order_is_never_left_out_in_silence(body):
    assert orders(body) == ORDERS
    (note,) = letter(body).notes
    assert note.startswith("Line 5 was")


@pytest.mark.parametrize(
    "signature",
    [
        "Cheers,\nBob\nPlayer 1, Saltmarch",
        "Thanks\nBob\nPassword protected",
        "Game on!",
        "Turn 0 was great fun",
        "Viele Grüße\nHans",
    ],
)
def test_parting_words_are_not_taken_for_headings_or_requests(signature):
    assert letter(TEXT + signature).texts[0][1] == TEXT


def test_an_order_struck_through_is_not_read_from_the_plain_part_instead():
    markup = (
        "<div>PLAYER 1 tern-oak-42</div><div><strike>MOVE 1002 1 W</strike></div><div>WAIT</div>"
    )
    plain = part("PLAYER 1 tern-oak-42\nMOVE 1002 1 W\nWAIT\n")
    assert orders(multipart("alternative", plain, part(markup, "text/html"))) == ["WAIT"]
