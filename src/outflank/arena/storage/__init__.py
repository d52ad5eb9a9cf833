"""Saving a run, and resuming it. Start at `folder`.

A folder holds a `journal` of the games, and the `reports` that are made from it. The journal has a
`fingerprint` of each player, which `migration` adds to one from before there were any.
"""
