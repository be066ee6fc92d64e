"""Takes in orders, and forecasts them."""
