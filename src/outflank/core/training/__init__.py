"""What both trainers share. Start with `run`: rounds, reports and resuming, in a `folder`."""
