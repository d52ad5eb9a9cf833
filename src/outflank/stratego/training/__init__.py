"""Self-play that fits the three networks, tunes the terms and selects the armies.

Start with `run`. In each round a `replica` plays games in the `league` as a `learner`, turns them
into `gradients`, and has the `optimiser` follow those. `mixture_fitting` makes the setup mixture.
"""
