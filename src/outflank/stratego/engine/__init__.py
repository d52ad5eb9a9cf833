"""The engine behind Easy, Medium, Hard and Master.

Start with `pipeline`, the steps from a view to a search, and then `decision`, which spends a limit.

    belief/    the odds of each hidden rank, and whole armies drawn from them
    search/    piece values, and alpha-beta with chance nodes
    policy/    a learned bonus for each move at the root
    rollout/   playing the best moves on against drawn armies, and the value network
    features/  the named inputs of the three networks, each of which is an `mlp`

An `agent` is the parameters that all this runs on. `weights` holds what training made of them, and
`handcrafted` and `terms` what it started from.
"""
