"""The HTTP interface. The `router` of every module here is served under /api."""
