"""The tactical search: alpha-beta over the fighting, with a chance node for a doubtful battle.

Start with `world`, the position that is searched, and then `expectimax`. `piece_values` builds a
world from a belief, and `iterative_deepening` drives the search from Python.
"""
