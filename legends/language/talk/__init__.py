"""What people write besides orders: messages, articles and pleasantries."""
