"""Runs a command in a real process of its own, to which something bad is done."""

import os
import resource
import signal
import sys
import traceback

from sqlalchemy import Engine, event

from legends.cli import legends

KILLED = -signal.SIGKILL


def start(table, words, mishap=lambda: None):
    """Forked, since importing everything afresh for each of a hundred deaths would take minutes."""
    if pid := os.fork():
        return pid
    status = 70
    try:
        with open(os.devnull, "w") as sys.stdout:  # noqa: PTH123
            sys.stderr = sys.stdout
            mishap()
            legends([words[0], str(table.game), *map(str, words[1:])])
    except SystemExit as exit:
        status = exit.code
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(status)


def finish(pid):
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def attempt(table, words, mishap):
    return finish(start(table, words, mishap))


def kill_at(moment, table):
    """Kills the process just before its nth change to the database or the game's folder."""
    left = [moment]

    def tick(*_):
        left[0] -= 1
        if left[0] < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    def on_statement(connection, cursor, statement, *_):
        if statement.split()[0] in ("INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "DROP"):
            tick()

    def on_file(name, arguments):
        if name in ("os.rename", "os.remove", "os.mkdir") and str(table.root) in str(arguments[0]):
            tick()

    def arm():
        event.listen(Engine, "before_cursor_execute", on_statement)
        sys.addaudithook(on_file)
        event.listen(Engine, "commit", lambda db: db.connection.total_changes and tick())

    return arm


def cap_files(size, fatal):
    """No file may be written past this size: the write fails, or else the process dies in it."""

    def arm():
        sys.dont_write_bytecode = True  # it would be cut short, for every later test to load
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return arm


def deaths(table, words, stride=1):
    """Copies of the table, on which the command was killed at each moment in turn."""
    for moment in range(0, 10_000, stride):
        victim = table.copy(table.root / f"killed-{moment}")
        status = attempt(victim, words, kill_at(moment, victim))
        if status == 0:
            return
        assert status == KILLED
        yield victim
