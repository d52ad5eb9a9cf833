"""The policy: a learned bonus for each move at the root, for what lies beyond the search's horizon.

Start with `network`. `encoding` and `surroundings` work out its features, from the
`potential_maps` and the `flag_defence`.
"""
