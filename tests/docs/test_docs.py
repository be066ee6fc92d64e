"""Holds the docs to the code."""

import re
from pathlib import Path

import pytest

import legends
from legends.cli import COMMANDS
from legends.formats.rules_file import read_rules
from legends.formats.world.reader import read_world
from legends.language.reasons import Reason
from tests.docs import write_rulebook
from tests.engine.play import RULES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def example(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_rulebook_is_what_its_source_gives():
    fresh = page("rulebook") == write_rulebook.page()
    assert fresh, f"docs/rulebook.md is stale. Run: {write_rulebook.COMMAND}"


def test_every_reason_code_is_in_the_rulebook():
    assert [code for code in Reason if f"`{code}`" not in page("rulebook")] == []


def test_every_command_is_in_the_gms_guide():
    assert [name for name in COMMANDS if f"legends {name}" not in page("gm-guide")] == []


def test_the_order_on_the_architecture_page_is_the_real_one():
    source = (ROOT / "legends/engine/orders/characters/post.py").read_text("utf-8")
    assert example("architecture", "python") in source


def test_the_channel_on_the_architecture_page_lacks_no_method():
    names = {}
    exec(re.findall("```python\n(.*?)```", page("architecture"), re.DOTALL)[1], names)
    assert names["Chat"](game=None).name == "chat"


def test_the_api_example_prints_what_it_says(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    code = example("api", "python")
    exec(code)
    assert capsys.readouterr().out == code.rpartition("# ")[2]
    assert sorted(re.findall(r"^\| `(\w+)", page("api"), re.MULTILINE)) == sorted(legends.__all__)


def test_the_format_examples_can_be_read():
    assert (
        read_world(example("formats", "xml").encode(), "example", RULES).forces[1001].heads == 241
    )
    assert read_rules(example("formats", "toml")).items["mule"].carry == 300


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")
    ):
        found = path.parent / target if target else path
        assert found.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", found.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_index_lists_every_page():
    unlisted = [
        path.name for path in ROOT.glob("docs/*.md") if f"({path.name})" not in page("README")
    ]
    assert unlisted == ["README.md"]


def test_the_readme_is_one_screen_with_its_two_commands():
    readme = (ROOT / "README.md").read_text("utf-8")
    install, test = re.findall(r"^python3 .*", readme, re.MULTILINE)
    assert "legends demo" in install and "pytest" in test
    assert readme.index(install) < readme.index("legends tutorial") < readme.index(test)
    assert len(readme.splitlines()) <= 35 and len(readme) <= 2_500


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_source_path_and_module_exists(path):
    """A path is given from the top of the repository or from `legends/`, and NNNN is any name."""
    text = path.read_text("utf-8")
    tops = ROOT, ROOT / "legends"
    folders = "|".join(each.name for top in tops for each in top.glob("[a-z]*") if each.is_dir())
    named = re.findall(
        rf"(?<=[` ])(?:(?:{folders})/(?:[\w-]+/)*(?=[` ])|[\w/-]+\.(?:py|js)\b)", text
    )
    named += re.findall(r"(?<=`)(?:templates|tests|docs)/[\w/.-]*", text)
    named += [name.replace(".", "/") + ".py" for name in re.findall(r"python -m ([\w.]+)", text)]
    patterns = [re.sub(r"NNNN\w*", "*", name).rstrip("./") for name in named]
    assert [each for each in patterns if not any(any(top.glob(each)) for top in tops)] == []
