BEGIN TRANSACTION;
CREATE TABLE abilities (
	until INTEGER NOT NULL, 
	character INTEGER NOT NULL, 
	sort TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, character, sort, name)
)
 WITHOUT ROWID

;
CREATE TABLE accounts (
	player INTEGER NOT NULL, 
	tenure INTEGER NOT NULL, 
	password_hash TEXT, 
	PRIMARY KEY (player)
);
INSERT INTO "accounts" VALUES(1,1,'scrypt$16384$8$5$7eae237082d54699108ae4b50f8949b5$bdbb1afd8cab25255092959ec62f421f7f5c7d0170106fc93503c7e581f4a1cf');
INSERT INTO "accounts" VALUES(2,1,NULL);
INSERT INTO "accounts" VALUES(3,1,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE atlas_patches (
	until INTEGER NOT NULL, 
	side TEXT NOT NULL, 
	across INTEGER NOT NULL, 
	down INTEGER NOT NULL, 
	packed BLOB NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, side, across, down)
)
 WITHOUT ROWID

;
INSERT INTO "atlas_patches" VALUES(2,'faction-1',0,0,X'78016B9BC4C83873A1DE213060983089910985C78CCC634251C904549906D7C784AC120025F32B58',1);
INSERT INTO "atlas_patches" VALUES(2,'player-3',1,0,X'78016B99C4CD3473A1DE2130609830899B1999C78322C783243771F259F68B4BDD128B922A9901996D21EA',1);
INSERT INTO "atlas_patches" VALUES(4,'player-3',0,0,X'78016B000000810081',1);
INSERT INTO "atlas_patches" VALUES(5,'faction-1',0,0,X'7801EB9CC4C83873A1DE2130609C3089910985C78CCC634251C904549906D7C784A292194525338A99CCC82A01019B40B5',2);
INSERT INTO "atlas_patches" VALUES(5,'player-3',0,0,X'78016B9BC4C83873A1DE2130609C3089910999C78422C704944B83AB6446916346D6070029D62B5E',4);
INSERT INTO "atlas_patches" VALUES(5,'player-3',1,0,X'78016B9BC4CD3873A1DE2130609C30899B0985C78CCCE34151C983A2920749E5C4C967D92F2E754B2C4AAA6406002B723037',2);
INSERT INTO "atlas_patches" VALUES(6,'faction-1',0,0,X'7801EB9EC4C83873A1DE2130609A3089910985C78CCC634251C904549906D7C784A292194525338A99CC282A5950E45890E500DE6E4EFD',5);
INSERT INTO "atlas_patches" VALUES(6,'player-3',0,0,X'78016B9BC4C83873A1DE2130609A3089910999C78422C704944B83AB6446916346D607002AB42B64',5);
INSERT INTO "atlas_patches" VALUES(6,'player-3',1,0,X'78016B9BC4CD3873A1DE2130609C30899B09CE6302F29891793C282A795054F220A99C38F92CFBC5A56E89454995CC002C16303B',5);
INSERT INTO "atlas_patches" VALUES(7,'faction-1',0,0,X'7801EB9CC4C83873A1DE2130609C3089910985C78CCC634251C904549906D7C784A292194525338A99CCC82A01019B40B5',6);
INSERT INTO "atlas_patches" VALUES(7,'player-3',0,0,X'78016B9BC4C83873A1DE2130609C3089910999C78422C704944B83AB6446916346D6070029D62B5E',6);
INSERT INTO "atlas_patches" VALUES(7,'player-3',1,0,X'78016B9BC4CD3873A1DE2130609C30899B0985C78CCCE34151C983A2920749E5C4C967D92F2E754B2C4AAA6406002B723037',6);
INSERT INTO "atlas_patches" VALUES(999999999,'faction-1',0,0,X'7801EB9EC4C83873A1DE2130609A3089910985C78CCC634251C904549906D7C784A292194525338A99CC282A5950E45890E500DE6E4EFD',7);
INSERT INTO "atlas_patches" VALUES(999999999,'player-3',0,0,X'78016B9BC4C83873A1DE2130609A3089910999C78422C704944B83AB6446916346D607002AB42B64',7);
INSERT INTO "atlas_patches" VALUES(999999999,'player-3',1,0,X'78016B9BC4CD3873A1DE2130609C30899B09CE6302F29891793C282A795054F220A99C38F92CFBC5A56E89454995CC002C16303B',7);
CREATE TABLE characters (
	until INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	force INTEGER NOT NULL, 
	owner INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	race TEXT NOT NULL, 
	level INTEGER NOT NULL, 
	slot INTEGER NOT NULL, 
	dead INTEGER NOT NULL, 
	weapon TEXT, 
	armour TEXT, 
	mount TEXT, 
	augment TEXT, 
	stance TEXT, 
	retreat INTEGER, 
	risk INTEGER, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, id)
)
 WITHOUT ROWID

;
INSERT INTO "characters" VALUES(999999999,5,1001,1,'Isolde','human',1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1);
INSERT INTO "characters" VALUES(999999999,6,1002,2,'Character 6','dwarf',1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1);
INSERT INTO "characters" VALUES(999999999,7,1003,3,'Character 7','human',1,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1);
CREATE TABLE departures (
	snapshot INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	heir INTEGER NOT NULL, 
	PRIMARY KEY (snapshot, player), 
	FOREIGN KEY(snapshot) REFERENCES snapshots (id)
);
CREATE TABLE edits (
	snapshot INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (snapshot, number), 
	FOREIGN KEY(snapshot) REFERENCES snapshots (id)
);
INSERT INTO "edits" VALUES(3,1,'Force 1001 (Grey Band): items food was 10, and is now 12.');
INSERT INTO "edits" VALUES(4,1,'Force 1003 (Far Band): place was 12,2, and is now 2,1.');
INSERT INTO "edits" VALUES(6,1,'Turn 2 was taken back.');
CREATE TABLE enchantments (
	until INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	effect TEXT NOT NULL, 
	x INTEGER NOT NULL, 
	y INTEGER NOT NULL, 
	marches INTEGER NOT NULL, 
	caster INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, number)
)
 WITHOUT ROWID

;
CREATE TABLE factions (
	until INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, id)
)
 WITHOUT ROWID

;
INSERT INTO "factions" VALUES(999999999,1,'The League',1);
CREATE TABLE fonts (
	digest TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE forces (
	until INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	owner INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	x INTEGER NOT NULL, 
	y INTEGER NOT NULL, 
	charmed INTEGER NOT NULL, 
	stealthy INTEGER NOT NULL, 
	journey_mode INTEGER, 
	goal_x INTEGER, 
	goal_y INTEGER, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, id)
)
 WITHOUT ROWID

;
INSERT INTO "forces" VALUES(2,1001,1,'legion','Grey Band',1,1,0,0,NULL,NULL,NULL,1);
INSERT INTO "forces" VALUES(2,1002,2,'legion','Red Band',1,3,0,0,NULL,NULL,NULL,1);
INSERT INTO "forces" VALUES(2,1003,3,'legion','Far Band',12,3,0,0,NULL,NULL,NULL,1);
INSERT INTO "forces" VALUES(4,1003,3,'legion','Far Band',12,2,0,0,NULL,NULL,NULL,2);
INSERT INTO "forces" VALUES(5,1001,1,'legion','Grey Band',2,1,0,0,NULL,NULL,NULL,2);
INSERT INTO "forces" VALUES(5,1002,2,'legion','Red Band',2,3,0,0,NULL,NULL,NULL,2);
INSERT INTO "forces" VALUES(6,1001,1,'legion','Grey Band',1,2,0,0,NULL,NULL,NULL,5);
INSERT INTO "forces" VALUES(6,1002,2,'legion','Red Band',3,3,0,0,NULL,NULL,NULL,5);
INSERT INTO "forces" VALUES(7,1001,1,'legion','Grey Band',2,1,0,0,NULL,NULL,NULL,6);
INSERT INTO "forces" VALUES(7,1002,2,'legion','Red Band',2,3,0,0,NULL,NULL,NULL,6);
INSERT INTO "forces" VALUES(999999999,1001,1,'legion','Grey Band',1,2,0,0,NULL,NULL,NULL,7);
INSERT INTO "forces" VALUES(999999999,1002,2,'legion','Red Band',3,3,0,0,NULL,NULL,NULL,7);
INSERT INTO "forces" VALUES(999999999,1003,3,'legion','Far Band',2,1,0,0,NULL,NULL,NULL,4);
INSERT INTO "forces" VALUES(999999999,2001,3,'location','Farby',12,3,0,0,NULL,NULL,NULL,1);
CREATE TABLE injuries (
	until INTEGER NOT NULL, 
	character INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	part TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	turns INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, character, number)
)
 WITHOUT ROWID

;
CREATE TABLE items (
	until INTEGER NOT NULL, 
	holder INTEGER NOT NULL, 
	slot INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, holder, slot, kind)
)
 WITHOUT ROWID

;
INSERT INTO "items" VALUES(3,1001,0,'food',10,1);
INSERT INTO "items" VALUES(999999999,1001,0,'food',12,3);
CREATE TABLE map_features (
	until INTEGER NOT NULL, 
	x INTEGER NOT NULL, 
	y INTEGER NOT NULL, 
	feature TEXT NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, x, y, feature)
)
 WITHOUT ROWID

;
CREATE TABLE map_rows (
	until INTEGER NOT NULL, 
	y INTEGER NOT NULL, 
	terrain TEXT NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, y)
)
 WITHOUT ROWID

;
INSERT INTO "map_rows" VALUES(999999999,1,'............',1);
INSERT INTO "map_rows" VALUES(999999999,2,'.f.......f..',1);
INSERT INTO "map_rows" VALUES(999999999,3,'............',1);
CREATE TABLE order_files (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	source TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "order_files" VALUES(1,'orders/1.txt','gm','PLAYER 1
MOVE 1001 1 E
');
INSERT INTO "order_files" VALUES(2,'orders/2.txt','gm','PLAYER 2
MOVE 1002 1 E
FROB 1
');
INSERT INTO "order_files" VALUES(3,'orders/3.txt','gm','PLAYER 3
MOVE 1003 1 N
');
INSERT INTO "order_files" VALUES(4,'orders/1.txt','gm','PLAYER 1
ATTACK 1001
');
INSERT INTO "order_files" VALUES(5,'orders/2.txt','gm','PLAYER 2
MOVE 1002 1 E
');
INSERT INTO "order_files" VALUES(6,'orders/3.txt','gm','PLAYER 3
WAIT
');
INSERT INTO "order_files" VALUES(7,'orders/2.txt','gm','PLAYER 2
MOVE 1002 1 N
');
CREATE TABLE order_lines (
	snapshot INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	line INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	step TEXT NOT NULL, 
	status TEXT NOT NULL, 
	reason TEXT, 
	message TEXT, 
	PRIMARY KEY (snapshot, player, line), 
	FOREIGN KEY(snapshot) REFERENCES turns (snapshot)
)
 WITHOUT ROWID

;
INSERT INTO "order_lines" VALUES(2,1,2,'MOVE 1001 1 E','march','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(2,2,2,'MOVE 1002 1 E','march','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(2,2,3,'FROB 1','before','refused','unknown-order','There is no order "FROB". If this is a remark, put # before it; a signature goes below END.');
INSERT INTO "order_lines" VALUES(2,3,2,'MOVE 1003 1 N','march','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(5,1,2,'ATTACK 1001','before','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(5,2,2,'MOVE 1002 1 E','march','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(5,3,2,'WAIT','before','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(7,1,2,'ATTACK 1001','before','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(7,2,2,'MOVE 1002 1 E','march','done',NULL,NULL);
INSERT INTO "order_lines" VALUES(7,3,2,'WAIT','before','done',NULL,NULL);
CREATE TABLE players (
	until INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	faction INTEGER, 
	email TEXT, 
	missed INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, id)
)
 WITHOUT ROWID

;
INSERT INTO "players" VALUES(999999999,1,'Saltmarch',1,'salt@example.org',0,1);
INSERT INTO "players" VALUES(999999999,2,'Ironhold',1,'iron@example.org',0,1);
INSERT INTO "players" VALUES(999999999,3,'Mistwood',NULL,NULL,0,1);
CREATE TABLE population (
	until INTEGER NOT NULL, 
	force INTEGER NOT NULL, 
	race TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, force, race)
)
 WITHOUT ROWID

;
INSERT INTO "population" VALUES(999999999,2001,'human',200,1);
CREATE TABLE rule_sets (
	id INTEGER NOT NULL, 
	toml TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "rule_sets" VALUES(1,'[movement]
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
');
CREATE TABLE slots (
	until INTEGER NOT NULL, 
	force INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	race TEXT, 
	count INTEGER NOT NULL, 
	weapon TEXT, 
	armour TEXT, 
	mount TEXT, 
	stance TEXT, 
	retreat INTEGER, 
	risk INTEGER, 
	since INTEGER NOT NULL, 
	PRIMARY KEY (until, force, number)
)
 WITHOUT ROWID

;
CREATE TABLE snapshots (
	id INTEGER NOT NULL, 
	parent INTEGER, 
	cause TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	rule_set INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	turn INTEGER NOT NULL, 
	width INTEGER NOT NULL, 
	height INTEGER NOT NULL, 
	next_id INTEGER NOT NULL, 
	seed TEXT, 
	winners JSON NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(parent) REFERENCES snapshots (id), 
	FOREIGN KEY(rule_set) REFERENCES rule_sets (id)
);
INSERT INTO "snapshots" VALUES(1,NULL,'start','2026-12-25 05:09:34.273662',1,'Avalon',0,12,3,2002,'987654321','[]');
INSERT INTO "snapshots" VALUES(2,1,'turn','2026-12-25 05:09:36.430479',1,'Avalon',1,12,3,2002,'987654321','[]');
INSERT INTO "snapshots" VALUES(3,2,'world','2026-12-25 05:09:36.882732',1,'Avalon',1,12,3,2002,'987654321','[]');
INSERT INTO "snapshots" VALUES(4,3,'world','2026-12-25 05:09:36.991325',1,'Avalon',1,12,3,2002,'987654321','[]');
INSERT INTO "snapshots" VALUES(5,4,'turn','2026-12-25 05:09:37.044349',1,'Avalon',2,12,3,2002,'987654321','[]');
INSERT INTO "snapshots" VALUES(6,4,'undo','2026-12-25 05:09:37.405482',1,'Avalon',1,12,3,2002,'987654321','[]');
INSERT INTO "snapshots" VALUES(7,6,'turn','2026-12-25 05:09:37.452137',1,'Avalon',2,12,3,2002,'987654321','[]');
CREATE TABLE submissions (
	id INTEGER NOT NULL, 
	file INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	received_at DATETIME NOT NULL, 
	faults INTEGER, 
	lapsed BOOLEAN NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(file) REFERENCES order_files (id)
);
INSERT INTO "submissions" VALUES(1,1,1,1,'2026-12-25 05:09:36.481451',NULL,0,X'78019B388969ADAF7F98AB82A18181A182A1822B00320C04A2');
INSERT INTO "submissions" VALUES(2,2,1,2,'2026-12-25 05:09:36.488190',NULL,0,X'78019B348969ADAF7F98AB82A181819182A182EB24E6656E41FE4E0A86006B5B0759');
INSERT INTO "submissions" VALUES(3,3,1,3,'2026-12-25 05:09:36.489642',NULL,0,X'78019B388969ADAF7F98AB82A18181B182A1821F00321F04AD');
INSERT INTO "submissions" VALUES(4,4,2,1,'2026-12-25 05:09:37.123100',NULL,0,X'78019B388969B5634888A3B3B782A18181210029D3046B');
INSERT INTO "submissions" VALUES(5,5,2,2,'2026-12-25 05:09:37.126133',NULL,0,X'78019B388969ADAF7F98AB82A181819182A1822B00321104A3');
INSERT INTO "submissions" VALUES(6,6,2,3,'2026-12-25 05:09:37.127176',NULL,0,X'78019B38896949B8A36708000ED302FF');
INSERT INTO "submissions" VALUES(7,7,3,2,'2026-12-25 05:09:37.790150',0,0,X'78019B388969ADAF7F98AB82A181819182A1821F00321A04AC');
CREATE TABLE turn_events (
	snapshot INTEGER NOT NULL, 
	packed BLOB NOT NULL, 
	PRIMARY KEY (snapshot), 
	FOREIGN KEY(snapshot) REFERENCES turns (snapshot)
);
INSERT INTO "turn_events" VALUES(1,X'78016DCA310A80300C05505CBD656A7E55680DB429AE0575F710AD7A16F150E2EEF686B75E92B4138F98CF4974EC3E18527588FBE1C03DC276185809582ACF146C53AC08B775489EA6E72E9E18B9A408CEC549D45CC92AC2FF7E01449C3310');
INSERT INTO "turn_events" VALUES(2,X'78018592D16AD4401486CDE6AEF4210EF546610D992C85827853DC4A155B28D29B5E4D33279BD06426CC4C587BB7500B5E7861177C0069922D42F13DA43E808FA0BE846713DDA56EAC1012C239730EDF7CFF9B2B55D8506568CE9C8BF3324D24F64A8BAFEDF5CBFDC32130DF67C060588E639455C67518CFA8D7F0117E7BFE4CE3296C7329E0C1BCEF2134751410699501EB33B00A02FA249266188B791FC6898D816D7A3EE42A91D6408A91F5DAC96FAB48E910BFBADFCB4C09742A63B9B653C7A9DBDE32F03DBF4C15176B5721CF7998D85371698AEC735C645C42E0C3137A793E1DC4DC5C7C98F69C4F79CA13698079FEC7CD4BDA5BCE97F7A69DA8C1BF50770F886A411AAC900E5AD2C12AE9E06ED21FB749DD3FA46CEB37E9BD05E9CDBB06558CB98E806D11EABC6989EA76A0D2F616D46D9CD63B07FBDBC06ABA575B9899C6A830286A8DDC28795DC813A9C6F291D202F5C2F2D1AB18354262402A684AB0311FB3E1C16E0436A6023D1C3492FD933EE48585FB708CA4924ED9C75432C948D242FA1F2934544BD518867B4F3DB73B7103D2B0D795B8173B5C2F350CFED610F41B0F2CE807AB22FE13B99FB744AC2F442C22B7147177E4D67B1D1E68F94C2A9B846826B3636E6D8AE67D9DA218A13EAFDBCB3AAB1AB54E192925D6AA26D2375FCA8C0B9C94734F138ABEB1938A47167577F72FEC796AD9');
INSERT INTO "turn_events" VALUES(5,X'7801BD564B6B1B57149E91AC48751C5B8913303484BB6C903A480EC221D0859B86124A28B422DDC58C67CE4883E7A1CEBD8AEA5DB093B68B2CA26942288582EA99919CB4148A7F80B17725F90185927DDB1F919E7BE7214532A59B560BCDF09D73BE7B5EF7CCB93F72BB4C736DA0BB727F37B04C077201832FD8F3F56673FDFA47A45EABD58728A66A0B7EBBFCA107DBE47DD5D1C93B5C7099A88CA9DA16E8F84256ABF56B44070354A6E4FA0F26C87EBAF5F1ED1B9C6A95D4C98DA0D70627B4554F6B67CC373F418E8C78F5321162C40CCFB591F90A612EB9820FD3410ACAA053253D93B549FD8A52231DD774182516184C8989BF0E0DD7D3E065FECFC076759043CA548FF9B97C14EB06F5AB4A2DB05C5597469ADA5135936DBF78B847BBF6CF7A4FF50C52BF4ADEC33FA58696D0A1FD277E3EFFAC63A9A643495DA90D1A7B0D24E0A7E7DFC85BF0D9FACD661656A5D906C2934AC926586E8FF4549391AEC34C8BA806038F305410B12A43C765A60674871762CB74F46813B36B414676FF8338B7645DE4BA4A6E9994F55C57476E4CFFA7AAC50493C8519D786ED7D1A942B80B3AA8FA355223AE31A1C6CB28A094472133F535C0B2C8269698E7BF5E5D55A2AED702871DE7FB3B273AB979DBD498EB6D2BFF9D97C3382FB4FF30C48268E0E7E4A825A28DE2020D7B988F367881A19A5EE0B93DFAFD81D254C4CF881F55FE3888DF15C548D018BC93C0FF08562A6373AE2F8C2A139C2958AD56673511AB1C54948913EE0886CA41EA0BF22B77106CA2E3999F88A1657C16822208EE7DF2225CE2E7E12FC594184C74134594679C5C59519A421262EBEBF451484D1DA8FF55E474ED4DF0E4C0516DD8CFFA6B8859DE068FF6E5C07081F673A3740A1C471ED0AEC522DE90E0046DB07429A5C9099A51DA6C194B3E66913396A38465AFE7C6142FE5959161B6DA785FA8FF4A3AF783A90F1A0177520EDD9E831EA6B7FD0F71467493BA960E8187CD11B6BBB6EA846DBC00547ED636D9463C002E057C5A2CEEDBEE5DD860DB1D881CD7B3556B0F8102360E83C0B0404FE746318A63DC0DE9966959F911651E382DD62EFC92BE119C38C4C02B490B3FEAAA8DF372C3539D16F87269C8A7A2A3C1CE10C7906D3AEA5268C15DB0E4088DBBDAD6F108A7530B18E8C7AFA4B33CBC35115E2E0E2F9F86F79708EFF9F5B68AA1F1E9B1F62F625C3939C624B2E5D2FF15D9B0E381D5D5E151144FA6EFBE7D2A0FD6FC73A550B340F506F5A323019C9D018A215AB4DA7B75A591E8948B6F1835FCFC3430370D14A68153D3407102E0BE35FCD2042280B7A681F969E0F434B0F026B0E62F4D038BD3C099E2D07434FED98843FE5D2AE7066B83867C4A5A2E1F165E4BF379E96DFF247445808DC19A9C97CAE5C3C3D7D27949BA34564DD179491AABE6A4A529554E30279D2D1FCE21414EBA981D5594CEA70E5C18B3CAD2A22040D60B27397071AC9AB2CEE7A4E54C55B016F1A8396965AC5A90CE950F119D2F488B996A1A0086B5F2F47169D0187980375165D45F28666E8A3CC9682A498BA26E335599A9DB4C65676A3FD91E4F04EB4C07CDF4D84C17CEF4696EA2F8BE609527101E6184B7E32E8E63B918510D7095F86687DF074797F8AAB345FDC7788B964BF2D163ECD85C513E4AC4A509F11984B978612C3E1D8BFBDC9A8BF7996983BE81EBE0D190C2E75DB068FF4BF189DFE74BC0BB7C0948666EB25AC5C3763FDB1992AFB19C4C2D191DD75BE03DC0AF015AC06E28362BFED170F585782EBFF835B0551DEE055D0AFA3DDCC728BB178AC5E864EDBF018D3FE8EA');
INSERT INTO "turn_events" VALUES(7,X'7801BD564B6B1B57149E91AC48751C5B8913303484BB6C903A480EC221D0859B86124A28B422DDC58C67CE4883E7A1CEBD8AEA5DB093B68B2CA26942288582EA99919CB4148A7F80B17725F90185927DDB1F919E7BE7214532A59B560BCDF09D73BE7B5EF7CCB93F72BB4C736DA0BB727F37B04C077201832FD8F3F56673FDFA47A45EABD58728A66A0B7EBBFCA107DBE47DD5D1C93B5C7099A88CA9DA16E8F84256ABF56B44070354A6E4FA0F26C87EBAF5F1ED1B9C6A95D4C98DA0D70627B4554F6B67CC373F418E8C78F5321162C40CCFB591F90A612EB9820FD3410ACAA053253D93B549FD8A52231DD774182516184C8989BF0E0DD7D3E065FECFC076759043CA548FF9B97C14EB06F5AB4A2DB05C5597469ADA5135936DBF78B847BBF6CF7A4FF50C52BF4ADEC33FA58696D0A1FD277E3EFFAC63A9A643495DA90D1A7B0D24E0A7E7DFC85BF0D9FACD661656A5D906C2934AC926586E8FF4549391AEC34C8BA806038F305410B12A43C765A60674871762CB74F46813B36B414676FF8338B7645DE4BA4A6E9994F55C57476E4CFFA7AAC50493C8519D786ED7D1A942B80B3AA8FA355223AE31A1C6CB28A094472133F535C0B2C8269698E7BF5E5D55A2AED702871DE7FB3B273AB979DBD498EB6D2BFF9D97C3382FB4FF30C48268E0E7E4A825A28DE2020D7B988F367881A19A5EE0B93DFAFD81D254C4CF881F55FE3888DF15C548D018BC93C0FF08562A6373AE2F8C2A139C2958AD56673511AB1C54948913EE0886CA41EA0BF22B77106CA2E3999F88A1657C16822208EE7DF2225CE2E7E12FC594184C74134594679C5C59519A421262EBEBF451484D1DA8FF55E474ED4DF0E4C0516DD8CFFA6B8859DE068FF6E5C07081F673A3740A1C471ED0AEC522DE90E0046DB07429A5C9099A51DA6C194B3E66913396A38465AFE7C6142FE5959161B6DA785FA8FF4A3AF783A90F1A0177520EDD9E831EA6B7FD0F71467493BA960E8187CD11B6BBB6EA846DBC00547ED636D9463C002E057C5A2CEEDBEE5DD860DB1D881CD7B3556B0F8102360E83C0B0404FE746318A63DC0DE9966959F911651E382DD62EFC92BE119C38C4C02B490B3FEAAA8DF372C3539D16F87269C8A7A2A3C1CE10C7906D3AEA5268C15DB0E4088DBBDAD6F108A7530B18E8C7AFA4B33CBC35115E2E0E2F9F86F79708EFF9F5B68AA1F1E9B1F62F625C3939C624B2E5D2FF15D9B0E381D5D5E151144FA6EFBE7D2A0FD6FC73A550B340F506F5A323019C9D018A215AB4DA7B75A591E8948B6F1835FCFC3430370D14A68153D3407102E0BE35FCD2042280B7A681F969E0F434B0F026B0E62F4D038BD3C099E2D07434FED98843FE5D2AE7066B83867C4A5A2E1F165E4BF379E96DFF247445808DC19A9C97CAE5C3C3D7D27949BA34564DD179491AABE6A4A529554E30279D2D1FCE21414EBA981D5594CEA70E5C18B3CAD2A22040D60B27397071AC9AB2CEE7A4E54C55B016F1A8396965AC5A90CE950F119D2F488B996A1A0086B5F2F47169D0187980375165D45F28666E8A3CC9682A498BA26E335599A9DB4C65676A3FD91E4F04EB4C07CDF4D84C17CEF4696EA2F8BE609527101E6184B7E32E8E63B918510D7095F86687DF074797F8AAB345FDC7788B964BF2D163ECD85C513E4AC4A509F11984B978612C3E1D8BFBDC9A8BF7996983BE81EBE0D190C2E75DB068FF4BF189DFE74BC0BB7C0948666EB25AC5C3763FDB1992AFB19C4C2D191DD75BE03DC0AF015AC06E28362BFED170F585782EBFF835B0551DEE055D0AFA3DDCC728BB178AC5E864EDBF018D3FE8EA');
CREATE TABLE turn_submissions (
	snapshot INTEGER NOT NULL, 
	player INTEGER NOT NULL, 
	submission INTEGER NOT NULL, 
	PRIMARY KEY (snapshot, player), 
	FOREIGN KEY(snapshot) REFERENCES turns (snapshot), 
	FOREIGN KEY(submission) REFERENCES submissions (id)
)
 WITHOUT ROWID

;
INSERT INTO "turn_submissions" VALUES(2,1,1);
INSERT INTO "turn_submissions" VALUES(2,2,2);
INSERT INTO "turn_submissions" VALUES(2,3,3);
INSERT INTO "turn_submissions" VALUES(5,1,4);
INSERT INTO "turn_submissions" VALUES(5,2,5);
INSERT INTO "turn_submissions" VALUES(5,3,6);
INSERT INTO "turn_submissions" VALUES(7,1,4);
INSERT INTO "turn_submissions" VALUES(7,2,5);
INSERT INTO "turn_submissions" VALUES(7,3,6);
CREATE TABLE turns (
	snapshot INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	ran_at DATETIME NOT NULL, 
	engine TEXT NOT NULL, 
	undone BOOLEAN NOT NULL, 
	reported BOOLEAN NOT NULL, 
	imprint JSON NOT NULL, 
	PRIMARY KEY (snapshot), 
	FOREIGN KEY(snapshot) REFERENCES snapshots (id)
);
INSERT INTO "turns" VALUES(1,0,0,'2026-12-25 05:09:34.273662','1.0.0',0,1,'{"deadline": null, "orders_to": null, "note": null, "revision": 0, "paper": "A4", "fallback_font": null}');
INSERT INTO "turns" VALUES(2,1,0,'2026-12-25 05:09:36.430479','1.0.0',0,1,'{"deadline": null, "orders_to": null, "note": null, "revision": 0, "paper": "A4", "fallback_font": null}');
INSERT INTO "turns" VALUES(5,2,0,'2026-12-25 05:09:37.044349','1.0.0',1,1,'{"deadline": null, "orders_to": null, "note": null, "revision": 0, "paper": "A4", "fallback_font": null}');
INSERT INTO "turns" VALUES(7,2,1,'2026-12-25 05:09:37.452137','1.0.0',0,1,'{"deadline": null, "orders_to": null, "note": "Run again, for the sake of it.", "revision": 1, "paper": "A4", "fallback_font": null}');
CREATE INDEX submissions_by_turn ON submissions (turn, player);
COMMIT;
