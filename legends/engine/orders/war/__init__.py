"""The orders of a campaign's wars: guards, walls, sieges and augments."""
