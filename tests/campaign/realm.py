"""Small drawn worlds under the campaign's rules, played a turn at a time."""

from collections import Counter

from msgspec.structs import replace

from legends.common.bundled import bundled
from legends.engine.forecast import forecast
from legends.formats.rules_file import load_rules
from legends.present.text.forecast_text import forecast_text
from tests.engine.play import orders_in, play, start, take_view

CAMPAIGN = load_rules(bundled("templates/campaign.toml"))
# Without yields or growth, every figure in a test follows from what it draws.
STILL = replace(
    CAMPAIGN,
    campaign=replace(CAMPAIGN.campaign, yields={}, growth=0, peace_turns=0, victory_share=0),
)


def force(number, kind, x, *inside, owner=1, more="", **items):
    stock = "".join(f'<item kind="{kind}" count="{count}"/>' for kind, count in items.items())
    head = f'id="{number}" kind="{kind}" owner="{owner}" x="{x}" y="1" {more}'
    return f"<force {head}>{''.join(inside)}{stock}</force>"


def town(number, x, *inside, people=1000, **rest):
    return force(
        number, "location", x, f'<population race="human" count="{people}"/>', *inside, **rest
    )


def troops(count, slot=1, kit='weapon="spear"'):
    return f'<slot number="{slot}"><soldiers race="human" count="{count}" {kit}/></slot>'


class Realm:
    def __init__(self, *forces, row="dddddddddd", rules=STILL, players=2):
        players = "".join(f'<player id="{n + 1}"/>' for n in range(players))
        xml = f'<world seed="1"><map><row>{row}</row></map>{players}{"".join(forces)}</world>'
        self.rules, self.world = rules, start(xml, rules)

    def __getitem__(self, number):
        return self.world.forces[number]

    def turn(self, *lines, rival=()):
        """Plays a turn, checks that its ledger balances, and gives player 1's outcomes."""
        texts = ("\n".join([f"PLAYER {n}", *each]) for n, each in ((1, lines), (2, rival)))
        self.record = play(self.world, *texts, rules=self.rules)
        self.world, events = self.record.world, self.record.events
        books = events.ledger
        gone = Counter(books.used) + Counter(books.lost) + Counter(books.after)
        assert Counter(books.before) + Counter(books.made) == gone
        self.told = {notice.kind: notice.message for notice in events.notices.get(1, [])}
        return events.outcomes.get(1, [])

    def forecast(self, *lines):
        orders = orders_in("\n".join(["PLAYER 1", *lines]))[1]
        return forecast_text(forecast(take_view(self.world, self.rules, 1), orders, self.rules))
