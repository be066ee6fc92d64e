"""`legends battle`, its files, and the pages that a battle is drawn on."""

import re

import pytest
from click.testing import CliRunner
from pypdfium2 import PdfDocument

from legends.battle.log.deeds import Roll, Strike
from legends.cli import legends
from legends.common.bundled import bundled
from legends.pdf.kit.sheet import Sheet
from legends.pdf.report import draw_section
from legends.present.battle.section import battle_section
from tests.battle.arena import WIZARD, battles, company, hero

EXAMPLES = sorted(path.stem for path in bundled("templates/battles").glob("*.toml"))
UNEVEN = """\
name = "Ambush at <Öde> & Лес"
[[side]]
name = "Many"
soldiers = [{ race = "Human", count = 300, weapon = 10 }]
[[side]]
name = "Few"
[[side.character]]
race = "elf"
stance = "charge"
retreat = 100
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def battle(*words, status=0):
    done = CliRunner().invoke(legends, ["battle", *words], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def text_of(pdf):
    return " ".join(" ".join(p.get_textpage().get_text_range().split()) for p in PdfDocument(pdf))


def drawn(fought, **options):
    sheet = Sheet(["Test"])
    draw_section(sheet, battle_section(fought, **options))
    return text_of(sheet.finish())


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_a_real_contest_and_is_named_in_the_help(name):
    shares = re.findall(r"won (\d+\.\d)%", battle(name, "--runs", "30"))
    assert len(shares) == 2 and all(0 < float(share) < 100 for share in shares)
    assert "The turning point" in text_of(f"{name}.pdf")
    assert name in battle("--help")


def test_it_prints_the_odds_and_mean_losses_and_draws_one_battle(tmp_path):
    (tmp_path / "uneven.toml").write_text(UNEVEN, "utf-16")
    said = battle("uneven.toml", "--runs", "20")
    assert "Many: won 100.0% (20 of 20; likely 84% to 100%), with mean losses of 0.0 of 300" in said
    assert "Few: won 0.0% (0 of 20; likely 0% to 16%), with mean losses of 1.0 of 1" in said
    assert "Ambush at <Öde> & Лес" in text_of("uneven.pdf")


def test_the_same_seed_gives_the_same_bytes_and_a_games_rules_are_used(tmp_path):
    def paper(*options):
        battle("ford", "--runs", "2", "--pdf", "out.pdf", *options)
        return (tmp_path / "out.pdf").read_bytes()

    (tmp_path / "short.toml").write_text("battle.rounds = 2")
    assert paper() == paper() != paper("--seed", "2")
    assert "after 2 rounds" in text_of(paper("--rules", "short.toml"))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('"elf"', '"elff"', 8, "Did you mean elf?"),
        ("weapon = 10", 'weapon = "mail"', 4, '"mail" is no weapon'),
        ("count = 300", "count = 0", 4, "from 1 to"),
        ("count = 300", 'count = 3, ship = "galley"', 4, "only at sea"),
        ('"charge"', '"chrage"', 9, "Did you mean charge?"),
        ('stance = "charge"', "", 7, "go with a stance"),
        ("retreat = 100", 'spells = ["firebolt"]', 10, "magic = 10"),
        ("retreat = 100", 'specials = ["smite"]', 10, "blessed sword"),
        ("retreat = 100", "[[side]]", 2, "two [[side]] tables, not 3"),
        ("retreat = 100", '[field]\nrows = ["....", "....", "...", "...."]', 11, "row 3 has 3"),
        ("retreat = 100", '[field]\nrows = ["....", "..?.", "....", "...."]', 11, 'holds "?"'),
        ("retreat = 100", '[field]\nrows = ["~~~~", "~~~~", "~~.~", "~~~~"]', 11, "no room"),
        ("retreat = 100", "[field]\nwards = [[21, 1]]", 11, "[20, 14]"),
        ("retreat = 100", '[field]\nweather = "hail"', 11, '"hail"'),
    ],
)
def test_a_faulty_file_is_refused_with_its_line_and_cure(tmp_path, old, new, line, words):
    (tmp_path / "bad.toml").write_text(UNEVEN.replace(old, new), "utf-8")
    said = battle("bad.toml", status=2)
    assert said.startswith(f"bad.toml, line {line}: ") and words in said
    assert not (tmp_path / "bad.pdf").exists()


def test_the_pdf_never_replaces_a_file_of_another_kind(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "ends in .pdf" in battle("ford", "--pdf", "notes.txt", status=2)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_the_pages_hold_a_picture_the_losses_and_every_roll_and_sum():
    wizard = hero(spells=["firebolt", "teleport"], **WIZARD)
    (fought,) = battles([company(40), wizard], [company(50, "sand-dog", stance="ambush")], 1)
    paper = drawn(fought)
    for words in "The turning point", "Dead Lost Injured", "fire 12 -":
        assert words in paper
    assert "never under 0" in " ".join(paper.split())
    assert "factor, rounded down, unless it is critical" in " ".join(paper.split())
    dead = fought.fighters[0].killed
    assert f"{dead} human soldiers, with {dead} sword" in paper
    deeds = [*fought.prelude, *(deed for deeds in fought.rounds for deed in deeds)]
    aims = re.findall(r"DV (\d+):((?:(?!DV).)*)", paper, re.DOTALL)
    blow = re.compile(r"\+ (\d+) = (\d+), (?:hit|(?:\d+ )?miss)")
    sums = [(*figures, dv) for dv, blows in aims for figures in blow.findall(blows)]
    assert sums == [(str(d.av_roll), str(d.av), str(d.dv)) for d in deeds if isinstance(d, Strike)]
    rolls = re.findall(r"= (\d+), rolls (\d+)", paper)
    assert rolls == [(str(d.needs), str(d.roll)) for d in deeds if isinstance(d, Roll)]
    assert sums and rolls and "Round 1" not in drawn(fought, log=False)


def test_a_big_battle_is_summed_up_by_round():
    one, two = ([company(250)] * 8 + [hero(weapon="sword") for _ in range(20)] for _ in "12")
    paper = drawn(battles(one, two, 1)[0])
    assert "Round by round" in paper and "The log" not in paper


def test_a_pdf_from_elsewhere_is_replaced_only_when_it_is_named(tmp_path):
    mine = tmp_path / "ford.pdf"
    mine.write_bytes(b"%PDF-1.4 my map of the ford")
    for _ in range(2):
        assert "drawn in ford-2.pdf" in battle("ford", "--runs", "1")
    assert b"my map" in mine.read_bytes()
    battle("ford", "--runs", "1", "--pdf", "ford.pdf")
    assert "The odds" in text_of(mine)
