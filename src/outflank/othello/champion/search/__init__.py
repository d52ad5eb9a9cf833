"""The main search, for the midgame and for all but the last empties of the endgame.

Start with `pvs`, whose numbered steps call the rest: `cutoffs`, `probcut`, move `ordering` and the
`parallel` search. `iterative_deepening` calls it from Python.
"""
