"""Redoes a battle's XML with a pencil. It knows the rules, and none of the engine's code."""

from collections import Counter
from fractions import Fraction

GROUNDS = ("smooth", "clear", "rough", "obstructed", "incline", "unstable", "slippery")
PROTECTION = dict(zip(GROUNDS, (0, 10, 20, 30, 20, 0, 0), strict=True))
COSTS = {
    move: dict(zip(GROUNDS, costs, strict=True))
    for move, costs in {
        "slow": (1, 1, 1.5, 3, 3, 3, 3),
        "normal": (1, 1, 1.5, 2, 1.5, 1.5, 1.5),
        "fast": (1, 1, 1, 1, 1, 2, 2),
        "vehicle": (1, 1, 1, 1.5, 1.5, 1.5, 2),
        "heavy": (1,) * 7,
        "hover": (1,) * 7,
        "flight": (1,) * 7,
        "spirit": (1,) * 7,
    }.items()
}
LETTERS = dict(zip(GROUNDS, ("=#M", ".TW", ",+K", "f", "^C", ":~LR", "_"), strict=True))
BREAKS = {"cleave": 50, "smite": 100, "sweep": 25, "true-shot": 50, "fire-arrow": 75, "maul": 25}
RANGES = {"spear": 2, "bow": 6}
COOLDOWN = dict.fromkeys(BREAKS, 2) | {"smite": 3, "fire-arrow": 3}


def review(battle):
    reviewer = Reviewer(battle)
    for part in battle.xpath("prelude | round"):
        reviewer.begin(int(part.get("number", 0)))
        for entry in part:
            figures = {k: int(v) if v.lstrip("-").isdigit() else v for k, v in entry.items()}
            who = entry.get("who")
            assert who in reviewer.places or figures.get("change") == "enters"
            getattr(reviewer, entry.tag, reviewer.skill_roll)(entry, who, figures)
            reviewer.last = entry
    for who, fighter in reviewer.fighters.items():
        assert int(fighter.get("left")) == reviewer.left[who]
        assert int(fighter.get("killed")) == int(fighter.get("heads")) - reviewer.heads(who)
    for mark in battle.xpath("scene[@name='end']/mark"):
        assert reviewer.places[mark.get("who")] == xy(mark)
    for scene in battle.iter("scene"):
        assert len({xy(mark) for mark in scene}) == len(scene)


def xy(element):
    return int(element.get("x")), int(element.get("y"))


def apart(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class Reviewer:
    def __init__(self, battle):
        self.rows = battle.xpath("field/squares/text()")
        self.wards = {xy(ward) for ward in battle.iter("ward")}
        self.fighters = {each.get("id"): each for each in battle.iter("fighter")}
        self.left = {n: self.of(n, "heads") * self.of(n, "hit-points") for n in self.fighters}
        self.places = {n: xy(each) for n, each in self.fighters.items() if each.get("x")}
        self.used, self.hidden, self.last = {}, set(), None

    def begin(self, number):
        self.round, self.spent, self.blows, self.cancelled = number, Counter(), Counter(), Counter()
        self.strikers = {who: self.heads(who) for who in self.fighters}

    def of(self, who, name):
        return int(self.fighters[who].get(name))

    def heads(self, who):
        return -(-self.left[who] // self.of(who, "hit-points"))

    def letter(self, place):
        return self.rows[place[1] - 1][place[0] - 1]

    def ground(self, place):
        return next(ground for ground, letters in LETTERS.items() if self.letter(place) in letters)

    def hurt(self, who, damage, figures):
        self.left[who] = max(0, self.left[who] - damage)
        assert figures["left"] == self.left[who]

    def step(self, entry, who, f):
        move, place = self.fighters[who].get("move-type"), xy(entry)
        assert apart(self.places[who], place) == 1
        assert f["terrain"] == self.ground(place)
        assert float(f["cost"]) == COSTS[move][f["terrain"]]
        assert ("warded" in f) == (place in self.wards)
        assert not (move == "spirit" and place in self.wards)
        assert ("climbing" in f) == (
            self.letter(place) in "#MTC" and move not in ("flight", "spirit")
        )
        self.spent[who] += float(f["cost"])
        assert self.spent[who] <= self.of(who, "mov")
        self.places[who] = place

    def strike(self, entry, who, f):
        target, special = entry.get("target"), f.get("special")
        assert self.fighters[who].get("side") != self.fighters[target].get("side")
        assert target not in self.hidden and who not in self.hidden
        attack = self.fighters[who].xpath("sum(attack/@value)")
        defence = self.fighters[target].xpath("sum(defence/@value)")
        assert f["av"] == attack + f.get("surprise", 0) + f["av-roll"]
        assert f["dv"] == defence * (100 - BREAKS.get(special, 0)) // 100
        assert (f["hit"] == "true") == (f["av"] > f["dv"]) == ("roll" in f)
        for roll in f["av-roll"], f.get("roll", f["av-roll"]):
            assert self.of(who, "least") <= roll <= self.of(who, "most")
        worn = self.fighters[target].get("armour")
        assert f["armour"] == {None: 0, "leather": 1, "mail": 2, "plate": 4}[worn]
        place = self.places[target]
        ground = 50 if place in self.wards else PROTECTION[self.ground(place)]
        assert f["protection"] in {min(75, ground + more) for more in (0, 15, 25, 30, 40)}
        raw = max(0, f["roll"] + f["modifier"] - f["armour"]) if "roll" in f else 0
        assert f["damage"] == raw * (100 - f["protection"]) // 100
        assert f["dealt"] == f["damage"] * (f["blows"] - f.get("cancelled", 0))
        self.blows[who] += f["blows"]
        self.cancelled[target] += "cancelled" in f
        reach = RANGES.get(self.fighters[who].get("weapon"), 1)
        assert apart(self.places[who], place) <= reach or f["cancelled"] == f["blows"]
        assert f.get("cancelled", 0) in (0, 1, f["blows"])
        assert self.blows[who] <= self.strikers[who] and self.cancelled[target] <= 1
        if special:
            assert self.round - self.used.get((who, special), -9) > COOLDOWN[special]
            self.used[who, special] = self.round
        self.hurt(target, f["dealt"], f)

    def cast(self, entry, who, f):
        assert f["damage"] == max(0, f["power"] - f["resistance"])
        self.hurt(entry.get("target", who), f["damage"] * f["heads"], f)

    hazard = cast

    def heal(self, entry, who, f):
        target = entry.get("target")
        heads = self.heads(target)
        assert 0 < f["healed"] <= f["power"]
        self.hurt(target, -f["healed"], f)
        assert self.heads(target) == heads

    def skill_roll(self, entry, who, f):
        assert f["needs"] == int(f["skill"] * Fraction(entry.get("factor")))
        plain = "success" if f["roll"] <= f["needs"] else "failure"
        critical = "critical-success" if f["roll"] <= 5 else "critical-failure"
        assert f["outcome"] == (plain if 5 < f["roll"] < 96 else critical)
        path = [tuple(map(int, each.split(","))) for each in f.get("path", "").split()]
        if entry.tag == "dig":
            assert f["purpose"] in ("move", "ambush", "cover")
            for place in path:
                assert apart(self.places[who], place) == 1 and self.ground(place) != "smooth"
                self.places[who] = place
        elif path and "success" in f["outcome"] and (entry.tag, f["purpose"]) != ("climb", "move"):
            self.places[who] = path[0]

    def splinch(self, entry, who, f):
        last = self.last
        assert (last.tag, last.get("outcome")) == ("teleport", "critical-failure")
        assert last.get("close") == "true"
        assert f["kind"] == ("crippled" if f["into"] == "fence" else "maimed")
        self.places[who] = tuple(map(int, last.get("path").split(",")))
        self.hurt(who, f["damage"], f)

    def note(self, entry, who, f):
        if f["change"] == "enters":
            self.places[who] = xy(entry)
        assert self.places[who] == xy(entry)
        assert (f["change"] == "falls") == (self.left[who] == 0)
        if f["change"] in ("falls", "leaves"):
            del self.places[who]
        self.hidden -= {who} if f["change"] == "appears" else set()
        self.hidden |= {who} if f["change"] == "hides" else set()
