import re
import shutil

import pypdfium2
import pytest
from click.testing import CliRunner
from jinja2 import UndefinedError
from markdown_it import MarkdownIt

from legends.cli import legends
from legends.common.bundled import bundled
from legends.engine.orders import ORDERS
from legends.engine.record import Header
from legends.formats.rules_file import load_rules, read_rules, standard_rules
from legends.pdf.handouts import rulebook_pdf
from legends.present.rulebook import rulebook
from tests.battle.arena import board, hero
from tests.reports.paper import AVALON, bookmarks, play, start, stray_letters, text


def test_the_rulebook_holds_every_order_and_everything_in_the_rule_set():
    rules = load_rules(bundled("templates/campaign.toml"))
    pdf = rulebook_pdf("Avalon", rules, Header())
    whole = text(pdf)
    assert [order.word for order in ORDERS if order.example not in whole] == []
    for table in (rules.races, rules.items, rules.spells):
        assert [name for name, each in table.items() if f"{name} {each.number}" not in whole] == []
    assert [name for name in (*rules.terrain, *rules.battle.specials) if name not in whole] == []
    assert stray_letters(pdf) == ""
    chapters = [(title, page) for level, title, page in bookmarks(pdf) if page and not level]
    assert [title for title, page in chapters if f"{title} p. {page + 1}" not in whole] == []


def test_the_command_prints_the_games_own_figures(tmp_path):
    (tmp_path / "world.xml").write_text(AVALON)
    (tmp_path / "rules.toml").write_text(
        "[movement]\ndiagonal = 8\n[terrain.forest]\ncost = 1.7\n[battle]\nrounds = 9\n"
        '[items.camel]\nnumber = 777\nkind = "mount"\nweight = 800\ncarry = 450\nspeed = 23\n'
    )
    game, world, rules = (str(tmp_path / name) for name in ("game", "world.xml", "rules.toml"))
    for words in (["new", game, "--world", world, "--rules", rules], ["rulebook", game]):
        ran = CliRunner().invoke(legends, words)
        assert ran.exit_code == 0, ran.output
    assert "rulebook.pdf" in ran.output
    whole = text(tmp_path / "game" / "rulebook.pdf")
    assert "forest is 1.7, so 8.5 or 13.6" in whole
    assert "after 9 rounds" in whole
    assert "camel 777 mount 800 450 23" in whole


def test_the_prose_says_what_the_engine_does():
    whole = text(rulebook_pdf("Avalon", standard_rules(), Header()))
    for words in (
        "If you send nothing, your journeys go on, and any standing orders run.",
        "Takes the caster and all it has",
        "unseen that turn, except by its allies, its guests and a ranger or thief",
        "worn armour, not below 0",
    ):
        assert words in whole


def test_the_example_file_waits_where_it_says_that_it_does():
    world = AVALON.replace('id="1001"', 'id="9"').replace('id="2001"', 'id="1001"')
    world = world.replace('id="9"', 'id="2001"').replace(
        '"location" owner="2"', '"legion" owner="1"'
    )
    example = re.search("```\nGAME.*?\n(.*?)```", rulebook(standard_rules()), re.DOTALL)[1]
    outcomes = play(start(world), example).events.outcomes[1]
    (waits,) = [each for each in outcomes if "this waits" in each.text]
    assert (waits.when, waits.status) == ("after", "done")


def test_every_word_of_the_markdown_is_on_the_paper_and_every_heading_is_a_bookmark():
    markdown = rulebook(standard_rules())
    pdf = rulebook_pdf("Avalon", standard_rules(), Header())
    words = re.findall(r"\w+", re.sub(r"\]\(#.*?\)", "", markdown))
    assert set(words) - set(re.findall(r"\w+", text(pdf))) == set()
    marks = [(mark.level, mark.get_title()) for mark in pypdfium2.PdfDocument(pdf).get_toc()]
    assert marks == [(len(a), b) for a, b in re.findall(r"^##(#?) (.*)", markdown, re.MULTILINE)]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("peace_turns = 7", "up to and including turn 7"),
        ("growth = 4", "grows by 4%"),
        ("victory_share = 55", "holding 55% of all towns"),
        ("last_turn = 33", "end of turn 33"),
        ("yields.hills = { iron = 9 }", "rate × people ÷ 100"),
    ],
)
def test_a_passage_is_there_only_if_its_rule_is_on(key, words):
    assert words in rulebook(read_rules(f"[campaign]\n{key}"))
    assert not re.search(re.sub(r"\d+", r"\\d+", words), rulebook(standard_rules()))


def test_chapters_are_found_by_name_and_a_misspelt_figure_is_an_error(tmp_path, monkeypatch):
    folder = shutil.copytree(bundled("templates/rulebook"), tmp_path / "rulebook")
    monkeypatch.setattr("legends.present.rulebook.bundled", lambda name: folder)
    before = rulebook(standard_rules())
    (folder / "00-first.md").write_text("{% if rules.campaign.growth %}\n## First\n{% endif %}\n")
    assert rulebook(standard_rules()) == before
    assert rulebook(read_rules("[campaign]\ngrowth = 1")).startswith("## First\n\n## First lessons")
    (folder / "00-first.md").write_text("{{ rules.campaign.grwoth }}")
    with pytest.raises(UndefinedError, match="grwoth"):
        rulebook(standard_rules())


@pytest.mark.parametrize("letter", "`|\\*<")
def test_a_gms_names_stay_text(letter):
    name = "<b>*a*|[b](c)`d`&lt;{{7}}\\"
    rules = read_rules(
        f"[terrain.'{name}']\nletter = '{letter}'\ncost = 3\n[sight.sizes]\n'{name}' = 5000\n"
        f"[battle.weather.'{name}']\nchance = 1\n"
    )
    html = MarkdownIt().enable("table").render(rulebook(rules))
    assert html.count("&lt;b&gt;*a*|[b](c)`d`&amp;lt;{{7}}\\") == 3
    assert f"{name} {letter} 3.0 15.0 21.0" in text(rulebook_pdf("Avalon", rules, Header()))


def test_every_race_and_mount_has_the_move_type_that_it_fights_with():
    rules = standard_rules()
    movers = {race: hero(race) for race in rules.races}
    movers |= {name: hero(mount=name) for name, i in rules.items.items() if i.kind == "mount"}
    markdown = rulebook(rules)
    for name, who in movers.items():
        fighter = board(".", (1, who, 1, 1))[1]
        assert f"| {name} | {fighter.move} | {fighter.record.mov} |" in markdown


@pytest.mark.parametrize(
    ("kind", "row"),
    [
        ("ship", "| ship | 1 | 30 | 40 | 50 |"),
        ("mount", "| flying mount | 1 | 20 |  | 50 |"),
        ("wagon", "| wagon | 1 | 20 |  |  |"),
        ("goods", "| goods | 1 |  |  |  |"),
    ],
)
def test_the_table_of_items_gives_only_the_figures_that_count(kind, row):
    keys = "weight = 1, carry = 20, cargo = 30, berths = 40, speed = 50, flies = true"
    rules = read_rules(f'items.ark = {{ number = 990, kind = "{kind}", {keys} }}')
    assert f"\n| ark | 990 {row}" in rulebook(rules)
