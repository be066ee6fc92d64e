"""A rules file that knows only release 1.0.0 means the same over the campaign's rules."""

import pytest
from msgspec.structs import replace

from legends.common.bundled import bundled
from legends.common.faults import InputError
from legends.engine.turn import opening, resolve
from legends.present.rulebook import rulebook
from legends.service.admin.new_world import drawn_world, generated_world, load_warning
from tests.cli.table import Table


@pytest.fixture
def generated(tmp_path):
    def made(text):
        (tmp_path / "rules.toml").write_text(text)
        return generated_world(tmp_path, 2, None, tmp_path / "rules.toml", 1)

    return made


def winners(world, rules, turn=0, renown=0):
    world, _ = opening(replace(world, turn=turn), rules)
    world.players[1] = replace(world.players[1], renown=renown)
    return resolve(world, {}, rules)[0].winners


@pytest.mark.parametrize("ending", ["last_turn = 100", "last_turn = 0\nvictory_share = 0"])
def test_no_goal_cuts_short_a_game_whose_ending_the_gm_has_set(generated, ending):
    world, rules = generated(f"[campaign]\n{ending}\n")
    assert not winners(world, rules, 70, renown=5000)
    assert "**goal**" not in rulebook(rules)
    assert winners(*generated(f"[campaign]\n{ending}\n[victory]\n"), 70, renown=5000)


def test_the_gms_share_of_towns_wins_in_any_turn(generated):
    assert winners(*generated("[campaign]\nvictory_share = 1\n"))


def test_the_gms_items_keep_their_numbers(generated):
    item = '[items.{}]\nnumber = {}\nkind = "goods"\nweight = 1\n'.format
    _, rules = generated(item("gems", 5) + item("wine", 6) + item("tent", 161))
    assert [rules.items[name].number for name in ("gems", "wine", "tent")] == [5, 6, 161]
    assert {"salt", "wool", "bottomless-bag"} < rules.items.keys()
    with pytest.raises(InputError, match=r"line 2: items\.gems\.number: .* has that number"):
        generated(item("gems", rules.items["iron"].number))


@pytest.mark.parametrize("text", ["items = 3", "campaign = []", "[items.x]\nnumber = [5]", "[a"])
def test_a_faulty_file_is_refused_with_its_line(generated, text):
    with pytest.raises(InputError, match="line"):
        generated(text)


def test_the_gm_is_told_of_a_force_that_the_campaigns_heavy_food_holds_fast(tmp_path):
    world, rules = bundled("templates/sample-world.xml"), bundled("templates/campaign.toml")
    said = Table(tmp_path)("new", "--world", world, "--rules", rules)
    assert "so Anvil Company (1005) cannot move" in said
    assert load_warning(*drawn_world(world, None, None)) is None
