"""What the public record says of each hidden rank.

Start with `network`, which turns each piece's features into odds. `history` finds those features by
replaying the game, and `setup_mixture` adds what similar armies held. `determinize` turns the odds
into one whole army.
"""
