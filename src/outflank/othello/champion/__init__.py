"""The champion engine: a learned evaluation, a selective search and an exact solver.

Start with `engine`, which runs a search, and then `search.pvs`. `eval/` is the network, `search/`
the midgame and selective search, and `endgame/` the last empties. The searches share a `worker`'s
memory, its `movelist` and `static_eval`, and the `transposition` table. `solver`, `book` and
`levels` are what a player adds, and `weights` reads and writes the network.
"""
