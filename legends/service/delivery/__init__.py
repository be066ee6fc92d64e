"""What is due to be sent, and the record of its sending."""
