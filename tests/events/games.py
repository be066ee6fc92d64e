"""The games that the tests of events share."""

from functools import cache

from sqlalchemy import NullPool, create_engine

from benchmarks import trial
from legends.common.bundled import bundled
from legends.common.files import decode
from legends.formats.rules_file import load_rules
from legends.store import turns
from legends.worldgen.generate import generate_world
from tests.campaign.plain import plain_rules
from tests.engine.play import play, start


@cache
def sample():
    world, records = start(bundled("templates/sample-world.xml").read_text("utf-8")), []
    for folder in sorted(bundled("orders").glob("turn-*")):
        files = sorted(folder.glob("*/*"))
        records.append(play(world, *(decode(path.read_bytes(), path.name) for path in files)))
        world = records[-1].world
    return records


@cache
def campaign():
    rules = plain_rules(load_rules(bundled("templates/campaign.toml")))
    return list(trial.play(generate_world("Trial", 4, 2, 7, rules), rules, 8))


def stored(folder):
    with create_engine(f"sqlite:///{folder}/game.sqlite", poolclass=NullPool).connect() as db:
        return [turns.load_record(db, each.snapshot) for each in turns.standing_turns(db)]
