"""Input past a limit is refused by name, by a real process under a cap on memory and time."""

import resource
import subprocess
import sys

import pytest

from tests.cli.table import WORLD

LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
WIDE = f"<world><map><row>{'.' * 1001}</row></map></world>"
TALL = f"<world><map>{'<row>.</row>' * 1001}</map></world>"


def capped(*words):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (15, 15))

    command = [sys.executable, "-m", "legends", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("submit", "", "1 MB for an order file"),
        ("edit", "--rules", "1 MB for a rules file"),
        ("edit", "--world", "256 MB for a world"),
        ("player roster", "", "1 MB for a roster"),
    ],
)
def test_a_vast_file_is_never_read_whole(table, before, after, words):
    with (vast := table.root / "vast").open("wb") as file:
        file.truncate(4 * 2**30)
    status, said = capped(*before.split(), table.game, *after.split(), vast)
    assert (status, words in said) == (2, True), said


def test_too_many_orders_refuse_the_file(table):
    status, said = capped("submit", table.game, table.file("a", "PLAYER 1\n" + "WAIT\n" * 200_000))
    assert (status, "5,000" in said) == (2, True), said


def test_a_line_past_a_limit_is_refused_and_the_turn_goes_on(table):
    lines = ["MOVE 1001 1" + " E" * 150_000, "NAME 5 " + "x" * 300_000]
    lines += ["T6 1001 1002 food " + "9" * 300_000, "MOVE 1001 1 S"]
    assert capped("run", table.game, "--orders", table.orders({1: "\n".join(lines)}))[0] == 0
    refusals = table.sql("SELECT message FROM order_lines WHERE reason = 'syntax'")
    for (message,), limit in zip(refusals, ["200", "60", "999,999,999"], strict=True):
        assert limit in message
    assert table.place(1001) == (1, 2)


@pytest.mark.parametrize(
    ("world", "words"),
    [
        (f'<!DOCTYPE world [<!ENTITY e0 "ha">{LAUGHS}]><world name="&e12;"/>', "DOCTYPE"),
        (WIDE, "1,000"),
        (TALL, "1,000"),
        (WORLD.replace("Grey Band", "x" * 61), "60"),
    ],
    ids=["doctype", "wide", "tall", "name"],
)
def test_a_world_past_a_limit_makes_no_game(table, world, words):
    status, said = capped("new", table.root / "other", "--world", table.file("w.xml", world))
    assert (status, words in said) == (2, True), said
    assert not (table.root / "other").exists()
