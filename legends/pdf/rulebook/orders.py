"""The rulebook's first chapters: the game, the order language and transfers."""

from legends.common import limits
from legends.common.prose import several
from legends.engine.orders import ORDERS
from legends.pdf.kit.sheet import Sheet
from legends.pdf.kit.style import bold, quiet, typed
from legends.pdf.kit.table import Column, Row, table
from legends.pdf.rulebook.writing import prose
from legends.world.places import DIRECTIONS
from legends.world.rules.rule_set import Rules

EXAMPLE_FILE = """\
PLAYER 1 secret              # the password is needed by mail only
TURN 3                       # optional; it guards against sending an old file
T6 2001 1001 food 200 iron all
T11 2001 1001 5 6
MOVE 1001 forced E E SE
L1 5 legion "Shore party"    # this waits until 1001 has arrived
T9 1001 NEW1 human 40
END                          # optional; what follows is ignored"""


def the_game(sheet: Sheet, rules: Rules) -> None:
    sheet.heading("The game")
    prose(
        sheet,
        "Each turn you send a file of orders, and get back a report. Movement, weight and the "
        "battle formulas follow the published game Legends where it has a rule. All else is this "
        "engine's own, and is marked (house) where it could be taken for the published game's. The "
        "GM may have changed any figure: those printed here are in force.",
        "- The map is a rectangle of provinces. 1,1 is the north-west corner; x grows east and y "
        "south. The distance between two provinces is the larger of their x and y differences. "
        "Land that touches sea, at a side or a corner, is coastal (house). Lakes are sea.",
        "- A force is a legion, fleet, cloud castle or location (a town, which never moves). It "
        "holds characters, population, possessions and combat slots 1 to 8. A slot holds soldiers "
        "of one race and kit; in a fleet it also holds ships.",
        "- A character is always in a force, has possessions of its own, may wield a weapon, wear "
        "armour and ride a mount, and may be posted to slot 1 to 9 (9 commands). It has "
        f"{several(rules.magic.actions, 'action')} a turn. In another player's force it is a "
        "guest.",
        "- Players of one faction are allies: they share a map, and win together.",
    )
    sheet.subheading("The turn (house)")
    prose(
        sheet,
        "- Orders. Your lines run from top to bottom. No player goes first: a line sees others as "
        "they stood when the step began, and gifts arrive when it ends.",
        "- The march. All forces move at once, and never block each other.",
        "- Waiting orders. A line waits until now if it stands below the MOVE of a force that it "
        "involves, below a waiting line with which it shares a force, or below WAIT. So load, "
        "sail, unload works as it reads. There is only one march: a MOVE cannot wait.",
        "- Battles.",
        "- Upkeep. Guests who are no allies of their host are put out, and empty legions and "
        "fleets are disbanded. Towns yield and grow, and victory is judged.",
    )


def writing_orders(sheet: Sheet, rules: Rules) -> None:
    sheet.heading("Orders", keep=110)
    sheet.paragraph(typed(EXAMPLE_FILE), 8, indent=12)
    prose(
        sheet,
        "Write one order a line. Spaces, tabs, commas and semicolons separate; letter case is "
        "free; # starts a comment. Items, races and spells go by name or number. A count is a "
        "whole number or all, with no comma in it: write 1000. Lines below call the force made by "
        "your first L1 line NEW1, the second NEW2, and so on. "
        f"The directions are {' '.join(DIRECTIONS)}.",
        "Every line ends done, partial or refused. A refused line changes nothing, and the lines "
        "below it still run. Later orders replace earlier ones whole. If you send none, only your "
        f"journeys go on. You may send {limits.ORDERS:,} lines, and {limits.STEPS} steps in a "
        "MOVE.",
    )
    prose(
        sheet,
        "By mail, a receipt comes back with a forecast of what your orders will do. Under your "
        "PLAYER line, RESEND asks for your last report again, and PASSWORD or ADDRESS with a new "
        "one changes it; sent alone, these leave your orders as they are.",
    )
    rows: list[Row] = [
        (
            [bold(order.word), quiet(order.code or "")] if order.code else bold(order.word),
            [typed(order.usage), order.summary.replace("`", '"')],
            typed(order.example),
        )
        for order in ORDERS
    ]
    table(sheet, [Column("Order", 12), Column("Form and effect", 56), Column("Example", 32)], rows)


def transfers(sheet: Sheet, rules: Rules) -> None:
    sheet.heading("Transfers")
    prose(
        sheet,
        "- The giver must be yours, and the receiver yours or an ally's force, in the same "
        "province. T6 and T9 may also go to anyone's town there; ASSIGN only to your own force.",
        "- At sea, two fleets exchange items, population and characters as in port. Between two "
        "forces at sea, one must be a fleet or cloud castle (house).",
        "- If there is less than you asked for, what there is moves. Weight never refuses a "
        "transfer, but you are warned if it leaves a force unable to move.",
        "- If the first item of a T6 is a ship, the second number is a slot of the giving fleet (0 "
        "for its possessions): T6 1001 3 galley 1 puts a galley into slot 3. To hand ships to "
        "another force, name anything else first: T6 1001 1002 food 0 galley 1.",
        "- T11 moves a character with all that it has, dead or alive, and clears its post. L1 "
        "takes one of a living character's actions.",
    )
