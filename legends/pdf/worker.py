"""A process that draws the reports that it is sent, until its input ends.

It is a plain subprocess. `multiprocessing` would start one more to watch it, and have it import the
program that started it, which together take a tenth of a turn's memory.
"""

import gc
import os
import pickle
import signal
import sys
import traceback
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Lock

from legends.common.faults import UnfinishedError
from legends.pdf.payload import unpack
from legends.pdf.player_files import Digests, write_papers

_PIPE = 2**19  # bytes, so that a whole job can wait in it
_DIED = "a process that was drawing reports died, perhaps for want of memory."


class Worker:
    def __init__(self) -> None:
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # it must find this very code
        command = [sys.executable, "-P", "-m", __name__]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, env=env)
        if sys.platform == "linux":
            import fcntl

            assert self._process.stdin
            with suppress(OSError):  # with a small pipe it only waits longer
                fcntl.fcntl(self._process.stdin, fcntl.F_SETPIPE_SZ, _PIPE)
        self._sending, self._hearing = Lock(), Lock()

    def draw(self, payload: bytes, rules: bytes, staging: Path) -> list[Digests]:
        """Waits for it to write their files. It raises here what it raised there."""
        try:
            answer = self._ask(pickle.dumps((payload, rules, staging)))
        except (OSError, EOFError, pickle.UnpicklingError):
            raise UnfinishedError(f"{_DIED} Run the command again.") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _ask(self, job: bytes) -> list[Digests] | Exception:
        """One job waits in the pipe while another is drawn, so the worker waits for no thread."""
        jobs, answers = self._process.stdin, self._process.stdout
        assert jobs and answers
        with ExitStack() as my_turn:
            with self._sending:
                jobs.write(job)
                jobs.flush()
                my_turn.enter_context(self._hearing)  # answers come in the order of the jobs
            answer: list[Digests] | Exception = pickle.load(answers)
        return answer

    def stop(self) -> None:
        """At once, since it has nothing to put away."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        """Call it once no thread is in `draw`."""
        with suppress(OSError), self._process:  # it may have died with its input unread
            self.stop()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to handle
    gc.set_threshold(50_000)  # drawing makes many objects and few cycles
    _get_ready()
    with suppress(OSError, EOFError, pickle.UnpicklingError):  # the command was killed
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
            sys.stdout.flush()
    os._exit(0)  # or Python would try that pipe again, and complain


def _answer(payload: bytes, rules: bytes, staging: Path) -> list[Digests] | Exception:
    try:
        return [write_papers(result, staging) for result in unpack(payload, rules)]
    except Exception as error:
        error.add_note(traceback.format_exc())
        return error


def _get_ready() -> None:
    import legends.formats.result.writer
    import legends.pdf.report
    import legends.present.player_report
    import legends.present.text.order_form  # noqa: F401
    from legends.pdf.kit.sheet import Sheet
    from legends.pdf.kit.style import Styled

    sheet = Sheet(["Ready"])  # which loads each font and cuts it
    for face in "regular", "bold", "mono":
        sheet.paragraph(Styled("Ready", face))
    sheet.finish()
    gc.freeze()


if __name__ == "__main__":
    _serve()
