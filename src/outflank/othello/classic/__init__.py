"""The textbook players: their searches, the metrics that they weigh, and Diana's tables.

Start with `alphabeta`, the one negamax, which `lookahead` drives from Python. `mcts` is Monte Carlo
tree search. `evaluation` weighs the `metrics` and `stability`, in the points of `scale`.
"""
