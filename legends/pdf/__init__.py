"""Draws the reports and the rulebook as PDFs."""
