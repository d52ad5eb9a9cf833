"""Work on several cores.

`workers` runs a search's threads, `jobs` runs tasks in processes, and `monitor` lets both share a
player.
"""
