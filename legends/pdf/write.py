"""Writes a turn's reports into a folder."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from legends.common.disk import digest, sync, write_whole
from legends.common.faults import LegendsError
from legends.engine.record import Result, TurnRecord
from legends.pdf.kit.sheet import Sheet
from legends.pdf.names import GM_FILE, NEWSPAPER
from legends.pdf.newspaper import newspaper_pdf
from legends.pdf.player_files import Digests
from legends.pdf.pool import Pool, processes_for
from legends.pdf.report import draw_report, report_pdf
from legends.present.briefing import Briefing
from legends.present.gm_report import gm_report, gm_scene
from legends.present.newspaper import newspaper
from legends.present.player_report import player_report


def write_reports(
    record: TurnRecord,
    folder: Path,
    players: Sequence[int] | None = None,
    workers: int | None = None,
    progress: Callable[[], None] = lambda: None,
    begun: Pool | None = None,
) -> Digests:
    """Those players' files, or with None all of the turn's. Each appears whole or not at all.

    It gives each file's digest by its name.
    `workers` is the number of processes: by default, as many as are of use.
    `progress` is called once for each player and once for gm.pdf.
    `begun` is a pool that is drawing those very reports already.
    """
    chosen, digests = _chosen(record, players), {}
    with begun or Pool(workers or processes_for(record.world, set(chosen))) as pool:
        if not begun:
            pool.begin(record, chosen, folder)
        if players is None:
            for name, draw in (GM_FILE, gm_pdf), (NEWSPAPER, paper_pdf):
                write_whole(folder / name, data := draw(record))
                digests[name] = digest(data)
            progress()
        digests |= pool.finish(progress)
    sync(folder)
    return digests


def gm_pdf(record: TurnRecord) -> bytes:
    scene = gm_scene(record)
    return report_pdf(gm_report(record, scene), scene, record.header)


def paper_pdf(record: TurnRecord) -> bytes:
    return newspaper_pdf(newspaper(record), record.header)


def write_print_file(record: TurnRecord, path: Path, results: Iterable[Result]) -> None:
    """Those reports of a turn in one PDF. Each starts on a fresh sheet, even if two-sided."""
    world, header = record.world, record.header
    sheet = Sheet([world.name, f"Turn {world.turn}"], header.paper, header.fallback_font)
    for briefing in map(Briefing, results):
        report = player_report(briefing)
        sheet.begin_report(briefing.player.label, report.footer)
        draw_report(sheet, report, briefing.scene)
    write_whole(path, sheet.finish())


def _chosen(record: TurnRecord, players: Sequence[int] | None) -> list[int]:
    known = record.world.players
    for player in players or ():
        if player not in known:
            raise LegendsError(f"there is no player {player} in turn {record.world.turn}.")
    return list(known if players is None else dict.fromkeys(players))
