"""The editions of the engine. Each turn records the one that ran it, and is replayed by it.

A correction that changes what a stored line would do asks `turn.edition`, and leaves the old
behaviour to the earlier editions. Once an edition is released, further corrections begin the next.
"""

FIRST = 1  # release 1.0.0
SECOND = 2
LATEST = SECOND
