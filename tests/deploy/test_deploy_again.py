"""What a service needs beyond its folder, and installing it a second time."""

from tests.deploy.test_deploy import deploy


def test_the_unit_may_renew_a_token_that_is_kept_outside_the_folder(table):
    token = table.root / "secrets" / "token.json"
    (table.game / "game.toml").write_text(
        '[mail]\naddress = "games@example.org"\nprovider = "gmail"\n'
        f"[mail.oauth]\nclient_id = 'id'\ntoken_file = '{token}'\n"
    )
    deploy(table.game, table.root / "out", "--system", "linux")
    (unit,) = (table.root / "out").glob("*.service")
    assert f'ReadWritePaths="-{token.parent}"' in unit.read_text()


def test_a_launchd_job_that_is_loaded_already_is_unloaded_first(table):
    said = deploy(table.game, table.root / "out", "--system", "macos")
    assert said.index("launchctl bootout") < said.index("launchctl bootstrap")
