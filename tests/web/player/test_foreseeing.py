"""What is remembered of a forecast is what running the lines again would give."""

from legends.engine.forecast import at_moment, forecast
from legends.service.drafts.forecast import foresee, state_at
from legends.service.drafts.typed import read_for

TEXT = "T6 2001 1001 food 1\nL1 11 legion\nMOVE 1001 normal N\nWAIT\nNAME 1001 Late\n"


def afresh(result, text, moment):
    return at_moment(result.world, read_for(text, result.world).lines, result.rules, moment)


def test_the_outset_is_kept_and_is_untouched_by_the_rest_of_the_forecast(game):
    result = game.result(1, 0)
    lines = read_for(TEXT, result.world).lines
    assert foresee(result, TEXT, lines) == forecast(result.world, lines, result.rules)
    kept = state_at(result, TEXT, "before")
    assert kept is state_at(result, TEXT, "before")
    assert kept == afresh(result, TEXT, "before") != afresh(result, TEXT, "after")
    assert list(kept.aliases.values()) == ["NEW1"]


def test_it_serves_no_other_text_moment_player_or_turn(game):
    result = game.result(1, 0)
    foresee(result, TEXT, read_for(TEXT, result.world).lines)
    for asked in (
        (result, "WAIT", "before"),
        (result, TEXT, "after"),
        (game.result(2, 0), TEXT, "before"),
        (game.result(1, 1), TEXT, "before"),
    ):
        assert state_at(*asked) == afresh(*asked)
