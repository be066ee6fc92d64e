"""Tells the orders in a mail's lines from its quotations, signature, markup and wrapping."""
