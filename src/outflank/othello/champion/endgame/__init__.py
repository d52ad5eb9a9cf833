"""The exact null-window solvers of the last empty squares, which use no evaluation.

Start with `last_12`. It cuts off by `stability`, and hands the final four to `last_4`.
"""
