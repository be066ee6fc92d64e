import subprocess
import sys

from click.testing import CliRunner

from legends.cli import legends
from legends.common.limits import MAIL_BYTES
from tests.mail.mails import PASSWORD, SAMPLES
from tests.mail.office import FRIDAYS, orders_mail, server
from tests.mail.servers import free_port


def give(*words, stdin=None):
    return CliRunner().invoke(legends, list(map(str, words)), stdin, catch_exceptions=False)


def test_a_game_with_no_settings_is_played_through_a_pipe_and_a_folder(tmp_path):
    game, out = tmp_path / "g", tmp_path / "out"
    give("new", game, "--world", SAMPLES / "world.xml")
    password = give("player", "password", game, 1).stdout.strip()
    raw = (SAMPLES / "flowed.eml").read_bytes().replace(PASSWORD.encode(), password.encode())
    from_line = b"From saltmarch@example.org Thu Dec 24 18:00:00 2026\n"
    command = [sys.executable, "-m", "legends", "mail", "take", game]
    subprocess.run(command, input=from_line + raw, check=True)
    assert give("mail", "send", game, "--to-dir", out).stdout == "Sent 2 mails.\n"
    assert "Rød Garde" in next(out.glob("*receipt*.eml")).read_text("utf-8")
    assert give("run", game).exit_code == 0
    assert "1 mail waiting" in give("status", game).stdout
    assert "Rød Garde" in give("export", game).stdout


def test_a_mail_over_the_limit_or_empty_is_refused_and_nothing_changes(office):
    before = (office.folder / "game.sqlite").read_bytes()
    for stdin, said in (orders_mail(1, "WAIT") + b"\n" * MAIL_BYTES, "25 MB"), (b"", "empty"):
        result = give("mail", "take", office.folder, stdin=stdin)
        assert (result.exit_code, said in result.stderr) == (2, True)
    assert (office.folder / "game.sqlite").read_bytes() == before


def test_a_server_that_is_unset_is_exit_2_and_one_that_is_down_is_exit_3(fresh, authority):
    commands = ["mail", "fetch"], ["mail", "send"], ["tick"]
    for words in commands[:2]:
        result = give(*words, fresh.folder)
        assert (result.exit_code, "game.toml" in result.stderr) == (2, True)
    result = give("tick", fresh.folder)
    assert (result.exit_code, "Nothing can fall due" in result.stdout) == (0, True)
    down = server(free_port(), authority)
    fresh.configure(FRIDAYS, imap=down, smtp=down)
    for words in commands:
        result = give(*words, fresh.folder)
        assert (result.exit_code, "Could not" in result.stderr) == (3, True)
