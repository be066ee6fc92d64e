<?xml version='1.0' encoding='utf-8'?>
<result format="1" game="Legends" turn="0" player="3">
  <world format="1" name="Legends" turn="0">
    <map>
      <row>?</row>
    </map>
    <player id="3" name="Player 3"/>
  </world>
  <rules>
[movement]
straight = 5
diagonal = 7
flight_cost = 0.5
flight_points = 20
cloud_castle_points = 25
stealth = 0.5
stealth_heads = 50
forced_march = 1.3
charm_bonus = 5
overload_limit = 2

[movement.skill_bonus]
ranger = 8
thief = 4

[move_cost]
road = -0.4
river = 0.3
coast = 0.1
eased = -0.3
hindered = 0.5
least = 0.5

[sight]
range = 1
spotters = [
    "ranger",
    "thief",
]

[sight.sizes]
tiny = 0
small = 11
medium = 51
large = 251
huge = 1001

[terrain.sea]
letter = "~"
cost = 1.0
water = true

[terrain.plains]
letter = "."
cost = 1.0
water = false

[terrain.desert]
letter = "d"
cost = 1.2
water = false

[terrain.forest]
letter = "f"
cost = 1.3
water = false

[terrain.tundra]
letter = "t"
cost = 1.4
water = false

[terrain.hills]
letter = "h"
cost = 1.5
water = false

[terrain.swamp]
letter = "s"
cost = 1.8
water = false

[terrain.mountains]
letter = "m"
cost = 2.0
water = false

[races.human]
number = 201
weight = 150
carry = 100
speed = 20
flies = false

[races.orc]
number = 202
weight = 170
carry = 120
speed = 20
flies = false

[races.elf]
number = 203
weight = 120
carry = 80
speed = 22
flies = false

[races.dwarf]
number = 204
weight = 170
carry = 140
speed = 18
flies = false

[races.dak]
number = 205
weight = 100
carry = 60
speed = 16
flies = true

[races.troll]
number = 207
weight = 500
carry = 400
speed = 20
flies = false

[races.fairy]
number = 210
weight = 10
carry = 5
speed = 20
flies = true

[races.hellhound]
number = 211
weight = 220
carry = 150
speed = 24
flies = false

[races.sand-dog]
number = 212
weight = 130
carry = 90
speed = 22
flies = false

[races.unicorn]
number = 213
weight = 600
carry = 250
speed = 28
flies = false

[races.wisp]
number = 214
weight = 5
carry = 5
speed = 20
flies = false

[races.ghost]
number = 215
weight = 0
carry = 10
speed = 20
flies = false

[items.crowns]
number = 1
kind = "goods"
weight = 0
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.food]
number = 2
kind = "goods"
weight = 1
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.iron]
number = 3
kind = "goods"
weight = 5
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.lumber]
number = 4
kind = "goods"
weight = 5
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.sword]
number = 10
kind = "weapon"
weight = 5
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.spear]
number = 11
kind = "weapon"
weight = 6
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.bow]
number = 12
kind = "weapon"
weight = 3
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.leather]
number = 141
kind = "armour"
weight = 10
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.mail]
number = 142
kind = "armour"
weight = 30
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.plate]
number = 143
kind = "armour"
weight = 60
carry = 0
speed = 0
flies = false
berths = 0
cargo = 0

[items.wagon]
number = 160
kind = "wagon"
weight = 300
carry = 1500
speed = 0
flies = false
berths = 0
cargo = 0

[items.horse]
number = 301
kind = "mount"
weight = 900
carry = 350
speed = 28
flies = false
berths = 0
cargo = 0

[items.warmammoth]
number = 302
kind = "mount"
weight = 8000
carry = 2500
speed = 16
flies = false
berths = 0
cargo = 0

[items.pegasus]
number = 303
kind = "mount"
weight = 900
carry = 400
speed = 28
flies = true
berths = 0
cargo = 0

[items.wardrake]
number = 304
kind = "mount"
weight = 6000
carry = 1500
speed = 20
flies = true
berths = 0
cargo = 0

[items.sky-chariot]
number = 305
kind = "mount"
weight = 500
carry = 32767
speed = 20
flies = true
berths = 0
cargo = 0

[items.skiff]
number = 401
kind = "ship"
weight = 2000
carry = 0
speed = 24
flies = false
berths = 10
cargo = 2000

[items.galley]
number = 402
kind = "ship"
weight = 40000
carry = 0
speed = 28
flies = false
berths = 100
cargo = 10000

[items.merchantman]
number = 403
kind = "ship"
weight = 60000
carry = 0
speed = 22
flies = false
berths = 30
cargo = 50000

[magic]
memory_slots = 8
actions = 3

[spells.teleport]
number = 26
effect = "teleport"
slots = 3
level = 5
magic = 50
range = 10
actions = 3
marches = 0
power = 0

[spells.charm-of-movement]
number = 225
effect = "charm"
slots = 1
level = 1
magic = 10
range = 0
actions = 1
marches = 0
power = 0

[spells.ease-the-way]
number = 226
effect = "ease"
slots = 1
level = 2
magic = 20
range = 3
actions = 1
marches = 3
power = 0

[spells.hinder-the-way]
number = 227
effect = "hinder"
slots = 1
level = 2
magic = 20
range = 3
actions = 1
marches = 3
power = 0

[spells.barrier-of-nature]
number = 228
effect = "barrier"
slots = 2
level = 4
magic = 40
range = 3
actions = 1
marches = 3
power = 0

[spells.firebolt]
number = 171
effect = "damage"
slots = 1
level = 1
magic = 10
range = 6
actions = 1
marches = 0
element = "fire"
power = 12

[spells.stone-hail]
number = 172
effect = "damage"
slots = 2
level = 2
magic = 20
range = 4
actions = 1
marches = 0
element = "earth"
power = 16

[spells.ice-lance]
number = 173
effect = "damage"
slots = 2
level = 3
magic = 30
range = 5
actions = 1
marches = 0
element = "water"
power = 18

[spells.thunderclap]
number = 174
effect = "damage"
slots = 3
level = 4
magic = 40
range = 7
actions = 1
marches = 0
element = "wind"
power = 24

[spells.healing-rain]
number = 175
effect = "heal"
slots = 1
level = 1
magic = 10
range = 6
actions = 1
marches = 0
element = "water"
power = 14

[battle]
patience = 12
rounds = 24
width = 20
height = 14
crowd = 80
retreat = 50
rout = 70
guard = 3
safe_distance = 6
volleys = 3
press = 4
spell_heads = 5
soldier_level = 1
hit_points_a_level = 6
command_levels = 2
command_most = 3

[battle.forced_march]
attack = -2
defence = -1
mov = -1

[battle.garrison]
attack = 1
defence = 1
mov = 0

[battle.move_costs.slow]
smooth = 1
clear = 1
rough = 1.5
obstructed = 3
incline = 3
unstable = 3
slippery = 3

[battle.move_costs.normal]
smooth = 1
clear = 1
rough = 1.5
obstructed = 2
incline = 1.5
unstable = 1.5
slippery = 1.5

[battle.move_costs.fast]
smooth = 1
clear = 1
rough = 1
obstructed = 1
incline = 1
unstable = 2
slippery = 2

[battle.move_costs.vehicle]
smooth = 1
clear = 1
rough = 1
obstructed = 1.5
incline = 1.5
unstable = 1.5
slippery = 2

[battle.move_costs.heavy]
smooth = 1
clear = 1
rough = 1
obstructed = 1
incline = 1
unstable = 1
slippery = 1

[battle.move_costs.hover]
smooth = 1
clear = 1
rough = 1
obstructed = 1
incline = 1
unstable = 1
slippery = 1

[battle.move_costs.flight]
smooth = 1
clear = 1
rough = 1
obstructed = 1
incline = 1
unstable = 1
slippery = 1

[battle.move_costs.spirit]
smooth = 1
clear = 1
rough = 1
obstructed = 1
incline = 1
unstable = 1
slippery = 1

[battle.protection]
smooth = 0
clear = 10
rough = 20
obstructed = 30
incline = 20
unstable = 0
slippery = 0
warded = 50
cover = 25
flat = 15
aloft = 30
most = 75

[battle.common]
armour = 2

[battle.common.race]
move = "normal"
mov = 5
hit_points = 24
strength = 5
stamina = 15
dexterity = 5
skill = 3
weapon = "fists"
natural_armour = 0
dig = 30
dig_speed = 0
claws_cover = false
teleport = 0
spot = 50

[battle.common.race.resistance]

[battle.common.weapon]
least = 2
most = 11
modifier = 0
stat = "dexterity"
range = 1
missile = false
shield = 0

[battle.common.mount]
move = "fast"
mov = 8
attack = 1
hit_points = 6

[battle.common.field]
clear = 100
rough = 12
obstructed = 5
tree = 2
fence = 2

[battle.races.orc]
hit_points = 25
strength = 6
dexterity = 4
spot = 40

[battle.races.elf]
mov = 6
hit_points = 21
strength = 4
dexterity = 7
dig = 50
spot = 70

[battle.races.elf.resistance]
wind = 3

[battle.races.dwarf]
move = "slow"
strength = 6
stamina = 16
dexterity = 4
dig = 40

[battle.races.dwarf.resistance]
earth = 6
fire = 3

[battle.races.dak]
mov = 6
hit_points = 20

[battle.races.dak.resistance]
wind = 6

[battle.races.troll]
move = "heavy"
mov = 4
hit_points = 44
strength = 8
dexterity = 3
weapon = "claws"
natural_armour = 1
spot = 30

[battle.races.troll.resistance]
earth = 8

[battle.races.fairy]
mov = 7
hit_points = 10
strength = 2
dexterity = 8
natural_armour = 2

[battle.races.fairy.resistance]
wind = 8
water = 4

[battle.races.hellhound]
move = "fast"
mov = 7
hit_points = 28
strength = 6
weapon = "claws"
dig = 60
dig_speed = 3
claws_cover = true

[battle.races.hellhound.resistance]
fire = 15

[battle.races.sand-dog]
mov = 6
hit_points = 22
dexterity = 6
weapon = "claws"
dig = 75
dig_speed = 4

[battle.races.sand-dog.resistance]
earth = 8

[battle.races.unicorn]
move = "fast"
mov = 7
hit_points = 32
strength = 6
weapon = "horn"
dig = 0
teleport = 70

[battle.races.unicorn.resistance]
earth = 4
fire = 4
wind = 4
water = 4

[battle.races.wisp]
move = "hover"
mov = 6
hit_points = 10
strength = 2
dexterity = 8
natural_armour = 3

[battle.races.wisp.resistance]
fire = 8
water = 8

[battle.races.ghost]
move = "spirit"
hit_points = 12
strength = 3
dexterity = 6
natural_armour = 16

[battle.races.ghost.resistance]
earth = 10

[battle.weapons.sword]
least = 3
most = 12
modifier = 1

[battle.weapons.spear]
modifier = -1
stat = "strength"
range = 2
shield = 1

[battle.weapons.bow]
modifier = -1
range = 6
missile = true

[battle.weapons.fists]
least = 1
most = 8
modifier = -1
stat = "strength"

[battle.weapons.claws]
least = 2
most = 10

[battle.weapons.horn]
least = 3
most = 12

[battle.armour]
leather = 1
mail = 2
plate = 4

[battle.mounts.warmammoth]
move = "heavy"
mov = 5
attack = 4
hit_points = 60

[battle.mounts.pegasus]
mov = 9

[battle.mounts.wardrake]
mov = 7
attack = 4
hit_points = 48

[battle.mounts.sky-chariot]
move = "vehicle"
mov = 8
attack = 2
hit_points = 12

[battle.ships.skiff]
attack = 1
defence = -1
mov = 0

[battle.ships.galley]
attack = 2
defence = 1
mov = 0

[battle.ships.merchantman]
attack = -1
defence = 2
mov = 0

[battle.training.ranger]
move = "fast"
mov = 1

[battle.augments]
keen = 2
flaming = 1
blessed = 0

[battle.specials.cleave]
weapon = "sword"
cooldown = 2
breaks = 50
modifier = 6
knocks_down = false

[battle.specials.smite]
weapon = "sword"
cooldown = 3
augment = "blessed"
breaks = 100
modifier = 12
knocks_down = false

[battle.specials.sweep]
weapon = "spear"
cooldown = 2
breaks = 25
modifier = 4
knocks_down = true

[battle.specials.true-shot]
weapon = "bow"
cooldown = 2
breaks = 50
modifier = 4
knocks_down = false

[battle.specials.fire-arrow]
weapon = "bow"
cooldown = 3
augment = "flaming"
breaks = 75
modifier = 10
knocks_down = false

[battle.specials.maul]
weapon = "claws"
cooldown = 2
breaks = 25
modifier = 5
knocks_down = true

[battle.rolls]
factors = [
    2,
    1.5,
    1,
    0.75,
    0.5,
    0.25,
    0.1,
]
critical_success = 5
critical_failure = 96

[battle.weather.fair]
chance = 6
dig = 0
climb = 0
teleport = 0
spot = 0

[battle.weather.rain]
chance = 2
dig = -1
climb = 1
teleport = 0
spot = 0

[battle.weather.fog]
chance = 1
dig = 0
climb = 0
teleport = 1
spot = 1

[battle.weather.gale]
chance = 1
dig = 0
climb = 2
teleport = 0
spot = 0

[battle.digging]
head_start = 2
surprise = 4
spot_range = 4
concealment = 2
firm = [
    "smooth",
]

[battle.digging.harder]
unstable = -1
obstructed = 1
incline = 1
slippery = 2

[battle.teleporting]
range = 10
dodge_range = 2
splinch = 100
worst = "maimed"
heal_turns = 3

[battle.teleporting.damage]
crippled = 4
maimed = 10

[battle.parts.arm]
attack = -3
defence = 0
mov = 0

[battle.parts.leg]
attack = 0
defence = 0
mov = -2

[battle.hazards.lava]
element = "fire"
power = 12

[battle.hazards.rapids]
element = "water"
power = 3

[battle.hazards.whirlwind]
element = "wind"
power = 4

[battle.hazards.rockfall]
element = "earth"
power = 6

[battle.fields.plains]
clear = 100
rough = 10
obstructed = 4
incline = 4
tree = 2
fence = 4

[battle.fields.desert]
unstable = 100
clear = 15
rough = 8
incline = 10
cliff = 2
whirlwind = 2

[battle.fields.forest]
clear = 100
obstructed = 45
rough = 20
tree = 7
fence = 1

[battle.fields.tundra]
slippery = 100
clear = 25
rough = 10
tree = 1
cliff = 1
whirlwind = 1

[battle.fields.hills]
clear = 100
incline = 40
rough = 12
cliff = 3
tree = 2
fence = 2
rockfall = 1

[battle.fields.swamp]
unstable = 100
rough = 25
clear = 15
obstructed = 10
water = 5
tree = 3

[battle.fields.mountains]
incline = 100
rough = 30
slippery = 10
cliff = 7
lava = 3
rockfall = 2

[battle.fields.sea]
smooth = 100
rough = 8
slippery = 8
fence = 3

[campaign]
peace_turns = 0
victory_share = 0
last_turn = 0
growth = 0
town_limit = 3000
yield_heads = 100

[campaign.score]
town = 10
heads_a_point = 100

[campaign.training]
step = 10
most = 100
points_a_level = 20

[campaign.costs.soldier]
crowns = 2
food = 2

[campaign.costs.character]
crowns = 200

[campaign.costs.training]
crowns = 50

[campaign.costs.spell]
crowns = 60

[campaign.costs.special]
crowns = 100

[campaign.costs.crippled]
crowns = 50

[campaign.costs.maimed]
crowns = 1000

[campaign.yields]

[campaign.recipes.sword]
iron = 1
crowns = 1

[campaign.recipes.spear]
lumber = 1

[campaign.recipes.bow]
lumber = 1
crowns = 2

[campaign.recipes.leather]
food = 2
crowns = 1

[campaign.recipes.mail]
iron = 3
crowns = 2

[campaign.recipes.plate]
iron = 6
crowns = 6

[campaign.recipes.wagon]
lumber = 10
iron = 1

[campaign.recipes.skiff]
lumber = 20
crowns = 10

[campaign.recipes.galley]
lumber = 120
iron = 10
crowns = 60

[campaign.recipes.merchantman]
lumber = 160
iron = 10
crowns = 80

[campaign.prices.horse]
crowns = 8
food = 5

[campaign.prices.warmammoth]
crowns = 120
food = 100

[campaign.prices.pegasus]
crowns = 40
food = 10

[campaign.prices.wardrake]
crowns = 160
food = 60
</rules>
</result>
