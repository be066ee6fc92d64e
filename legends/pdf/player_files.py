"""One player's three files."""

from pathlib import Path
from typing import NamedTuple

from legends.common.disk import digest, write_ahead
from legends.engine.record import Result
from legends.pdf.names import player_files

Digests = dict[str, str]  # by each file's name


class Papers(NamedTuple):
    pdf: bytes
    xml: bytes
    form: bytes


def draw_papers(result: Result) -> Papers:
    # Slow to import, and the workers are set going first.
    from legends.formats.result.writer import write_result
    from legends.pdf.report import report_pdf
    from legends.present.briefing import Briefing
    from legends.present.player_report import player_report
    from legends.present.text.order_form import order_form

    briefing = Briefing(result)
    form = order_form(briefing).encode()
    pdf = report_pdf(player_report(briefing), briefing.scene, result.header)
    return Papers(pdf, write_result(result), form)


def write_papers(result: Result, staging: Path) -> Digests:
    """Into a hidden folder, where they wait to be synced, and for their turn to be stored."""
    digests = {}
    for name, data in zip(player_files(result.player), draw_papers(result), strict=True):
        write_ahead(staging / name, data)
        digests[name] = digest(data)
    return digests
