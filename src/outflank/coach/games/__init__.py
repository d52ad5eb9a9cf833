"""What the coach needs to know of each game. Start at `adapter`."""
