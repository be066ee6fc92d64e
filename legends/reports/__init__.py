"""What players and the GM are sent: PDFs, the order form and the summary of a turn."""
