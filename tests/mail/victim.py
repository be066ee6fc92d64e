"""Runs one tick in a process of its own, which kills itself at a chosen point."""

import multiprocessing
import os
import signal
import smtplib
import sys
from itertools import count

from sqlalchemy import Engine, event

from legends.mail.reading import mime
from legends.mail.ticking import tick
from legends.pdf import handouts
from legends.pdf.kit.lettering import lettering
from legends.service.accounts import passwords
from legends.service.game import open_game

# Forked from a server that has the imports done, since they cost more than a tick.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    [
        __name__,
        "pytest",
        "legends.pdf.write",
        "legends.pdf.handouts",
        "legends.formats.result.writer",
        "legends.present.text.first_turn",
        "legends.present.text.order_form",
        "legends.present.text.summary",
        "sqlalchemy.dialects.sqlite",
        "filelock",
    ]
)
for _face in "regular", "bold", "mono":
    lettering(_face, None)


def short_rulebook(rules):
    """The whole one, which every welcome carries, takes longer than all the rest of a tick."""
    return "# The rules\n\nThere are many."


def start_tick(office, dying_at=None):
    process = _PROCESSES.Process(target=_tick, args=(office.folder, office.now, dying_at))
    process.start()
    return process


def _tick(folder, now, dying_at):
    """The points are before each commit that changes anything, each rename and each mail's end."""
    passwords._COST, mime._FINGERPRINT_COST = (16, 1, 1), 16  # as in conftest.py
    handouts.rulebook = short_rulebook
    points, changes = count(), [0]

    def point():
        if next(points) == dying_at:
            os.kill(os.getpid(), signal.SIGKILL)

    def committing(connection):
        changes.append(connection.connection.driver_connection.total_changes)
        if changes[-1] != changes[-2]:
            point()

    def data(self, message, real=smtplib.SMTP.data):
        point()
        return real(self, message)

    event.listen(Engine, "commit", committing)
    sys.addaudithook(lambda name, args: name == "os.rename" and point())
    smtplib.SMTP.data = data
    with open_game(folder) as game:
        tick(game, now, lambda words: None)
