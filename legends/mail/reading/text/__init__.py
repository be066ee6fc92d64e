"""Tells the orders in a mail's lines from its quotations, markup and wrapping."""
