"""Reads what the club's members are sent, and answers it as a mail program would."""

import pypdfium2
from click.testing import CliRunner

from legends.cli import legends
from tests.mail.mails import mail


def to(mails, address):
    return [each for each in mails if each["To"] == address]


def said(message):
    """The words of a mail, without the bars that set a message off."""
    return " ".join(message.get_body().get_content().replace("\n|", "\n").split())


def reply(message, text, sender=None, subject=None):
    """A provider has replaced the Message-ID, so only what is quoted or referred to is ours."""
    quoted = "".join(f"> {line}\n" for line in message.get_body().get_content().splitlines())
    references = " ".join([*(message["References"] or "").split(), "<replaced@provider.example>"])
    return mail(
        f"{text}\n\nOn Monday, Avalon wrote:\n{quoted}",
        sender or message["To"],
        subject or f"Re: {message['Subject']}",
        f"In-Reply-To: <replaced@provider.example>\nReferences: {references}\n",
    )


def pdf_words(source):
    pages = pypdfium2.PdfDocument(source)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def printed(office, name, turn=None):
    path = office.folder / "reports" / f"turn-{turn or office.turn:04}" / name
    return pdf_words(path) if name.endswith(".pdf") else path.read_text("utf-8")


def gm(office, command, *more, status=0):
    """Gives one of the GM's commands."""

    ran = CliRunner().invoke(legends, [*command.split(), str(office.folder), *map(str, more)])
    assert ran.exit_code == status, ran.output + repr(ran.exception)
    return ran.output


def set_club(office, **settings):
    lines = "".join(f"{key} = {value}\n" for key, value in settings.items())
    file = office.folder / "game.toml"
    file.write_text(file.read_text("utf-8").partition("\n[club]")[0] + f"\n[club]\n{lines}")
