import gc
import os
import re
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
from lxml import etree
from msgspec import msgpack

from legends.common.faults import LegendsError
from legends.engine.view import Views
from legends.pdf.names import turn_files
from legends.pdf.payload import pack
from legends.pdf.pool import processes_for
from legends.pdf.worker import Worker
from legends.pdf.write import write_print_file, write_reports
from tests.reports.paper import bookmarks, legion, pages, papers, plains, play, start


@pytest.fixture(scope="module")
def record():
    record = start()
    record.world.forces[3001].place = (5, 3)
    record.world.forces[1001].name = "Дружина"
    return play(record, "PLAYER 1\nMOVE 1001 1 SE E\nPLAYER 3\nATTACK 3001\n")


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_any_number_of_workers_writes_the_same_bytes(record, tmp_path):
    steps = []
    for workers in (1, 2):
        write_reports(record, tmp_path / str(workers), None, workers, lambda: steps.append(1))
    assert sorted(contents(tmp_path / "1")) == sorted(
        [*turn_files(record.world.players), "newspaper.pdf"]
    )
    assert contents(tmp_path / "1") == contents(tmp_path / "2")
    assert len(steps) == 2 * (3 + 1)


def test_a_worker_draws_even_if_its_pipe_cannot_be_enlarged(record, tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(pytest.importorskip("fcntl"), "fcntl", refuse)
    with closing(Worker()) as worker:
        payload = pack([Views(record).result(2)])
        (files,) = worker.draw(payload, msgpack.encode(record.rules), tmp_path)
    assert sorted(files) == sorted(contents(tmp_path)) != []


@pytest.mark.parametrize("workers", [1, 2])
def test_each_file_is_synced_whole_before_it_is_seen(record, tmp_path, workers, monkeypatch):
    def identity(stat):
        return stat.st_ino, stat.st_size

    def note_if_hidden(handle, fsync=os.fsync):
        fsync(handle)
        seen = {identity(file.stat()) for file in tmp_path.glob("[!.]*")}
        synced.update({identity(os.fstat(handle))} - seen)

    synced = set()
    monkeypatch.setattr(os, "fsync", note_if_hidden)
    names = write_reports(record, tmp_path, workers=workers)
    assert len(names) == 3 * 3 + 2
    assert [name for name in names if identity((tmp_path / name).stat()) not in synced] == []


@pytest.mark.parametrize(
    ("cores", "players", "processes"), [(1, 999, 1), (2, 999, 2), (64, 999, 8), (64, 150, 3)]
)
def test_there_is_a_process_a_core_if_there_is_work(record, monkeypatch, cores, players, processes):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(cores), raising=False)
    assert processes_for(record.world, range(players)) == processes


def test_one_players_files_can_be_written_alone(record, tmp_path):
    write_reports(record, tmp_path, [2])
    assert sorted(contents(tmp_path)) == ["player-2-orders.txt", "player-2.pdf", "player-2.xml"]
    with pytest.raises(LegendsError, match="no player 9"):
        write_reports(record, tmp_path, [9])


@pytest.mark.parametrize("workers", [1, 2])
def test_a_file_that_cannot_be_written_is_an_error_and_leaves_no_part(record, tmp_path, workers):
    (tmp_path / "player-2.xml").mkdir()
    with pytest.raises(OSError, match=r"player-2\.xml"):
        write_reports(record, tmp_path, workers=workers)
    assert not list(tmp_path.glob(".*"))


def test_workers_do_not_outlive_a_killed_run(tmp_path):
    script = (
        "import pathlib, sys, time\n"
        "from legends.pdf.write import write_reports\n"
        "from tests.reports.paper import start\n"
        "def stall(): print(flush=True); time.sleep(60)\n"
        "write_reports(start(), pathlib.Path(sys.argv[1]), [1, 2, 3], 2, stall)\n"
    )
    command = [sys.executable, "-c", f"import sys; sys.path[:0] = {sys.path!r}\n{script}", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as run:
        run.stdout.readline()
        workers = psutil.Process(run.pid).children()
        run.kill()
        said, _ = run.communicate(timeout=50)  # it ends once no worker holds the pipe
    assert workers
    assert not said.strip()


def test_the_print_file_starts_each_player_on_a_fresh_sheet_even_two_sided(tmp_path):
    record = start(plains(3, 3, '<player id="2"/><player id="3"/>', legion(1, 2, 2, owner=2)))
    write_print_file(record, tmp_path / "all.pdf", map(Views(record).result, (1, 2, 3)))
    gathered = pages(tmp_path / "all.pdf")
    starts = [page for level, _, page in bookmarks(tmp_path / "all.pdf") if level == 0]
    reports = [pages(papers(record, player).pdf) for player in (1, 2, 3)]
    assert any(len(report) % 2 for report in reports[:2])
    assert [page % 2 for page in starts] == [0, 0, 0]
    for first, report in zip(starts, reports, strict=True):
        assert gathered[first : first + len(report)] == report


def test_a_long_list_of_cards_has_a_bookmark_for_each_column():
    def cards(count):
        legions = [legion(100 + number, 1, 1) for number in range(count)]
        marks = bookmarks(papers(start(plains(3, 3, *legions))).pdf)
        return [title for level, title, _ in marks if level and "Legion" in title]

    assert len(cards(12)) == 12
    spans = [[*map(int, re.findall(r"Legion (\d+)", title))] for title in cards(14)]
    assert len(spans) == 2
    assert [n for span in spans for n in range(span[0], span[-1] + 1)] == [*range(100, 114)]


def test_a_report_leaves_nothing_for_the_collector_which_rests_during_a_turn(record):
    papers(record)
    gc.collect()
    gc.disable()
    try:
        papers(record)
        assert gc.collect() < 100  # other threads may leave a few; a report has thousands
    finally:
        gc.enable()


def test_a_name_stays_whole_in_the_xml_that_several_results_share():
    record, name = start(), "<?part 0?> -- ]]> & ?>"
    record.world.forces[3001].place = record.world.forces[1001].place
    record.world.forces[3001].name = record.world.forces[1001].name = name
    for player in 1, 3, 1:
        forces = etree.fromstring(papers(record, player).xml).findall("world/force")
        assert [each.get("id") for each in forces if each.get("name") == name] == ["1001", "3001"]
