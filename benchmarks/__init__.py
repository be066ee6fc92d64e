"""Measurements, kept out of the tests because machines differ. See docs/performance.md."""
