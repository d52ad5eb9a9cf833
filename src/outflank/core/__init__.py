"""What both games share: players and their specs, limits, errors and worker threads."""
