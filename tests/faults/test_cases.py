"""Every case of inputs/cases.toml, through the real commands."""

import re
import tomllib
from email import message_from_bytes, policy

import pytest
from lxml import etree

from tests.faults.desk import INPUTS
from tests.mail.test_commands import give

CASES = tomllib.loads((INPUTS / "cases.toml").read_text("utf-8"))


def sent(desk, name):
    folder = desk.folder.with_name(name)
    assert give("mail", "send", desk.folder, "--to-dir", folder).exit_code == 0
    paths = sorted(folder.glob("*.eml"))
    return [message_from_bytes(path.read_bytes(), policy=policy.default) for path in paths]


def hand_in(desk, path):
    """What the player is told, or for a bounce, the GM."""
    if path.suffix != ".eml":
        return give("submit", desk.folder, path).output
    report = sent(desk, "before")[-1]
    raw = path.read_bytes().replace(b"@ID@", report["Message-ID"].encode())
    assert give("mail", "take", desk.folder, stdin=raw).exit_code == 0
    answers = sent(desk, "after")
    if path.name.startswith("bounce"):
        assert answers == []
        return give("status", desk.folder).output
    return "\n".join(each.get_body().get_content() for each in answers)


def test_every_input_has_its_case():
    assert {path.stem for path in INPUTS.glob("[!.]*")} == {*CASES, "cases", "world"}


@pytest.mark.parametrize("name", CASES)
def test_the_case_has_its_right_result(desk, name):
    case, (path,) = CASES[name], INPUTS.glob(f"{name}.*")
    said = hand_in(desk, path).replace(str(path), "")  # a file's name must not pass for a warning
    assert give("run", desk.folder, "--force").exit_code == 0
    if "world" in case:
        world = etree.fromstring(give("export", desk.folder).stdout_bytes)
        is_pointed_out = "or_says" in case and re.search(case["or_says"], said)
        assert world.xpath(f"boolean({case['world']})") or is_pointed_out, case["right"]
    if "result" in case:
        result = etree.parse(desk.folder / "reports/turn-0001/player-1.xml")
        assert result.xpath(f"boolean({case['result']})"), case["right"]
    if "says" in case:
        assert re.search(case["says"], said), case["right"]
