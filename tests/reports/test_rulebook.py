from click.testing import CliRunner

from legends.cli import legends
from legends.common.bundled import bundled
from legends.engine.orders import ORDERS
from legends.engine.record import Header
from legends.formats.rules_file import load_rules, standard_rules
from legends.pdf.rulebook import rulebook_pdf
from legends.pdf.rulebook.orders import EXAMPLE_FILE
from tests.reports.paper import AVALON, play, start, stray_letters, text


def test_the_rulebook_holds_every_order_and_everything_in_the_rule_set():
    rules = load_rules(bundled("templates/campaign.toml"))
    pdf = rulebook_pdf("Avalon", rules, Header())
    whole = text(pdf)
    assert [order.word for order in ORDERS if order.example not in whole] == []
    for table in (rules.races, rules.items, rules.spells):
        assert [name for name, each in table.items() if f"{name} {each.number}" not in whole] == []
    assert [name for name in (*rules.terrain, *rules.battle.specials) if name not in whole] == []
    assert stray_letters(pdf) == ""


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
    assert "camel 777 800 450 23" in whole


def test_the_prose_says_what_the_engine_does():
    whole = text(rulebook_pdf("Avalon", standard_rules(), Header()))
    for words in (
        "If you send none, only your journeys go on.",
        "Takes the caster and all it has",
        "unseen that turn, except by its allies, its guests and a ranger or thief",
        "worn armour (not below 0)",
    ):
        assert words in whole


def test_the_example_file_waits_where_it_says_that_it_does():
    world = AVALON.replace('id="1001"', 'id="9"').replace('id="2001"', 'id="1001"')
    world = world.replace('id="9"', 'id="2001"').replace(
        '"location" owner="2"', '"legion" owner="1"'
    )
    outcomes = play(start(world), EXAMPLE_FILE).events.outcomes[1]
    (waits,) = [each for each in outcomes if "this waits" in each.text]
    assert (waits.when, waits.status) == ("after", "done")
