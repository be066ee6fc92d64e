"""The rulebook's tables of terrain, races and items."""

from collections.abc import Iterator

from legends.common.prose import goods, listing
from legends.pdf.kit.sheet import Sheet
from legends.pdf.rulebook.writing import figures, prose
from legends.world.rules.rule_set import Item, Rules


def tables(sheet: Sheet, rules: Rules) -> None:
    sheet.heading("Tables", keep=120)
    sheet.subheading("Terrain", bookmark=True)
    straight, diagonal = rules.movement.straight, rules.movement.diagonal
    terrain = [
        (name, each.letter, each.cost, each.cost * straight, each.cost * diagonal)
        for name, each in rules.terrain.items()
    ]
    figures(sheet, ("Terrain", "Letter", "Move cost", "Straight step", "Diagonal step"), terrain)
    _races(sheet, rules)
    _items(sheet, rules)


def _races(sheet: Sheet, rules: Rules) -> None:
    sheet.subheading("Races on the march", keep=80, bookmark=True)
    marching = [
        (name, str(race.number), race.weight, race.carry, race.speed, race.flies)
        for name, race in rules.races.items()
    ]
    figures(sheet, ("Race", "No.", "Weight", "Carry", "Speed", "Flies"), marching)
    sheet.subheading("Races in battle", keep=80, bookmark=True)
    fighting = []
    for name, race in rules.races.items():
        f = rules.battle.race(name, flies=race.flies)
        gifts = [
            f"fights with {f.weapon}",
            f.natural_armour and f"natural armour {f.natural_armour}",
            f.dig_speed and f"digs {f.dig_speed} squares",
            f.claws_cover and "claws up cover",
            f.teleport and f"teleport {f.teleport}",
            f.resistance and "resists " + listing(f"{k} {n}" for k, n in f.resistance.items()),
        ]
        stats = (f.hit_points, f.strength, f.stamina, f.dexterity, f.skill, f.dig, f.spot)
        fighting.append((name, f.move, f.mov, *stats, "; ".join(str(g) for g in gifts if g)))
    titles = ("Race", "Moves", "MOV", "HP", "Str", "Sta", "Dex", "Skill", "Dig", "Spot", "Besides")
    figures(sheet, titles, fighting)


def _items(sheet: Sheet, rules: Rules) -> None:
    battle, campaign = rules.battle, rules.campaign

    def of(*kinds: str) -> Iterator[tuple[str, Item, tuple[object, ...], str]]:
        for name, item in rules.items.items():
            if item.kind in kinds:
                ways = (("BUILD", campaign.recipes), ("BUY", campaign.prices))
                cost = "; ".join(
                    f"{way}: {goods(each[name])}" for way, each in ways if name in each
                )
                yield name, item, (name, str(item.number), item.weight), cost

    def section(title: str, titles: tuple[str, ...], rows: list[tuple[object, ...]]) -> None:
        if rows:
            sheet.subheading(title, keep=60, bookmark=True)
            figures(sheet, ("Item", "No.", "Weight", *titles, "Cost"), rows)

    def weapon(name: str) -> tuple[object, ...]:
        w = battle.weapon(name)
        return f"{w.least}–{w.most}", w.modifier, w.stat, w.range, w.missile, w.shield or None

    rows = [(*head, item.carry or None, cost) for _, item, head, cost in of("goods", "wagon")]
    section("Goods and wagons", ("Carry",), rows)
    rows = [(*head, *weapon(name), cost) for name, _, head, cost in of("weapon")]
    rows += [(n, None, None, *weapon(n), "natural") for n in battle.weapons if n not in rules.items]
    section("Weapons", ("Damage", "Modifier", "Stat", "Range", "Missile", "Shield"), rows)
    rows = [(*head, battle.armour_class(name), cost) for name, _, head, cost in of("armour")]
    section("Armour", ("Armour class",), rows)
    rows = []
    for name, item, head, cost in of("mount"):
        m = battle.mount(name, flies=item.flies)
        marching = (item.carry, item.speed, item.flies)
        rows.append((*head, *marching, m.move, m.mov, m.attack, m.hit_points, cost))
    section("Mounts", ("Carry", "Speed", "Flies", "Moves", "MOV", "+AV", "+HP"), rows)
    rows = []
    for name, item, head, cost in of("ship"):
        edge = battle.ships.get(name)
        fighting = (edge.attack, edge.defence) if edge else (0, 0)
        rows.append((*head, item.berths, item.cargo, item.speed, *fighting, cost))
    section("Ships", ("Berths", "Cargo", "Speed", "+AV", "+DV"), rows)
    prose(
        sheet, "A ship that a character holds, or a force that is no fleet, is just a heavy item."
    )
