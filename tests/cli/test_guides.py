"""The guides are followed word for word."""

import re
import shlex
from pathlib import Path

from tests.cli.table import Table, legends

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_every_command_in_the_gms_guide_works_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table(tmp_path)
    table.orders({1: "WAIT"})
    commands = "".join(blocks("gm-guide.md", "sh")).splitlines()
    for command in commands:
        words, _, file = command.partition(" > ")
        said = legends(*shlex.split(words)[1:])
        if file:
            table.file(file, said)
    assert len(commands) > 15
    legends("player", "roster", "avalon-again", table.file("r", *blocks("gm-guide.md", "csv")))
    assert re.search("8 +Latecomer", legends("status", "avalon-again"))


def test_every_example_query_finds_something_in_the_sample_game(tmp_path):
    table = Table(tmp_path)
    table("demo")
    queries = blocks("database.md", "sql")
    assert len(queries) == 4
    assert all(table.sql(query) for query in queries)
    assert table.sql(queries[1])[-1] == (3, *table.place(1001))
