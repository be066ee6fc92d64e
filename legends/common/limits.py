"""The largest input accepted. Anything past these is refused by name."""

MEGABYTE = 1024 * 1024

MAIL_BYTES = 25 * MEGABYTE
ORDER_FILE_BYTES = 1 * MEGABYTE
TOML_BYTES = 1 * MEGABYTE
XML_BYTES = 256 * MEGABYTE
ORDERS = 5_000
STEPS = 200
ROUTE_STEPS = 100_000  # provinces that one player's journeys may look at in a turn
NAME_LENGTH = 60
COUNT = 999_999_999
ID = 999_999_999
MAP_SIDE = 1_000
