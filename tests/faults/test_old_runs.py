"""Old orders that lack their PLAYER line are not merged with new ones, whatever parts them."""

import pytest

from tests.faults.desk import EAST, FOOD, NEW, OLD, SOUTH, fresh, reply
from tests.mail.mails import HEADING

WROTE = "On 17 December 2026 at 18:00, Ann <ann@example.org> wrote:"
BOTH = f"{SOUTH}\n{FOOD}"


@pytest.mark.parametrize(
    ("kind", "dividers", "below"),
    [
        (fresh, ["Ann aliandika:", f"# {WROTE}", f"> {WROTE}"], [BOTH, FOOD]),
        (reply, [f"# {WROTE}", "# Ann aliandika:", "### Asili ###", f"> {WROTE}"], [BOTH, FOOD]),
        (reply, ["# ujumbe asili"], [BOTH]),
        (reply, ["-----", "_" * 32, "March 3"], [FOOD, SOUTH]),
    ],
    ids=["no sign of a reply", "a comment", "any comment", "part of a set"],
)
def test_nothing_is_stored_and_the_line_is_named(desk, kind, dividers, below):
    desk.post(fresh(OLD))
    for text in (f"{NEW}{divider}\n\n{old}" for divider in dividers for old in below):
        said = desk.post(kind(text))
        assert (desk.orders(), "below line 3" in said) == ([SOUTH, FOOD], True), text


def test_last_turns_orders_are_not_merged_into_a_reply_that_names_this_turn(desk):
    desk.post(fresh(OLD))
    desk.run()
    desk.post(reply(f"TURN 2\n{NEW}-----\n{BOTH}"))
    assert desk.orders() is None


@pytest.mark.parametrize("divider", ["-----", "# The town:"])
def test_a_player_who_groups_orders_may_change_one_group_in_a_reply(desk, divider):
    desk.post(fresh(f"{HEADING}\n{SOUTH}\n{divider}\n{FOOD}"))
    desk.post(reply(f"{NEW}{divider}\n{FOOD}"))
    assert desk.orders() == [EAST, FOOD]


@pytest.mark.parametrize(
    ("kind", "divider", "below"),
    [
        (fresh, "-----", BOTH),
        (fresh, "# As before:", BOTH),
        (reply, "# food for the march", FOOD),
        (reply, "-----", f"{FOOD}\nWAIT"),
    ],
)
def test_what_a_player_would_type_is_stored(desk, kind, divider, below):
    desk.post(fresh(OLD))
    desk.post(kind(f"{NEW}{divider}\n{below}"))
    assert desk.orders() == [EAST, *below.split("\n")]
