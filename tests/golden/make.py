"""Makes a release's golden games, with that release's own program:

    python -m tests.golden.make PROGRAM RELEASE

Each game is two files in `tests/golden/RELEASE/`. NAME.zip is the release's own backup.
NAME.tar.xz holds what the release gave: `turn-*/` has the export and results of every stored turn
and of the next one, `orders/` the order files for that next turn, `present.xml` and `rules.toml`
the world and rules as backed up, and `passwords.json` the players' passwords.

The games are the sample under the standard rules, a generated campaign, and the scenario.
"""

import argparse
import io
import json
import shutil
import tarfile
import tempfile
from email.message import EmailMessage
from pathlib import Path

from lxml import etree

from benchmarks.release import Release

# They are refused, so that reasons are pinned too.
MISTAKES = "FROB 1\nMOVE 999999 1 E\nT6 1 2 food plenty\n"

# Two of the campaign's players: one lives on standing orders, and the other is the autoplayer.
STANDING, AUTOMATED = 3, 4


def letter(player, text, subject="Orders"):
    mail = EmailMessage()
    mail["From"], mail["To"] = f"player{player}@example.org", "game@example.org"
    mail["Subject"], mail["Message-ID"] = subject, f"<{subject}-{player}@example.org>"
    mail.set_content(text)
    return mail.as_bytes()


def signed(text, player, password):
    assert f"PLAYER {player}\n" in text
    return text.replace(f"PLAYER {player}\n", f"PLAYER {player} {password}\n", 1)


def autoplay(legends, game, turns):
    legends("autoplay", game, "--turns", turns, "--style", "mixed")


def submit(legends, text):
    (legends.folder / "handed-in.txt").write_text(text, "utf-8")
    legends("submit", "game", "handed-in.txt")


def talk(legends, subject):
    """A message and an article, which the next reports print."""
    message = f"MESSAGE 2\nA word about {subject}, from Ægir.\nEND MESSAGE\n"
    submit(legends, f"PLAYER 1\n{message}PRESS On {subject}\nMuch is said of it.\nEND PRESS\n")


def coming_orders(legends):
    """What autoplay would order next, by player. It is asked on a copy of the game."""
    copy = legends.folder / "copy"
    shutil.copytree(legends.folder / "game", copy, ignore=shutil.ignore_patterns("autoplay"))
    autoplay(legends, "copy", 1)
    orders = {
        int(file.stem.removeprefix("player-")): MISTAKES.join(_parted(file.read_text("utf-8")))
        for file in sorted(copy.glob("autoplay/*/player-*.txt"))
    }
    shutil.rmtree(copy)
    return orders


def _parted(text):
    head, end, tail = text.rpartition("\nEND")
    return (f"{head}\n", f"END{tail}") if end else (text, "")


def edit_world(legends):
    world = etree.fromstring(legends("export", "game"))
    world.find("force[@owner='1']").set("name", "Ægir's Own")
    food = world.find("force/item[@kind='food']")
    food.set("count", str(int(food.get("count")) + 7))
    hand_back(legends, world)


def hand_back(legends, world):
    (legends.folder / "edited.xml").write_bytes(etree.tostring(world))
    legends("edit", "game", "--world", "edited.xml")


def pick_a_fight(legends, orders):
    """Sets two new legions at each other, since the autoplayer may start no battle in time."""
    world = etree.fromstring(legends("export", "game"))
    town, first = world.find("force[@kind='location']"), int(world.get("next-id"))
    for number, owner in (first, 2), (first + 1, 0):
        force = f"""<force id="{number}" kind="legion" owner="{owner}" x="{town.get("x")}"
            y="{town.get("y")}"><slot number="1"><soldiers race="orc" count="9"/></slot></force>"""
        town.addnext(etree.fromstring(force))
    world.set("next-id", str(first + 2))
    hand_back(legends, world)
    orders[2] = f"ATTACK {first} {first + 1}\n".join(_parted(orders[2]))


def live(legends):
    """Gives a game a history of mail, talk, edits and an undone turn. Gives the passwords."""
    settings = legends.folder / "game/game.toml"
    text = settings.read_text("utf-8").replace("[mail]\n", '[mail]\naddress = "game@example.org"\n')
    settings.write_text(text, "utf-8")
    for player in 1, 2:
        legends("player", "set", "game", player, "--email", f"player{player}@example.org")
    legends("mail", "send", "game", "--to-dir", "sent")
    passwords = {n: legends("player", "password", "game", n).decode().strip() for n in (1, 2)}
    orders = coming_orders(legends)
    for player, password in {1: passwords[1], 2: "not-the-password"}.items():
        mail = letter(player, signed(orders[player], player, password), "Early")
        legends("mail", "take", "game", given=mail)
    talk(legends, "the ford")
    autoplay(legends, "game", 1)
    legends("mail", "send", "game", "--to-dir", "sent")
    legends("undo", "game")
    edit_world(legends)
    legends("run", "game", "--force", "--note", "This turn was run again.")
    (legends.folder / "changed.toml").write_text("[movement]\nflight_points = 31\n", "utf-8")
    legends("edit", "game", "--rules", "changed.toml")
    talk(legends, "the harvest")
    legends("mail", "send", "game", "--to-dir", "sent")
    return passwords


def store(legends, target):
    """Writes the backup, then plays the next turn and writes all that the release gave."""
    passwords, orders = live(legends), coming_orders(legends)
    if target.name == "sample":
        pick_a_fight(legends, orders)
    if target.name == "campaign":
        del orders[STANDING]
        # A later release's autoplayer may play otherwise, so it has no hand in the next turn.
        orders[AUTOMATED] = f"PLAYER {AUTOMATED}\nWAIT\n"
    # Player 1's orders wait inside the backup, with their receipt unsent.
    # Below a line that is no order, the same mistakes as last time would pass for a quotation.
    mail = letter(1, signed(orders.pop(1).replace("FROB 1\n", ""), 1, passwords[1]), "Waiting")
    legends("mail", "take", "game", given=mail)
    legends("backup", "game", "backup.zip")
    files = {f"orders/player-{n}.txt": text.encode() for n, text in orders.items()}
    (legends.folder / "orders").mkdir()
    for name, data in files.items():
        (legends.folder / name).write_bytes(data)
    files["passwords.json"] = json.dumps(passwords).encode()
    files["present.xml"] = legends("export", "game")
    files["rules.toml"] = legends("export", "game", "--rules")
    legends("run", "game", "--orders", "orders")
    legends("verify", "game")
    files |= legends.papers("game")
    shutil.copyfile(legends.folder / "backup.zip", target.with_suffix(".zip"))
    with tarfile.open(target.with_suffix(".tar.xz"), "w:xz") as archive:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))


def sample(legends, _seed):
    # By relative names, since a game keeps the name of each order file.
    source = Path(__file__).resolve().parents[2]
    shutil.copytree(source / "orders", legends.folder / "sample")
    legends("new", "game", "--world", source / "templates/sample-world.xml", "--seed", 1066)
    for turn in sorted((legends.folder / "sample").glob("turn-*")):
        legends("run", "game", "--force", "--orders", f"sample/{turn.name}")


def campaign(legends, seed):
    legends("new", "game", "--players", 4, "--factions", 3, "--seed", seed)
    legends("player", "autoplay", "game", f"{AUTOMATED}=trader")
    world = etree.fromstring(legends("export", "game"))
    town = world.find(f"force[@owner='{STANDING}'][@kind='location']").get("id")
    submit(
        legends,
        f"PLAYER {STANDING}\nTREATY {AUTOMATED} pact\n@BUILD {town} spear 1\n"
        f"PLAYER {AUTOMATED}\nTREATY {STANDING} pact\n",
    )
    autoplay(legends, "game", 6)


def scenario(legends, seed):
    legends("new", "game", "--scenario", "drowned-bell", "--players", 4, "--seed", seed)
    autoplay(legends, "game", 6)  # so that the next turn is the eighth, when the Mere drains


def main():
    parser = argparse.ArgumentParser(description="Make a release's golden games.")
    parser.add_argument("program", type=Path, help="that release's `legends` program")
    parser.add_argument("release", help="its number, such as 1.1.0")
    parser.add_argument("--seed", default=7, help="try another if a next turn holds no battle")
    asked = parser.parse_args()
    folder = Path(__file__).parent / asked.release
    if any(folder.glob("*")):
        parser.error(f"{folder} is there already, and a golden game is never made again.")
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "made")
        made.mkdir()
        for found in sample, campaign, scenario:
            legends = Release(asked.program, Path(scratch, found.__name__))
            legends.folder.mkdir()
            found(legends, asked.seed)
            store(legends, made / found.__name__)
        shutil.copytree(made, folder, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
