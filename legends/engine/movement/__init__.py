"""Weight, movement points, routes and the march."""
