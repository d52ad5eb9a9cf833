"""NBoard and GTP in both directions, and a user's own class as a player."""
