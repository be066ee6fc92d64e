"""The largest input accepted. Anything past these is refused by name."""

MEGABYTE = 1024 * 1024

MAIL_BYTES = 25 * MEGABYTE
ORDER_FILE_BYTES = 1 * MEGABYTE
TOML_BYTES = 1 * MEGABYTE
XML_BYTES = 256 * MEGABYTE
ORDERS = 5_000
ORDER_FILE_LINES = 100_000  # of any kind, blank ones too
TYPED_LINES = 20_000  # the same, in one player's text on the web
SECTIONS = 2_000  # PLAYER lines in a file
REQUESTS = 200  # lines such as MUTE or SHOW, from one player at a time
LINE_LENGTH = 4_000  # characters of an order
LIST_LENGTH = 200  # entries in one order's list
KEY_PARTS = 20  # of a dotted TOML key
TABLE_ENTRIES = 2_000  # in one TOML table or list
ATTRIBUTES = 100  # of one XML element
EVENTS = 1_000
NAMED_PROVINCES = 5_000_000  # in regions, counted again for each event that names them
STEPS = 200
ROUTE_STEPS = 100_000  # provinces that one player's journeys may look at in a turn
NAME_LENGTH = 60
COUNT = 999_999_999
ID = 999_999_999
MAP_SIDE = 1_000

MESSAGE_LENGTH = 3_000  # characters
ARTICLE_LENGTH = 3_000
RUMOUR_LENGTH = 600
HEADLINE_LENGTH = 80
NOTE_LENGTH = 20_000  # of what the GM writes, or is sent as talk
TEXT_LINES = 60
MESSAGES = 20  # to one reader in one turn
MESSAGE_TOTAL = 10_000  # their characters in all
COPIES = 100  # of one writer's messages in one turn, counting each reader
ARTICLES = 3  # and rumours, from one writer in one turn
AWAY_TURNS = 10
TURNS_AHEAD = 5
