"""The sections of a report, each made from a result or a turn."""
