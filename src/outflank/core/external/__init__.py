"""Players that are not ours. Start at `outside`, the base of them all.

`user_bot` plays a user's Python class, which `bot_host` runs and `idle_hosts` keeps ready.
`dependencies` and `object_graph` find what decides its moves. `reaper` ends the programs that a
killed outflank leaves behind.
"""
