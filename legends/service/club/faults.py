"""How the club refuses what a person asks."""

from legends.common.faults import LegendsError


class RequestError(LegendsError):
    """The request is at fault, and not the game or the disk. The words give the cause and cure."""
