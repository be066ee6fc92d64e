"""Sends the notices that a request has queued, once the request is answered."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from legends.common.faults import LegendsError
from legends.service.delivery.sending import send_notices
from legends.service.game import Game
from legends.service.notices.channels import can_send

_BACKLOG = 100


class BackgroundMail:
    def __init__(self, game: Game) -> None:
        self._game, self._worker = game, ThreadPoolExecutor(1, "mail")
        self._room = threading.Semaphore(_BACKLOG)

    def send_soon(self, first: Callable[[], bool] = lambda: True) -> None:
        """`first` says whether there is anything to send. What cannot go stays queued."""
        if can_send(self._game) and self._room.acquire(blocking=False):
            self._worker.submit(self._round, first)

    def wait(self) -> None:
        """Until the rounds that were called for are done."""
        self._worker.submit(lambda: None).result()

    def _round(self, first: Callable[[], bool]) -> None:
        game = self._game
        try:
            if first():
                send_notices(game, datetime.now(UTC))
        except LegendsError as error:
            logging.getLogger(__name__).warning("%s", error)
        except Exception:  # no one else would hear of it
            logging.getLogger(__name__).exception("Sending failed.")
        finally:
            self._room.release()
