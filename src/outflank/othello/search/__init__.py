"""The textbook searches: minimax, alpha-beta and Monte Carlo tree search."""
